"""Record the minimal pairs for ear training: `PYTHONPATH=packaging python -m recipes.voice.ear`.

A word is kept only if the app finds every sound in it right, and Whisper plainly prefers it to the other word of its
pair. Each contrast gets up to `PAIRS_EACH` pairs from each of three women's and three men's voices; the later voices of
each list stand in where another has none that passes.
"""

import functools
import json
import zipfile

import numpy as np

from articulens.audio.files import encode_audio
from articulens.course.ear import ARCHIVE, member_of
from articulens.language.base import Entry, MinimalPair
from articulens.language.material import taught_pairs
from articulens.storage import write_json
from articulens.voice.kokoro import DELIVERIES
from articulens.voice.script import sounds_of
from cgmr_core.arrays import Floats

from .checks import Checker
from .downloads import CACHE
from .items import Item
from .kokoro import FullKokoro
from .render import CHECKER, faults_of

VOICES = (
    ("af_bella", "af_sarah", "af_aoede", "af_heart", "af_kore"),
    ("am_michael", "am_fenrir", "am_puck", "am_eric", "am_liam", "am_echo", "am_onyx", "am_adam"),
)
PAIRS_EACH, VOICES_EACH = 2, 3
_DELIVERIES = (DELIVERIES[1], DELIVERIES[5])
_LOG = CACHE / "ear.json"


def main() -> None:
    kokoro, checker = FullKokoro(), Checker(CHECKER)
    passed: dict[str, bool] = json.loads(_LOG.read_bytes()) if _LOG.exists() else {}

    def take_of(word: Entry, other: Entry, voice: str) -> Floats | None:
        for number, delivery in enumerate(_DELIVERIES):
            key = f"{voice} {word.text} {other.text} {number}"
            if passed.get(key) is False:
                continue
            audio = kokoro.say(sounds_of(word.text), voice, delivery)
            if key not in passed:
                is_right = not faults_of(Item("word", word), audio)
                passed[key] = is_right and checker.one_of_pair(word, other, audio).passed
            if passed[key]:
                return audio
        return None

    @functools.cache
    def takes_of(pair: MinimalPair, voice: str) -> dict[str, Floats]:
        first = take_of(pair.first, pair.second, voice)
        second = None if first is None else take_of(pair.second, pair.first, voice)
        if first is None or second is None:
            return {}
        return {member_of(voice, pair, 0): first, member_of(voice, pair, 1): second}

    kept: dict[str, Floats] = {}
    for contrast, pairs in taught_pairs().items():
        heard = []
        for group in VOICES:
            voices = 0
            for turn, voice in enumerate(group):
                found: dict[str, Floats] = {}
                for index in range(len(pairs)):
                    if voices < VOICES_EACH and len(found) < 2 * PAIRS_EACH:
                        found |= takes_of(pairs[(turn + index) % len(pairs)], voice)
                voices += bool(found)
                kept |= found
            heard.append(voices)
        write_json(_LOG, passed)
        print(*contrast, f"in {heard[0]} women's and {heard[1]} men's voices", flush=True)
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        for name, audio in sorted(kept.items()):
            archive.writestr(zipfile.ZipInfo(name), encode_audio(0.7 * audio / np.abs(audio).max(), "OGG", "OPUS"))
    print(f"{len(kept)} words kept; {sum(passed.values())} of {len(passed)} takes passed")


if __name__ == "__main__":
    main()
