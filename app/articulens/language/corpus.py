"""The language of a corpus with its own phone set: all that is known of it is its labelled prompts."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from articulens.language.base import Language
from articulens.language.text import Word, shown_text
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE


class CorpusLanguage(Language):
    """`labelled` gives the words of the prompt that has a text, if the `reference` of that name has one."""

    def __init__(self, reference: str, phone_set: Sequence[str], labelled: Callable[[str], tuple[Word, ...]]) -> None:
        self.sounds = tuple(phone for phone in phone_set if phone != SILENCE)
        self._reference, self._labelled = reference, labelled

    @property
    def limits(self) -> str:
        if not self.sounds:
            return tr("No phone labels: enrol by listening and repeating. It animates, but cannot judge sounds.")
        return tr("It has its own phone set, so it works on its own prompts only.")

    def key(self, text: str) -> tuple[str, ...]:
        """Accents and tone marks are kept, since they tell words apart."""
        letters = unicodedata.normalize("NFC", shown_text(text)).casefold()
        return tuple(
            re.sub(r"\W", lambda sign: sign[0] if unicodedata.category(sign[0])[0] == "M" else " ", letters).split()
        )

    def words(self, text: str) -> tuple[Word, ...]:
        if not self.sounds:
            raise InputError(
                "the reference “{0}” has no phone labels, so it cannot tell sounds apart.", self._reference
            )
        if words := self._labelled(text):
            return words
        raise InputError(
            "the reference “{0}” has its own set of sounds, so it can only score its own prompts.", self._reference
        )

    def sound_named(self, name: str) -> str:
        if name not in self.sounds:
            known = " ".join(self.sounds) or tr("none, as it has no phone labels")
            raise InputError(
                "the reference “{0}” has no sound “{1}”. Its sounds are: {2}.", self._reference, name, known
            )
        return name
