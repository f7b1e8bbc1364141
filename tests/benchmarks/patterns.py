"""Whether `articulens assess` names patterns planted in real words, and none in natives' own. For docs/accuracy.md.

A pattern is planted by rewriting a word's sounds, so that whoever says the real word makes that error.
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from articulens.assessment.patterns import PATTERNS
from articulens.audio.files import read_audio, write_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.dictionary import stressed_pronunciations
from articulens.packs.catalogue import open_pack
from articulens.transcripts import transcript_of
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import VOWELS, unstressed
from tests.benchmarks import arctic
from tests.benchmarks.timing import DATA

WORDS_A_PATTERN, ROUNDS = 10, 10
_COMMONEST = (
    "fronting",
    "stopping",
    "gliding",
    "cluster_reduction",
    "final_consonant_deletion",
    "weak_syllable_deletion",
)
ORDER = tuple(dict.fromkeys((*_COMMONEST, *PATTERNS)))
# What is said, and what is then taken to have been meant.
_FIRST = {
    "fronting": {"T": "K", "D": "G"},
    "backing": {"K": "T", "G": "D"},
    "stopping": {"T": "S", "D": "Z", "P": "F", "B": "V"},
    "gliding": {"W": "R", "Y": "L"},
    "deaffrication": {"SH": "CH"},
    "voicing": {"B": "P", "D": "T", "G": "K"},
    "cluster_reduction": {"P": "S P", "T": "S T", "K": "K L", "N": "S N", "B": "B R", "F": "F L", "G": "G R"},
}
_LAST = {"devoicing": {"P": "B", "T": "D", "K": "G", "S": "Z", "F": "V"}, "deaffrication": {"SH": "CH"}}


def meant_for(name, way):
    """The sounds of which `way` is the pattern's outcome, if there are any."""
    is_vowel = [unstressed(sound) in VOWELS for sound in way]
    if len(way) > 1 and is_vowel[1] and way[0] in _FIRST.get(name, ()):
        return (*_FIRST[name][way[0]].split(), *way[1:])
    if len(way) > 1 and is_vowel[-2] and way[-1] in _LAST.get(name, ()):
        return (*way[:-1], _LAST[name][way[-1]])
    if name == "final_consonant_deletion" and is_vowel[-1]:
        return (*way, "TKSNPF"[len("".join(way)) % 6])
    if name == "weak_syllable_deletion" and not is_vowel[0] and sum(is_vowel) > 1:
        return ("BTK"[len(way) % 3], "AH0", *way)
    return None


def words_of(corpus):
    """Each word with its sound. TESS's is cut from its phrase, whose own sounds would be chances too."""
    found = []
    with (DATA / "single-words/utterances.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            *before, word = row["text"].split()
            if row["file"].startswith(corpus) and stressed_pronunciations(word):
                audio = read_audio(DATA / "single-words" / row["file"])
                timed = compare(audio, row["text"], Speaker(open_pack())).words if before else ()
                if timed or not before:
                    found.append((word, audio[round(timed[-2].end * SAMPLE_RATE) if timed else 0 :]))
    return found


def planted_takes(words, names, chance, count=50):
    """Up to ten words for each pattern, and untouched ones up to `count`."""
    left, takes = dict(chance.sample(words, len(words))), []
    for name in names:
        ways = ((word, meant_for(name, stressed_pronunciations(word)[0])) for word in list(left))
        for word, way in [found for found in ways if found[1]][:WORDS_A_PATTERN]:
            takes.append((left.pop(word), f"{word}[{' '.join(way)}]"))
    return takes + [(audio, word) for word, audio in list(left.items())[: max(count - len(takes), 0)]]


def named_in(takes):
    with tempfile.TemporaryDirectory() as folder:
        for number, (audio, text) in enumerate(takes):
            write_audio(Path(folder, f"{number}.wav"), audio)
            Path(folder, f"{number}.txt").write_text(text)
        command = [sys.executable, "-m", "articulens", "assess", folder, "--out", f"{folder}/out.json"]
        subprocess.run(command, check=True, capture_output=True)
        return {pattern["name"] for pattern in json.loads(Path(folder, "out.json").read_bytes())["patterns"]}


def run():
    for corpus in sys.argv[1:] or ("gcompris", "tess"):
        words, chance, missed, passed = words_of(corpus), random.Random(0), Counter(), 0
        ways = [stressed_pronunciations(word)[0] for word, _ in words]
        plantable = [name for name in ORDER if sum(bool(meant_for(name, way)) for way in ways) >= WORDS_A_PATTERN]
        five = set(plantable[:5])
        for _ in range(ROUNDS):
            named = named_in(planted_takes(words, plantable[:5], chance))
            passed += named >= five and len(named) <= len(five) + 1
            missed.update(five - named)
        print(f"{corpus}: {plantable[:5]} at once: all named with at most one other in {passed} of {ROUNDS}")
        print(f"{corpus}: missed {dict(missed)}; too few words to plant {set(ORDER) - set(plantable)}")
        for name in plantable:
            found = [named_in(planted_takes(words, [name], chance, 25)) for _ in range(3)]
            others = sorted(other for named in found for other in named - {name})
            print(f"{corpus}: {name} alone, named in {sum(name in named for named in found)} of 3; others {others}")
        sets = [planted_takes(words[at : at + 50], (), chance) for at in range(0, len(words) - 49, 50)]
        print(f"{corpus}: nothing planted, in {len(sets)} sets of 50 words: {[n for s in sets for n in named_in(s)]}")
    takes = [
        [(read_audio(path), transcript_of(path)) for path in arctic.sentences(name)[:100]] for name in ("slt", "bdl")
    ]
    sets = [own[at : at + 20] for own in takes for at in range(0, 100, 20)]
    print(f"arctic: nothing planted, in {len(sets)} sets of 20 sentences: {[n for s in sets for n in named_in(s)]}")


if __name__ == "__main__":
    run()
