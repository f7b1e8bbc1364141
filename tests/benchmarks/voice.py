"""The model voice, moved stress and the tune. `python -m tests.benchmarks.voice` gives the figures of docs/accuracy.md.

It uses the voice in the data folder, and fetches it if need be.
"""

import random
import sys

import numpy as np

from articulens.audio.files import read_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.dictionary import listed, stressed_pronunciations
from articulens.language.syllables import strongest
from articulens.packs.catalogue import open_pack
from articulens.takes import tune
from articulens.takes.tracks import take_track
from articulens.transcripts import transcript_of
from articulens.voice import download
from articulens.voice.kokoro import VOICES, Kokoro
from articulens.voice.speaking import Voice
from tests.benchmarks import arctic
from tests.benchmarks.practice import share


def new_words(count, fits=bool):
    """Everyday words that the pack lacks."""
    pack, words = open_pack(), listed("familiar_words")
    random.Random(0).shuffle(words)
    return [w for w in words if not pack.prompts_saying(w) and fits((stressed_pronunciations(w) or [()])[0])][:count]


def own_voice():
    speaker = Speaker(open_pack())
    texts = [*new_words(25), *map(transcript_of, arctic.sentences("slt")[:25])]
    for name in VOICES:
        verdicts = [s.verdict for text in texts for s in compare(Voice(name).say(text), text, speaker).sounds]
        yield f"`{name}` on 50 new texts: sounds right", share(verdict == "right" for verdict in verdicts)
        yield "— sounds wrong", share(verdict == "wrong" for verdict in verdicts)


def moved_stress():
    """The two vowels of a word swap their stress, and /ə/ becomes /ʌ/. The voice is one that training never heard."""
    speaker, kokoro, caught = Speaker(open_pack()), Kokoro(download.model_path().read_bytes()), []
    for word in new_words(60, lambda way: sum(s[-1].isdigit() for s in way) == 2 and len(strongest(way)) == 1):
        if len({tuple(strongest(way)) for way in stressed_pronunciations(word)}) == 1:
            moved = [sound.translate(str.maketrans("012", "101")) for sound in stressed_pronunciations(word)[0]]
            found = compare(kokoro.say([(*moved, ".")], "am_michael"), word, speaker).stresses
            caught.append(any(stress and stress.advice for stress in found))
    yield "A word said with its stress moved is caught", share(caught)


def with_ending(audio, text, semitones, speaker):
    """The take's track, after its last word has been bent up or down by playing it ever faster or slower."""
    word = take_track(audio, text, speaker).words[-1]
    start, length = round(16_000 * word.start), round(16_000 * (word.end - word.start))
    paces = 2 ** (semitones / 12 * np.clip(np.arange(2 * len(audio)) / (0.65 * length) - 0.2, 0, 1))
    times = start + np.cumsum(paces)
    bent = np.interp(times[times < len(audio)], np.arange(len(audio)), audio)
    return take_track(np.concatenate([audio[:start], bent], dtype=np.float32), text, speaker)


def endings():
    speaker, paths = Speaker(open_pack()), [path for name in ("slt", "bdl") for path in arctic.sentences(name)[-40:]]
    for title, semitones in (("A read statement", 0), ("The same, bent up by 10 semitones", 10)):
        tracks = (with_ending(read_audio(path), transcript_of(path), semitones, speaker) for path in paths)
        found = np.array([tune.ending(t, tune.semitones(t, *tune.hertz_of([t.audio]))) for t in tracks])
        yield title, f"said to rise {np.mean(found > 0):.0%}, to fall {np.mean(found < 0):.0%}, of {len(found)}"


if __name__ == "__main__":
    download.install()
    parts = (own_voice, moved_stress, endings)
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        for row in part():
            print("| {} | {} |".format(*row), flush=True)
