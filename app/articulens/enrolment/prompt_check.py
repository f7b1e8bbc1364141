"""Whether a take says its prompt."""

from articulens.feedback.scoring import why_no_verdict
from articulens.feedback.timing import TimedText, words_of
from articulens.feedback.tries import find_tries, to_judge
from articulens.hearing import Hearing
from articulens.packs.pack import Pack, Prompt
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError


def sounds_like_other_words(audio: Floats, pack: Pack, prompt: Prompt) -> bool:
    """True if the take is worth questioning. It is never a reason to refuse one."""
    hearing = Hearing(audio)
    if not pack.is_english:
        return not 0.4 < (hearing.speech.stop - hearing.speech.start) / (prompt.speech.stop - prompt.speech.start) < 4
    try:
        tries = find_tries(hearing, words_of(prompt.text or prompt.id, pack), pack)
    except InputError:
        return True
    return says_other_words(tries[to_judge(tries)])


def says_other_words(timed: TimedText) -> bool:
    return why_no_verdict(timed) is not None or 2 * len(timed.said) < len(timed.sounds)
