"""What an assessment finds in 20 sentences. Prints the table of docs/accuracy.md; `tune` gives the tuning speakers'."""

import csv
import random
import sys
from collections import defaultdict

import numpy as np

from articulens.assessment.findings import worth_working_on
from articulens.assessment.words import said_words
from articulens.audio.files import read_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.text import parse_text
from articulens.packs.catalogue import open_pack
from articulens.transcripts import transcript_of
from cgmr_core.phones import unstressed
from tests.benchmarks import arctic
from tests.benchmarks.learners import readings
from tests.benchmarks.timing import DATA

SENTENCES = 20
# What is meant, and what is said for it.
# fmt: off
ERRORS = [tuple(pair.split("/")) for pair in (
    "TH/S", "TH/F", "TH/T", "DH/D", "R/W", "R/L", "L/R", "L/N", "L/W", "V/B", "V/W", "V/F", "F/P", "SH/S", "Z/S", "K/T",
    "G/D", "NG/N", "IH/IY", "IY/IH", "AE/EH", "EH/AE", "EY/EH", "UH/UW",
)]
# fmt: on


def planted(text, errors):
    """`text` with its sounds rewritten, so that whoever says it rightly makes each of `errors` throughout."""
    meant_for = {said: meant for meant, said in errors}

    def rewritten(word):
        way = word.stressed[0]
        changed = tuple(meant_for.get(unstressed(s), unstressed(s)) + s[len(unstressed(s)) :] for s in way)
        return word.spelling if changed == way else f"{word.spelling}[{' '.join(changed)}]"

    return " ".join(map(rewritten, parse_text(text)))


def heard(takes, errors=()):
    speaker, words = Speaker(open_pack()), []
    for path, text in takes:
        found = compare(read_audio(path), planted(text, errors) if errors else text, speaker)
        words += [] if found.problem else said_words((*found.sounds, *found.added))
    return words


def native_sets(part):
    """Sets of 20 sentences by one speaker whom the networks were not trained on."""
    if part == "test":
        speakers = [[(path, transcript_of(path)) for path in arctic.sentences(name)] for name in ("slt", "bdl")]
        size = SENTENCES
    else:
        with (DATA / "librispeech/utterances.tsv").open() as table:
            rows = [row for row in csv.DictReader(table, delimiter="\t") if row["file"].startswith("163")]
        speakers, size = [[(DATA / "librispeech" / row["file"], row["text"]) for row in rows]], 5  # Each is long.
    return [takes[at : at + size] for takes in speakers for at in range(0, len(takes) - size + 1, size)]


def three_errors(chance):
    errors = chance.sample(ERRORS, 3)
    return errors if len({sound for error in errors for sound in error}) == 6 else three_errors(chance)


def natives(part):
    sets, chance = native_sets(part), random.Random(1)
    counts = [len(worth_working_on(heard(takes))) for takes in sets]
    print(f"Natives, {len(sets)} sets: none in {counts.count(0)}, at most one in {sum(n <= 1 for n in counts)}")
    whole = found_count = named = 0
    for takes in sets:
        errors = dict(three_errors(chance))
        found = {finding.sound: finding.heard for finding in worth_working_on(heard(takes, errors.items()))}
        whole += errors.keys() <= found.keys() and len(found) <= 4
        found_count += len(errors.keys() & found.keys())
        named += len(errors.items() & found.items())
    print(f"Three planted errors: all found with at most one other in {whole} of {len(sets)}")
    print(f"Of {3 * len(sets)} errors, {found_count} were found, {named} with what was said for them")


def experts_worst(own, count):
    """The sounds with the lowest mean score, among those said three times or more; and how many those are."""
    scores = defaultdict(list)
    for reading in own:
        for phone, score in zip(reading.phones, reading.scores, strict=True):
            scores[unstressed(phone)].append(score)
    means = {phone: np.mean(values) for phone, values in scores.items() if len(values) >= 3}
    return sorted(means, key=means.get)[:count], len(means)


def learners(part):
    by_speaker = defaultdict(list)
    for reading in readings(part):
        by_speaker[reading.speaker].append(reading)
    tops = {name: worth_working_on(heard((r.path, r.text) for r in own))[:3] for name, own in by_speaker.items()}
    print(f"Learners: {sum(not top for top in tops.values())} of {len(tops)} are told that they are clear")
    for count in (3, 5, 10):
        worst = {name: experts_worst(own, count) for name, own in by_speaker.items()}
        hits = [(finding.sound in worst[name][0], count / worst[name][1]) for name in tops for finding in tops[name]]
        share, by_chance = np.mean(hits, axis=0)
        print(f"Of {len(hits)} top sounds, {share:.0%} are in the experts' lowest {count} ({by_chance:.0%} by chance)")


if __name__ == "__main__":
    natives(part := sys.argv[1] if sys.argv[1:] else "test")
    learners(part)
