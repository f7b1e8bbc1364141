"""Whether a take says its prompt."""

from articulens.feedback.tries import find_tries, to_judge
from articulens.hearing import Hearing
from articulens.language.base import Dialect
from articulens.packs.pack import Pack, Prompt
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError


def sounds_like_other_words(audio: Floats, pack: Pack, prompt: Prompt, dialect: Dialect = ()) -> bool:
    """True if the take is worth questioning. It is never a reason to refuse one."""
    hearing = Hearing(audio)
    if not pack.language.fits_network:
        return not 0.4 < (hearing.speech.stop - hearing.speech.start) / (prompt.speech.stop - prompt.speech.start) < 4
    try:
        tries = find_tries(hearing, pack.words(prompt.name), pack, dialect)
    except InputError:
        return True
    return not tries[to_judge(tries)].is_most_of_it
