"""Have synthetic voices say right, wrong and nonsense words: python -m recipes.network.synthesise CORPUS"""

import argparse
import functools
import random
from contextlib import suppress
from pathlib import Path

from articulens.language.dictionary import all_words, stressed_pronunciations
from articulens.language.text import Word
from articulens.packs.catalogue import open_pack
from articulens.voice.kokoro import Delivery
from articulens.voice.script import Sounds, sounds_of
from cgmr_core.errors import InputError
from cgmr_core.phones import IPA, VOICED_TWIN, VOWELS
from recipes.network.corpus import Utterance, save_speaker
from recipes.sphinx import SphinxAligner
from recipes.voice.kokoro import FullKokoro

# am_michael, am_fenrir, af_bella and af_sarah are kept for tests.
# fmt: off
VOICES = (
    "am_adam", "af_alloy", "am_echo", "af_aoede", "am_eric", "af_jessica", "am_liam", "af_kore",
    "am_onyx", "af_nova", "am_puck", "af_river", "af_sky", "af_heart", "af_nicole", "am_santa",
)
# fmt: on
COMMON_ERRORS = {"R": ["W"], "S": ["TH", "SH"], "K": ["T"], "G": ["D"], "TH": ["F", "S"], "L": ["W", "Y"]}
CONSONANTS = sorted(set(IPA) - VOWELS)
ONSETS = [*(set(CONSONANTS) - {"NG"}), "TH", "TH", "F", "W", "R", "L", "SH", "DH", "G", "N"]
CODAS = [*(set(CONSONANTS) - {"HH", "W", "Y"}), "TH", "TH", "F", "R", "L"]
CHECKED = ("IH", "EH", "AE", "AH", "UH")
CLUSTERS = ("S T", "S P", "S K", "S N", "S L", "S W", "TH R", "F R", "F L", "T R", "K L", "K R", "B L", "G R", "P L")
# fmt: off
SMALL_WORDS = (
    "the", "a", "of", "to", "and", "in", "is", "was", "with", "that",
    "he", "she", "you", "we", "they", "for", "this", "or", "her", "not",
)
# fmt: on
WORDS_PER_UTTERANCE = 14


@functools.cache
def dictionary() -> dict[str, list[str]]:
    return {word: list(stressed_pronunciations(word)[0]) for word, phones in all_words() if len(phones) <= 7}


def nonsense_word(chance: random.Random) -> list[str]:
    sounds = chance.choice(CLUSTERS).split() if chance.random() < 0.15 else [chance.choice(sorted(ONSETS))]
    sounds = [*(sounds if chance.random() < 0.92 else []), chance.choice(sorted([*VOWELS, *CHECKED])) + "1"]
    if chance.random() < 0.72 or sounds[-1][:2] in CHECKED:
        sounds.append(chance.choice(sorted(CODAS)))
        if (draw := chance.random()) < 0.15:
            sounds.append(chance.choice(["IY0", "ER0", "AH0", "OW0"]))
        elif draw < 0.3 and sounds[-1] not in ("S", "Z", "SH", "ZH", "CH", "JH"):
            sounds.append("S" if sounds[-1] in VOICED_TWIN else "Z")
    return sounds


def mispronounced(word: Sounds, chance: random.Random) -> list[str]:
    """`word`, with about a third of its consonants changed as speakers commonly change them, or at random."""
    twins = VOICED_TWIN | {voiced: voiceless for voiceless, voiced in VOICED_TWIN.items()}

    def changed(sound: str) -> str:
        draw = chance.random()
        if sound in COMMON_ERRORS and draw < 0.4:
            return chance.choice(COMMON_ERRORS[sound])
        if sound in twins and draw > 0.9:
            return twins[sound]
        return chance.choice(CONSONANTS) if sound in CONSONANTS and 0.4 < draw < 0.44 else sound

    return [changed(sound) for sound in word]


def script(chance: random.Random) -> list[Sounds]:
    """Mostly a list of single words, which recorded corpora lack; otherwise running speech."""
    real, is_list = list(dictionary().values()), chance.random() < 0.85
    words: list[Sounds] = []
    for _ in range(WORDS_PER_UTTERANCE):
        if not is_list and chance.random() < 0.4:
            words.append(dictionary()[chance.choice(SMALL_WORDS)])
        word = nonsense_word(chance) if chance.random() < 0.55 else mispronounced(chance.choice(real), chance)
        words.append([*word, chance.choice("....!!?")] if is_list or chance.random() < 0.12 else word)
    return words


def as_word(sounds: Sounds) -> Word:
    phones = tuple(sound for sound in sounds if sound.rstrip("012") in IPA)
    return Word(" ".join(phones), (phones,))


def synthesise(corpus: Path, rounds: int) -> None:
    kokoro, aligner = FullKokoro(cached=False), SphinxAligner()
    spoken: dict[str, list[Utterance]] = {voice: [] for voice in VOICES}
    for number in range(rounds):
        for voice, utterances in spoken.items():
            chance = random.Random(f"{voice} {number}")
            words = script(chance)
            audio = kokoro.say(words, voice, Delivery(chance.uniform(0.7, 1.0)))
            with suppress(InputError):
                phones = aligner.align(audio, [as_word(word) for word in words]).phones
                utterances.append(Utterance.correct(audio, phones))
                save_speaker(corpus / "train/synthetic" / f"{voice}.npz", utterances)
        print("round", number, flush=True)


def add_reference(corpus: Path) -> None:
    """The built-in pack's words. Its voice has the open /ɪ ɛ ʌ/ of young Americans, which the older corpora lack."""
    pack, aligner = open_pack(), SphinxAligner()
    said = [(pack.audio(prompt), sounds_of(prompt.text)) for prompt in pack.prompts if prompt.kind != "sentence"]
    aligned = [
        Utterance.correct(audio, aligner.align(audio, list(map(as_word, words))).phones) for audio, words in said
    ]
    save_speaker(corpus / "train/reference" / f"{pack.name}.npz", aligned)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=13, help="utterances per voice")
    arguments = parser.parse_args()
    add_reference(arguments.corpus)
    synthesise(arguments.corpus, arguments.rounds)
