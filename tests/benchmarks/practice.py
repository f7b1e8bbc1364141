"""What people really practise, as the table of docs/accuracy.md: python -m tests.benchmarks.practice [tune] [PART...]

An error is planted by changing the text under a right recording.
"""

import functools
import random
import sys
from contextlib import suppress

import numpy as np

from articulens.audio.files import read_audio
from articulens.feedback.compare import compare
from articulens.hearing import Hearing
from articulens.inversion.speaker import Speaker
from articulens.language.dictionary import UnknownWordsError
from articulens.packs.catalogue import open_pack
from cgmr_core.articulation import REST, importance, pose
from cgmr_core.articulation.shapes import DIPHTHONGS
from cgmr_core.phones import VOICELESS, VOWELS, unstressed
from tests.benchmarks import accuracy, learners, spoiling
from tests.benchmarks import practice_takes as takes


def _table(text):
    return {first: others for first, *others in map(str.split, text.split(","))}


NEIGHBOURS = _table(
    "IY IH, IH IY EH, EY EH IY, EH IH AE, AE EH AA, AA AH AE, AO OW AH, OW AO UH, UH UW AH, UW UH, AH AA UH, ER UH AH,"
    "AY EY AA, AW OW AA, OY AY"
)
CONFUSED = _table(
    "P B F, B P V, T K D, D G T, K T G, G D K, F P TH, V B W, TH S T, DH D Z, S TH SH, Z S, SH S CH, CH SH T, JH CH D,"
    "M N B, N M L, L W R, R W L, W R V, Y L JH, HH F K"
)
speaker = functools.cache(lambda: Speaker(open_pack()))


def judged(audio, text):
    return compare(audio, text, speaker())


def of_word(take, sounds=None, audio=None):
    """The result for a take, and the sounds of its last word."""
    found = judged(take.audio if audio is None else audio, take.text(sounds))
    start = len(found.sounds) - next(
        i for i, s in enumerate([*found.sounds[::-1], None]) if not s or s.word != take.word
    )
    return found, found.sounds[-len(sounds) :] if sounds else found.sounds[start:]


def share(values):
    values = list(values)
    return f"{np.mean(values):.{1 if np.mean(values) < 0.1 else 0}%} of {len(values)}"


def vowels(part):
    said = [(take, vowel, judged(take.audio, f"h[HH {vowel}1 D]").sounds[1]) for take, vowel in takes.vowels(part)]
    for group in ("adults", "children"):
        yield (
            f"A vowel in “heed, hid, head…” is right: {group}",
            share(s.verdict == "right" for t, _, s in said if t.group == group),
        )
    yield "“hid” is right", share(sound.verdict == "right" for _, vowel, sound in said if vowel == "IH")
    others = [judged(t.audio, f"h[HH {other}1 D]").sounds[1].verdict for t, v, _ in said for other in NEIGHBOURS[v]]
    yield "A neighbouring vowel was meant: wrong", share(verdict == "wrong" for verdict in others)
    yield "A neighbouring vowel was meant: right", share(verdict == "right" for verdict in others)


def words(part):
    chance, own, vowel, first = random.Random(0), [], [], []
    for take in takes.words(part):
        found, sounds = of_word(take)
        verdicts = {sound.verdict for sound in sounds}
        own.append(
            (take.group, verdicts == {"right"}, "wrong" in verdicts, any(a.word == take.word for a in found.added))
        )
        meant = take.sounds
        strong = next((index for index, sound in enumerate(meant) if sound.endswith("1")), None)
        if strong is not None and meant[strong + 1 : strong + 2] not in (["R"], ["NG"]):
            other = chance.choice(NEIGHBOURS[unstressed(meant[strong])]) + "1"
            vowel.append(of_word(take, [*meant[:strong], other, *meant[strong + 1 :]])[1][strong].verdict == "wrong")
        if meant[0] in CONFUSED and unstressed(meant[1]) in VOWELS:
            first.append(of_word(take, [chance.choice(CONFUSED[meant[0]]), *meant[1:]])[1][0].verdict == "wrong")
    yield "A native's single word has every sound right", share(row[1] for row in own)
    for group in sorted({row[0] for row in own}):
        yield f"— `{group}` alone", share(row[1] for row in own if row[0] == group)
    yield "It has a sound marked wrong", share(row[2] for row in own)
    yield "It gets an added sound", share(row[3] for row in own)
    yield "Another vowel was meant in it: wrong", share(vowel)
    yield "Another first consonant was meant: wrong", share(first)


def commands(part):
    said = [take for take in takes.commands(part) if take.word in ("no", "go")]
    other = {"no": "go", "go": "no"}
    yield (
        "“no” for “go” or the reverse: wrong",
        share(judged(t.audio, other[t.word]).sounds[0].verdict == "wrong" for t in said),
    )
    results = [{s.verdict for s in judged(take.audio, take.word).sounds} for take in takes.commands(part)[::2]]
    yield (
        "A word on an everyday microphone, in any accent, has every sound right",
        share(r == {"right"} for r in results),
    )
    yield "It has a sound marked wrong", share("wrong" in r for r in results)
    pairs = zip(*([take.audio for take in said if take.word == word] for word in other), strict=False)
    found = [(judged(np.concatenate([no, go]), "no"), len(no) / 16_000) for no, go in pairs]
    yield (
        "A right “no”, then another speaker's “go”: the second is judged",
        share(not each.problem and each.sounds[-1].end > join for each, join in found),
    )


def pose_lasts(positions, phone):
    """Whether the picture is nearer the sound's pose than rest, for nine tenths of a 2 s sound in a take."""
    middle = positions[60:220]
    to_pose, to_rest = (((middle - aim) ** 2 * importance(phone)).sum(axis=1) for aim in (pose(phone), REST))
    return np.mean(to_pose < to_rest) >= 0.9


def held(part):
    sounds = takes.lone_sounds(part)
    long = [(spoiling.in_a_take(spoiling.held_for(audio, 2)), phone) for audio, phone in sounds]
    for title, group in (
        ("as recorded", sounds),
        ("in a take", [(spoiling.in_a_take(a), p) for a, p in sounds]),
        ("held for 2 s", long),
    ):
        yield (
            f"A sound alone is right, {title}",
            share(judged(a, f"x[{p}]").sounds[0].verdict == "right" for a, p in group),
        )
    others = [(audio, other) for audio, phone in long for other in (NEIGHBOURS | CONFUSED).get(phone, ())]
    yield "Another sound was meant: right", share(judged(a, f"x[{p}]").sounds[0].verdict == "right" for a, p in others)
    steady = [(audio, phone) for audio, phone in long if phone not in DIPHTHONGS]
    yield (
        "The pose lasts through 2 s, in replay",
        share(pose_lasts(speaker().invert(a).positions, p) for a, p in steady),
    )
    yield (
        "The pose lasts through 2 s, live",
        share(pose_lasts(speaker().live().whole(a).positions, p) for a, p in steady),
    )
    for title, way in (("in replay", "percept"), ("live", "live_percept")):
        heard = (getattr(Hearing(audio), way).log_sounds[60:220].argmax(axis=1) > 0 for audio, _ in steady)
        yield (
            f"— it is at least never taken for silence, {title}",
            share(np.mean(each) >= 0.9 for each in heard),
        )


def with_one_more(sounds):
    """(index, sounds) for each usual way in which `sounds` could be a longer word with a sound dropped."""
    first, second, last = map(unstressed, (sounds[0], sounds[1], sounds[-1]))
    if first in ("P", "T", "K", "M", "N", "L", "W"):
        yield 0, ["S", *sounds]
    if first in ("P", "B", "K", "G", "F") and second in VOWELS - {"ER"}:
        yield from ((1, [first, liquid, *sounds[1:]]) for liquid in "RL")
    if first in VOWELS:
        yield 0, ["HH", *sounds]
    if last not in ("S", "Z", "SH", "ZH", "CH", "JH"):
        yield len(sounds), [*sounds, "S" if last in VOICELESS else "Z"]
    if last in VOWELS or last in ("S", "N", "L", "F"):
        yield len(sounds), [*sounds, "T" if last in VOICELESS else "D"]


def with_one_fewer(sounds):
    """Texts for which `sounds` have one too many: a consonant, or a vowel at either end."""
    vowel = [unstressed(sound) in VOWELS for sound in sounds]
    spare = {0, len(sounds) - 1, *([1] if not vowel[0] and not vowel[1] else [])}
    for index in sorted(spare):
        if len(sounds) > 2 and (not vowel[index] or sounds[index].endswith("0")):
            yield [*sounds[:index], *sounds[index + 1 :]]


def dropped_and_added(part):
    chance, dropped, added = random.Random(0), [], []
    for take in (take for take in takes.words(part) if len(take.sounds) > 1):
        if longer := list(with_one_more(take.sounds)):
            index, sounds = chance.choice(longer)
            dropped.append(of_word(take, sounds)[1][index].error == "omitted")
        if shorter := list(with_one_fewer(take.sounds)):
            added.append(bool(of_word(take, chance.choice(shorter))[0].added))
    yield "A dropped sound is reported as dropped", share(dropped)
    yield "An added sound is reported as added", share(added)


def cut_off(part):
    chance, missing, present = random.Random(0), [], []
    for audio, text in takes.sentences(part):
        whole = judged(audio, text)
        cut = audio[: round(16_000 * chance.uniform(0.3, 0.8) * whole.words[-1].end)]
        for word, now in zip(whole.words, judged(cut, text).words or whole.words, strict=True):
            if word.start >= len(cut) / 16_000:
                missing.append(now.end == now.start)
            elif word.start < word.end <= len(cut) / 16_000:
                present.append(now.end == now.start)
    yield "Words after a cut-off are not said", share(missing)
    yield "Words before it are not said", share(present)


def poor_audio(part):
    conditions = {
        "as recorded": np.asarray,
        "at 10 dB of noise": spoiling.with_noise,
        "in a live room": spoiling.in_a_live_room,
        "through noise suppression": spoiling.through_suppression,
    }
    said = [*takes.sentences(part)[::2], *((take.audio, take.text()) for take in takes.words(part)[::5])]
    for title, spoil in conditions.items():
        results = [judged(spoil(spoiling.in_a_take(audio)), text) for audio, text in said]
        verdicts = np.array([sound.verdict for result in results for sound in result.sounds])
        told = np.mean([bool(r.caution or r.problem) for r in results if any(s.verdict != "right" for s in r.sounds)])
        figures = (
            f"{np.mean(verdicts == 'wrong'):.1%} wrong, {np.mean(verdicts == 'right'):.0%} right, of {len(verdicts)}"
        )
        yield f"A native's sounds, {title}", f"{figures}; {told:.0%} of takes with a doubt say why"


def experts(part):
    rows = []
    for reading in learners.readings(part):
        with suppress(UnknownWordsError):
            sounds = judged(read_audio(reading.path), reading.text).sounds
            rows += [(reading.age < 16, mark, sounds[i]) for i, mark in reading.scores_for([s.phone for s in sounds])]
    for title, group in (("all", rows), ("children", [row for row in rows if row[0]])):
        scored = np.array([(mark, sound.score) for _, mark, sound in group if sound.score is not None])
        yield (
            f"Agreement with speechocean's experts: {title}",
            f"r {np.corrcoef(scored.T)[0, 1]:.2f}, on {len(scored)} of {len(group)} sounds",
        )
    for title, verdicts in (
        ("scored below 1", np.array([sound.verdict for _, mark, sound in rows if mark < 1])),
        ("scored 2", np.array([sound.verdict for _, mark, sound in rows if mark == 2])),
    ):
        yield (
            f"Learners' sounds {title}",
            f"{np.mean(verdicts == 'wrong'):.0%} wrong, {np.mean(verdicts == 'right'):.0%} right",
        )


def stress(part):
    said = [*takes.sentences(part), *((take.audio, take.text()) for take in takes.words(part))]
    found = [each for audio, text in said for each in judged(audio, text).stresses if each]
    yield "A native's stress is heard in its dictionary place", share(s.heard == s.expected for s in found)
    yield "— where that is not the first syllable", share(s.heard == s.expected for s in found if s.expected > 1)
    yield "It is heard on another syllable", share(bool(s.advice) for s in found)


def reference(_part):
    pack = speaker().pack
    for kind in ("word", "syllable", "sentence"):
        results = [judged(pack.audio(prompt), prompt.text) for prompt in pack.prompts if prompt.kind == kind]
        passed = (not r.added and all(sound.verdict == "right" for sound in r.sounds) for r in results)
        yield f"The reference's own {kind}s have every sound right", share(passed)


def picture(_part):
    yield from accuracy.headline()


PARTS = (vowels, words, commands, held, dropped_and_added, cut_off, poor_audio, experts, stress, reference, picture)

if __name__ == "__main__":
    chosen = [each for each in PARTS if each.__name__ in sys.argv] or PARTS
    print("| Said | Result |\n|---|---|")
    for each in chosen:
        for row in each("tune" if "tune" in sys.argv else "test"):
            print("| {} | {} |".format(*row), flush=True)
