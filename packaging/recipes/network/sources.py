"""The recorded corpora: one reader for each, all giving `Reading`s."""

import functools
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from articulens.audio.files import audio_files, read_audio
from articulens.language.dictionary import stressed_pronunciations, without_stress
from articulens.language.text import Word, spellings
from articulens.tables import read_table
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import VOWELS
from recipes.network.corpus import MISALIGNED

TRANSCRIBER = "openai/whisper-base"
TRANSCRIPTS = Path("build/vcc2016-transcripts.json")
_SMALL = """a am an and are as at be been but by can could did do does for from had has have he her him his i if in is
it its me must my nor of on or our shall she should so some than that the their them there they to us was we were when
which who will with would you your"""
_SMALL_WORDS = frozenset(_SMALL.split())
_AMERICAN = ("United States", "us", "General American", "Canadian", "canada")


@dataclass(frozen=True)
class Reading:
    """`source` is the kind of speech, and `part` is train, tune or test.

    `scores` has one value for each phone of `words`' first pronunciations, where the corpus gives them. `unknown` are
    the words whose sounds are only a stand-in. `vowel` is when a word's one vowel lies, where the corpus gives that.
    """

    path: Path
    source: str
    speaker: str
    part: str
    words: tuple[Word, ...]
    scores: tuple[float, ...] = ()
    unknown: frozenset[str] = frozenset()
    vowel: tuple[float, float] | None = None

    def score_of(self, word: str) -> float:
        return MISALIGNED if word in self.unknown else 1.0


def rows_of(path: Path, column: str) -> list[dict[str, str]]:
    return [row for _, row in read_table(path, column.__eq__).records()]


def split_of(corpus: str) -> dict[str, str]:
    rows = rows_of(Path(__file__).with_name(f"{corpus}_split.tsv"), "speaker")
    return {row["speaker"]: row["part"] for row in rows}


def read(
    path: Path, source: str, speaker: str, text: str, *, tune: bool, said: dict[str, str] | None = None
) -> Reading:
    """A native speaker's reading of `text`. `said` gives the sounds of words that the dictionary leaves open."""
    given = {word: (tuple(sounds.split()),) for word, sounds in (said or {}).items()}
    words = tuple(Word(word, given.get(word) or _ways_to_say(word)) for word in spellings(text))
    unknown = frozenset(word.spelling for word in words if not stressed_pronunciations(word.spelling))
    return Reading(path, source, speaker, "tune" if tune else "train", words, unknown=unknown)


def _ways_to_say(word: str) -> tuple[tuple[str, ...], ...]:
    """The dictionary stresses small words as if they stood alone, so their stress is left open."""
    ways = stressed_pronunciations(word) or (_stand_in(word),)
    return tuple(tuple(sound.rstrip("12") for sound in way) for way in ways) if word in _SMALL_WORDS else ways


def _stand_in(word: str) -> tuple[str, ...]:
    """Rough sounds from the longest known pieces of a word: enough to keep its neighbours aligned."""
    for length in range(len(word), 2, -1):
        if found := stressed_pronunciations(word[:length]):
            return (*found[0], *(_stand_in(word[length:]) if word[length:] else ()))
    letter = {"s": "S", "t": "T", "d": "D", "n": "N", "l": "L", "r": "R", "m": "M", "k": "K"}.get(word[0], "AH0")
    return (letter, *(_stand_in(word[1:]) if word[1:] else ()))


def _one_in(count: int, speaker: str) -> bool:
    return zlib.crc32(speaker.encode()) % count == 0


def librispeech(data: Path) -> Iterator[Reading]:
    for row in rows_of(data / "librispeech/utterances.tsv", "file"):
        speaker = row["file"].split("/")[0]
        yield read(data / "librispeech" / row["file"], "readers", speaker, row["text"], tune=speaker == "163")


def common_voice(data: Path) -> Iterator[Reading]:
    """Only those who call their accent North American. Each says so little that they count as one speaker."""
    for row in rows_of(data / "common-voice/utterances.tsv", "file"):
        if row.get("accent", "").startswith(_AMERICAN):
            yield read(data / "common-voice" / row["file"], "readers", "common-voice", row["text"], tune=False)


def vcc2016(data: Path) -> Iterator[Reading]:
    """All ten speakers read the same sentences, so one speaker's transcripts serve them all."""
    if not TRANSCRIPTS.exists():
        TRANSCRIPTS.write_text(json.dumps(_transcribe(data / "vcc2016/SF1"), indent=0))
    texts = json.loads(TRANSCRIPTS.read_text())
    for path in audio_files(data / "vcc2016"):
        yield read(path, "readers", path.parent.name, texts[path.name], tune=path.parent.name == "TM3")


def _transcribe(folder: Path) -> dict[str, str]:
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    processor = WhisperProcessor.from_pretrained(TRANSCRIBER)
    model = WhisperForConditionalGeneration.from_pretrained(TRANSCRIBER)
    paths, texts = audio_files(folder), []
    for first in range(0, len(paths), 12):
        clips = [read_audio(path) for path in paths[first : first + 12]]
        features = processor(clips, sampling_rate=SAMPLE_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", max_new_tokens=60)
        texts += processor.batch_decode(tokens, skip_special_tokens=True)
    return {path.name: text for path, text in zip(paths, texts, strict=True)}


def an4(data: Path) -> Iterator[Reading]:
    for row in rows_of(data / "an4/utterances.tsv", "file"):
        speaker = row["file"].split("/")[0]
        text = row["text"].replace("rubout", "rub out")
        yield read(data / "an4" / row["file"], "spellers", speaker, text, tune=_one_in(10, speaker), said={"a": "EY1"})


def speech_commands(data: Path) -> Iterator[Reading]:
    for path in audio_files(data / "speech-commands-train"):
        speaker = path.stem.split("_")[0]
        yield read(path, "commands", speaker, path.parent.name, tune=_one_in(7, speaker))


def rhyme_test(data: Path) -> Iterator[Reading]:
    said = {"tear": "T IH1 R", "bass": "B AE1 S"}
    for row in rows_of(data / "rhyme-test/utterances.tsv", "file"):
        speaker = row["file"].split("/")[0]
        yield read(data / "rhyme-test" / row["file"], "rhymes", speaker, row["text"], tune=speaker == "M3", said=said)


def hillenbrand(data: Path) -> Iterator[Reading]:
    """Without the tokens that most of the study's listeners heard as another vowel."""
    parts = split_of("hillenbrand")
    for row in rows_of(data / "hillenbrand/tokens.tsv", "name"):
        if row["heard_as"] == row["vowel"]:
            speaker, word = row["name"][:3], Word(row["word"], (("HH", row["vowel"] + "1", "D"),))
            vowel = float(row["start_ms"]) / 1000, float(row["end_ms"]) / 1000
            path = data / "hillenbrand" / speaker / f"{row['name']}.opus"
            yield Reading(path, "vowels", speaker, parts[speaker], (word,), vowel=vowel)


def speechocean(data: Path) -> Iterator[Reading]:
    parts = split_of("speechocean")
    for row in rows_of(data / "speechocean/utterances.tsv", "speaker"):
        speaker, scores = row["speaker"], tuple(float(score) / 2 for score in row["phone_scores"].split())
        words = _split_into_words(row["text"], row["phones"].split())
        source = "children" if int(row["age"]) < 16 else "learners"
        yield Reading(
            data / "speechocean" / speaker / f"{row['id']}.opus", source, speaker, parts[speaker], words, scores
        )


def _split_into_words(text: str, phones: list[str]) -> tuple[Word, ...]:
    """Share the scored phones out among the words, so that the aligner may put pauses between them."""
    best: dict[int, tuple[float, tuple[Word, ...]]] = {0: (0, ())}
    for spelling in spellings(text):
        reached: dict[int, tuple[float, tuple[Word, ...]]] = {}
        for start, (cost, words) in best.items():
            for end in range(start + 1, min(start + 16, len(phones)) + 1):
                mismatch, word = _nearest(spelling, tuple(phones[start:end]))
                if end not in reached or cost + mismatch < reached[end][0]:
                    reached[end] = cost + mismatch, (*words, word)
        best = reached
    return best[len(phones)][1]


@functools.cache
def _nearest(spelling: str, said: tuple[str, ...]) -> tuple[int, Word]:
    """How far `said` is from the dictionary's nearest pronunciation, and the word with that one's stress."""

    def mismatch(stressed: tuple[str, ...]) -> int:
        usual = without_stress(stressed)
        ends = (said[0] != usual[0]) + (said[-1] != usual[-1])
        return abs(len(said) - len(usual)) + len(set(said) ^ set(usual)) + ends

    nearest = min(_ways_to_say(spelling), key=mismatch)
    stresses = [sound[-1] for sound in nearest if sound[-1].isdigit()]
    marks = iter(stresses if len(stresses) == sum(phone in VOWELS for phone in said) else ())
    return mismatch(nearest), Word(spelling, (tuple(p + next(marks, "") if p in VOWELS else p for p in said),))


READERS = (hillenbrand, rhyme_test, speech_commands, an4, common_voice, librispeech, speechocean, vcc2016)
