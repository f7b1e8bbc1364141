"""Whether enrolment learns a planted error. Prints the tables of docs/accuracy.md.

`synthetic` and `blends` speak through Kokoro, so they run in the recipes' environment, with PYTHONPATH=packaging.
"""

import dataclasses
import sys
from itertools import pairwise

import numpy as np

from articulens.enrolment.fitting import adapt, utterance_of
from articulens.feedback.compare import compare
from articulens.hearing import Hearing
from articulens.inversion.speaker import Speaker
from articulens.language.text import parse_text
from articulens.packs.catalogue import open_pack
from articulens.transcripts import transcript_of
from articulens.voice.script import sounds_of
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.articulation import articulate
from cgmr_core.channels import COILS
from cgmr_core.phones import VOWELS, relabelled, sound_of
from recipes.sphinx import SphinxAligner
from tests.benchmarks import arctic
from tests.benchmarks.morphing import morph

# Each right sound and its error, with minimal pairs.
ERRORS = {
    ("R", "W"): "red-wed ring-wing rail-whale read-weed",
    ("S", "TH"): "sick-thick sink-think sum-thumb sank-thank",
    ("S", "SH"): "sip-ship see-she sock-shock sell-shell",
    ("K", "T"): "key-tea cap-tap cool-tool cake-take",
    ("TH", "F"): "thin-fin thought-fought thirst-first thigh-fie",
    ("L", "W"): "led-wed lake-wake light-white leak-week",
}
UNSEEN_VOICES = ("am_michael", "af_bella")


def drawn_at(speaker, takes, said, right, error):
    """Where each `said` before a vowel is drawn, on average: 0 as the error would be, 1 as the right sound would."""
    places = []
    for hearing, phones in takes:
        for index, (phone, after) in enumerate(pairwise(phones)):
            if phone.label == said and after.label in VOWELS:
                middle, count = (phone.frames.start + phone.frames.stop) // 2, len(hearing.power)
                zero, one = (
                    articulate([*phones[:index], dataclasses.replace(phone, label=label), *phones[index + 1 :]], count)
                    for label in (error, right)
                )
                drawn, axis = speaker.movement(hearing).positions - zero, (one - zero)[middle, : len(COILS)]
                places.append(drawn[middle, : len(COILS)] @ axis / (axis @ axis))
    return np.mean(places)


def report(name, pack, enrolment, later, right, error):
    utterances = [utterance_of(hearing, "", text, pack) for hearing, text in enrolment]
    cells = []
    for named in ((), (right,)):
        speaker = Speaker(pack, adapt(pack, utterances, problem_sounds=named))
        cells += [f"{drawn_at(speaker, later, said, right, error):.2f}" for said in (error, right)]
    print(f"| {name} | {right} → {error} | {' | '.join(cells)} |", flush=True)


def with_swaps(path, phone, donors, random):
    """The sentence with each `phone` cut out, and one of the `donors` put in its place."""
    audio, parts, done = arctic.heard(path).audio, [], 0
    for segment, after in pairwise(arctic.phones_of(path)):
        if segment.label == phone:
            suited = [clip for vowel, clip in donors if vowel == after.label] or [clip for _, clip in donors]
            parts += [audio[done : round(segment.start * SAMPLE_RATE)], suited[random.integers(len(suited))]]
            done = round(segment.end * SAMPLE_RATE)
    ramps = (
        np.minimum(np.minimum(np.arange(len(p)), np.arange(len(p))[::-1]) / 40, 1) * p for p in (*parts, audio[done:])
    )
    return Hearing(np.concatenate(list(ramps), dtype=np.float32))


def spliced():
    """Real speakers, enrolled on 60 s in which their own error sound replaces every right one."""
    pack, random = open_pack(), np.random.default_rng(0)
    for name in ("slt", "bdl"):
        paths = arctic.with_phones(arctic.sentences(name))
        later = [(arctic.heard(path), arctic.phones_of(path)) for path in paths[-60:]]
        for right, error in ERRORS:
            donors = [
                (after.label, arctic.heard(path).audio[round(s.start * SAMPLE_RATE) : round(s.end * SAMPLE_RATE)])
                for path in paths[:200]
                for s, after in pairwise(arctic.phones_of(path))
                if s.label == error and after.label in VOWELS and s.end - s.start >= 0.07
            ]
            enrolment = [(with_swaps(p, right, donors, random), transcript_of(p)) for p in arctic.lasting(paths, 60)]
            report(name, pack, enrolment, later, right, error)


def spoken_words(kokoro, voice, pairs):
    """Each word of the minimal `pairs`, with its own alignment."""
    aligner, takes = SphinxAligner(), []
    for word in pairs.replace("-", " ").split():
        audio = kokoro.say(sounds_of(word), voice)
        takes.append((Hearing(audio), relabelled(aligner.align(audio, parse_text(word)).phones, sound_of)))
    return takes


def synthetic():
    """Synthetic voices that say the first 12 prompts with the error throughout, and later say single words."""
    from recipes.voice.kokoro import FullKokoro

    pack, kokoro = open_pack(), FullKokoro()
    for voice in UNSEEN_VOICES:
        for (right, error), pairs in ERRORS.items():
            enrolment = []
            for prompt in pack.prompts[:12]:
                words = [tuple(error if phone == right else phone for phone in word) for word in sounds_of(prompt.text)]
                enrolment.append((Hearing(kokoro.say(words, voice)), prompt.text))
            report(voice, pack, enrolment, spoken_words(kokoro, voice, pairs), right, error)


def blends():
    """Words morphed from the error to the right sound in seven steps: the mean picture and score at each."""
    from recipes.voice.kokoro import FullKokoro

    speaker, kokoro = Speaker(open_pack()), FullKokoro()
    for right, error in (("R", "W"), ("S", "SH")):
        steps, words = [], ERRORS[right, error].replace("-", " ").split()
        for voice in UNSEEN_VOICES:
            takes = spoken_words(kokoro, voice, ERRORS[right, error])
            for word, (good, phones), (bad, _) in zip(words[::2], takes[::2], takes[1::2], strict=True):
                for share in np.linspace(0, 1, 7):
                    audio = morph(good, bad, 1 - share)
                    picture = drawn_at(speaker, [(Hearing(audio), phones)], right, right, error)
                    steps.append((picture, compare(audio, word, speaker).sounds[0].score or 0))
        for label, values in zip(("picture", "score"), np.reshape(steps, (-1, 7, 2)).mean(axis=0).T, strict=True):
            print(f"| {error} to {right} | {label} | {' | '.join(f'{value:.2f}' for value in values)} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (spliced, synthetic, blends)}
    for name in sys.argv[1:] or parts:
        print(f"\n{name}: {parts[name].__doc__}")
        parts[name]()
