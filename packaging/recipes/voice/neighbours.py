"""What a word or syllable could be mistaken for."""

from articulens.language.dictionary import Pronunciation
from cgmr_core.phones import VOICED_TWIN, VOWELS

# Sounds that differ by one step of place, manner or height, or that learners swap.
# fmt: off
_CONFUSABLE = [group.split() for group in (
    "P T K", "B D G", "F TH S", "V DH Z", "S SH", "Z ZH", "SH CH", "ZH JH", "CH T", "JH D", "S T", "Z D", "TH T",
    "DH D", "F P", "V B", "V W", "R W L", "L Y", "JH Y", "HH F", "HH K", "M N NG", "M B", "N D", "NG G",
    "IY IH", "IH EH", "EH AE", "EY EH", "AE AH", "AA AH", "UW UH", "UH AH", "OW AO", "ER AH", "ER AO",
)] + [list(twins) for twins in VOICED_TWIN.items()]
# fmt: on


def swapped(phones: Pronunciation, index: int) -> set[Pronunciation]:
    """`phones` with the sound at `index` replaced by each sound that is close to it."""
    others = {other for group in _CONFUSABLE if phones[index] in group for other in group} - {phones[index]}
    return {(*phones[:index], other, *phones[index + 1 :]) for other in others}


def neighbours(phones: Pronunciation) -> set[Pronunciation]:
    """`phones` with one sound swapped for a close one, a consonant lost, or a vowel added at the end."""
    swaps = {other for index in range(len(phones)) for other in swapped(phones, index)}
    losses = {phones[:index] + phones[index + 1 :] for index, phone in enumerate(phones) if phone not in VOWELS}
    return swaps | losses | {(*phones, "AH")}
