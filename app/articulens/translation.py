"""The languages in which the app can speak to a person."""

import os

from cgmr_core.messages import LANGUAGE_VARIABLE, catalogue

LANGUAGES = {"": "English", "es": "Español", "zh_CN": "简体中文"}
"""Each in its own words, so that whoever needs it can find it. All but English are machine-translated."""


def use_language(code: str) -> None:
    """From now on, here and in any worker that starts later."""
    os.environ[LANGUAGE_VARIABLE] = code
    catalogue.cache_clear()
