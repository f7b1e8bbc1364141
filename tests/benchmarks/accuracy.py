"""How close the picture comes, on speakers that no weights were trained on. Prints tables of docs/accuracy.md."""

import os
import sys
import tempfile
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import numpy as np

from articulens.corpora.folder import read_folder
from articulens.enrolment.fitting import adapt, utterance_of
from articulens.feedback.transcription import Transcriber
from articulens.hearing import FeatureSet, Hearing
from articulens.inversion.speaker import Speaker
from articulens.language.text import parse_text
from articulens.packs.builder import build_pack
from articulens.packs.catalogue import install_pack, open_pack
from articulens.transcripts import transcript_of
from cgmr_core.articulation import articulate
from cgmr_core.channels import CHANNELS
from cgmr_core.errors import InputError
from cgmr_core.metrics import correlation
from cgmr_core.phones import SILENCE, relabelled, sound_of, unstressed
from recipes.sphinx import SphinxAligner
from tests.benchmarks import arctic, practice_takes
from tests.benchmarks.learners import readings
from tests.benchmarks.timing import DATA


def utterances(pack, paths):
    return [utterance_of(arctic.heard(path), path.name, transcript_of(path), pack) for path in paths]


def enrolled(pack, paths, method="prior"):
    return Speaker(pack, adapt(pack, utterances(pack, paths), method))


def against_the_paper(name, enrolments):
    """RMSE, r, and RMSE over the paper's system's, for each of replay and live and each length of enrolment."""
    pack, paths = open_pack(), arctic.with_phones(arctic.sentences(name))
    heard, truths = zip(*((arctic.heard(path), arctic.modelled_truth(path)) for path in paths[-60:]), strict=True)
    paper = enrolled(pack, arctic.lasting(paths, 120), "paper")
    found = {("paper", 120): [paper.movement(each).positions for each in heard]}
    for seconds in enrolments:
        speaker = enrolled(pack, arctic.lasting(paths, seconds)) if seconds else Speaker(pack)
        found["replay", seconds] = [speaker.movement(each).positions for each in heard]
        found["live", seconds] = [speaker.live().whole(each.audio).positions for each in heard]
    errors = {label: arctic.errors(estimates, truths) for label, estimates in found.items()}
    return {label: (error, r, error / errors["paper", 120][0]) for label, (error, r) in errors.items()}


def built_in():
    """RMSE against the modelled articulation of each speaker's own alignment, on their last 60 sentences."""
    for name in ("slt", "bdl"):
        for label, figures in against_the_paper(name, (0, 30, 120)).items():
            print("| {} | {}, {} s | {:.2f} | {:.2f} | {:.2f} |".format(name, *label, *figures))


def nobody_worse():
    """speechocean's test speakers, enrolled on 10 readings. The truth is modelled on the phones with full marks."""
    pack, aligner, changes = open_pack(), SphinxAligner(), {}
    for name, group in groupby(readings("test"), lambda reading: reading.speaker):
        takes, heard, truths = list(group), [], []
        for take in takes[10:]:
            with suppress(InputError):
                hearing = arctic.heard(take.path)
                phones = relabelled(aligner.align(hearing.audio, parse_text(take.text)).phones, sound_of)
                spoken, right = [p for p in phones if p.label != SILENCE], np.zeros(len(hearing.power), bool)
                for index, score in take.scores_for([unstressed(phone.label) for phone in spoken]):
                    right[spoken[index].frames] = score == 2
                heard.append(hearing)
                truths.append((articulate(phones, len(right)), right))
        profile = adapt(pack, [utterance_of(arctic.heard(take.path), "", take.text, pack) for take in takes[:10]])
        speakers = Speaker(pack), Speaker(pack, profile)
        changes[name] = [arctic.errors([s.movement(h).positions for h in heard], truths)[0] for s in speakers]
    before, after = np.array(list(changes.values())).T
    print(
        f"{len(changes)} speakers: {before.mean():.2f} mm before, {after.mean():.2f} after;",
        np.sort(after - before).round(3),
    )


def recorded_reference():
    """bdl on a pack of slt, against slt's movement warped to his timing."""
    with tempfile.TemporaryDirectory() as work:
        os.environ["ARTICULENS_HOME"] = work
        source = read_folder(arctic.copied(arctic.sentences("slt")[:240], Path(work) / "slt"), skipped=print)
        pack = install_pack("slt", lambda draft: build_pack(draft, "slt", source, skipped=print))
        hers = {path.name: path for path in arctic.with_phones(arctic.sentences("slt")[240:])}
        unseen = [path for path in arctic.with_phones(arctic.sentences("bdl")[-60:]) if path.name in hers]
        truths = [arctic.warped_truth(path, hers[path.name]) for path in unseen]
        heard, first = [arctic.heard(path) for path in unseen], arctic.sentences("bdl")[:40]
        plain = pack.reference(FeatureSet.MFCC).unadapted()
        found = {"MFCC, no adaptation": [plain.invert(each.features(FeatureSet.MFCC)) for each in heard]}
        speakers = {
            "MFCC, paper": enrolled(pack, first, "paper"),
            "default, no adaptation": Speaker(pack),
            "default": enrolled(pack, first),
        }
        found |= {label: [speaker.movement(each).positions for each in heard] for label, speaker in speakers.items()}
        for label, estimates in found.items():
            print("| {} | {:.2f} | {:.2f} |".format(label, *arctic.errors(estimates, truths)))


def boundaries():
    """The network's aligner and pocketsphinx, against the vowel edges that Hillenbrand and colleagues measured."""
    times = {row["name"]: row for row in practice_takes.rows(DATA / "hillenbrand/tokens.tsv")}
    sphinx, misses = SphinxAligner(), {"network": [], "pocketsphinx": []}
    for take, vowel in practice_takes.vowels("test"):
        hearing, words, row = Hearing(take.audio), parse_text(f"h[HH {vowel}1 D]"), times[take.path.stem]
        timed = Transcriber(hearing.percept, words).within(slice(0, len(hearing.power)))
        for name, phones in (("network", timed.segments()), ("pocketsphinx", sphinx.align(take.audio, words).phones)):
            found = next(phone for phone in phones if unstressed(phone.label) == vowel)
            misses[name] += [1000 * found.start - float(row["start_ms"]), 1000 * found.end - float(row["end_ms"])]
    for name, found in misses.items():
        print(f"| {name} | {np.median(np.abs(found)):.0f} ms | {np.mean(np.abs(found) <= 20):.0%} |")


def with_measured_coils(folder):
    """Without enrolment, the r of each file over its speech."""
    speaker, source = Speaker(open_pack()), read_folder(DATA / folder, skipped=print)
    columns = [CHANNELS.index(channel) for channel in source.channels]
    for recording in source.recordings:
        hearing = Hearing(recording.audio)
        estimate = speaker.movement(hearing).positions[hearing.speech, columns]
        yield correlation(estimate, recording.positions[hearing.speech])


def headline():
    """The picture's rows of the practice benchmark."""
    slt, bdl = (against_the_paper(name, [30]) for name in ("slt", "bdl"))
    for way in ("replay", "live"):
        yield f"Error of the picture against the paper's system: {way}", f"{slt[way, 30][2]:.2f}, {bdl[way, 30][2]:.2f}"
    for title, folder in (("English", "ema-formats/mview"), ("DPM", "stem-e2va/DPM"), ("CXYF", "stem-e2va/CXYF")):
        found = list(with_measured_coils(folder))
        yield f"r with measured tongues and lips: {title}", f"{np.mean(found):.2f}, over {len(found)}"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (built_in, nobody_worse, recorded_reference, boundaries)}
    for name in sys.argv[1:] or parts:
        print(f"\n{name}: {parts[name].__doc__}")
        parts[name]()
