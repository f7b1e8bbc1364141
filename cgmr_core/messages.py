"""The one catalogue through which every message for a person goes, whether from the library, a service or a view."""

import functools
import gettext
import os

DOMAIN = "articulens"
LANGUAGE_VARIABLE = "ARTICULENS_LANGUAGE"


@functools.cache
def catalogue() -> gettext.NullTranslations:
    """That of the language in `LANGUAGE_VARIABLE`, from the folder that `DOMAIN` is bound to; without one, English."""
    language = os.environ.get(LANGUAGE_VARIABLE) or "en"
    return gettext.translation(DOMAIN, gettext.bindtextdomain(DOMAIN), [language], fallback=True)


def tr(text: str, /, *values: object, file: object = None, **named: object) -> str:
    """`text` in the person's language, with `values` in its {0}, {1}… fields, and after the `file` that it is about."""
    translated = text and catalogue().gettext(text)
    message = translated.format(*values, **named) if values or named else translated
    return message if file is None else f"{file}: {message}"


def to_translate(text: str) -> str:
    """Marks a text for the catalogue where it is defined. `tr` is called where it is shown."""
    return text
