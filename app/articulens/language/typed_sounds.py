"""A pronunciation as people type it: ARPAbet or IPA with spaces between the sounds, or IPA without."""

import re
import unicodedata

from cgmr_core.errors import InputError
from cgmr_core.phones import VOWELS, parse_sound, unstressed

_VOWEL_SIGNS = "iɪeɛæaɑɒɔoʊuʌəɚɝɜ"
_SOUND = re.compile(f"[ˈˌ]|tʃ|dʒ|a[ɪʊ]|eɪ|oʊ|əʊ|ɔɪ|ɜ[rɹ˞]|ə(?:˞|[rɹ](?![{_VOWEL_SIGNS}]))|.")
_RHOTIC = {"ɜ": "ɝ", "ə": "ɚ"}
_SPELLING = str.maketrans("'’ɐεɩ", "ˈˈʌɛɪ", "ːˑ:.-ʰʷ‿\u0361\u035c\u032f\u031a\u0303")
"""Lookalikes, and marks of length, syllables and fine detail."""
_SYLLABIC = re.compile("(.)[\u0329\u030d]")


def parse_sounds(text: str) -> tuple[str, ...]:
    """ARPAbet, with any stress that was shown. IPA in plain letters alone needs its slashes, as a word does not."""
    bare = text.strip().strip("/[]")
    try:
        return tuple(map(parse_sound, bare.split()))
    except InputError:
        if re.search("[A-Z]", bare) or (bare.isascii() and not text.strip().startswith("/")):
            raise
    plain = _SYLLABIC.sub(r"ə\1", unicodedata.normalize("NFD", bare).translate(_SPELLING))
    sounds, stress = [], ""
    for sign in (sign for part in plain.split() for sign in _SOUND.findall(part)):
        if sign in "ˈˌ":
            stress = sign
            continue
        sounds.append(parse_sound(_RHOTIC[sign[0]] if sign[1:] in ("r", "ɹ", "˞") else sign))
        if stress and (vowel := unstressed(sounds[-1])) in VOWELS:
            sounds[-1], stress = vowel + ("1" if stress == "ˈ" else "2"), ""
    return tuple(sounds)
