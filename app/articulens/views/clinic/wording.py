"""What the clinic calls scores, levels, sounds and consent."""

from collections.abc import Sequence
from datetime import date

from articulens.clinic.model import Client, Consent, Feedback, Level, Opinion, Score
from articulens.language.base import Position
from articulens.people import Person
from articulens.views.theme import VERDICT_MARKS
from articulens.views.widgets.forms import day_title
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, VOWELS

SCORE_MARKS = {Score.CORRECT: "✓", Score.CLOSE: "≈", Score.INCORRECT: "✗"}
SCORE_VERDICTS = {Score.CORRECT: "right", Score.CLOSE: "unsure", Score.INCORRECT: "wrong"}
"""The theme's colour for each score."""


def score_title(score: Score | None) -> str:
    names = {Score.CORRECT: tr("Correct"), Score.CLOSE: tr("Close"), Score.INCORRECT: tr("Incorrect")}
    return f"{SCORE_MARKS[score]} {names[score]}" if score else ""


def level_titles(*, sound_alone: bool = False) -> dict[Level, str]:
    """A list or homework has no level of the `sound_alone`."""
    return {level: level.plural.capitalize() for level in Level if sound_alone or level is not Level.SOUND}


def age_title(client: Client) -> str:
    """Years and months, as clinicians write them."""
    months = client.age_in_months(date.today())
    return "" if months is None else tr("age {0};{1}", *divmod(months, 12))


def position_titles() -> dict[Position | None, str]:
    return {
        Position.START: tr("Initial"),
        Position.MIDDLE: tr("Medial"),
        Position.END: tr("Final"),
        None: tr("Anywhere"),
    }


def sound_titles() -> dict[str, str]:
    """Consonants first. Each begins with its ARPAbet name, so that typing R or SH finds it."""
    return {phone: f"{phone}   /{IPA[phone]}/" for phone in sorted(IPA, key=lambda phone: phone in VOWELS)}


def feedback_titles() -> dict[Feedback, str]:
    return {
        Feedback.FADE: tr("Fade: every trial, half, then none"),
        Feedback.EVERY: tr("Every trial"),
        Feedback.HALF: tr("Half the trials"),
        Feedback.NONE: tr("None"),
    }


def opinion_title(opinion: Opinion | None) -> str:
    if opinion is None:
        return ""
    heard = f" /{IPA[opinion.heard]}/" if opinion.verdict == "wrong" and opinion.heard in IPA else ""
    return VERDICT_MARKS[opinion.verdict] + heard


def dialect_title(dialect: Sequence[tuple[str, str]]) -> str:
    forms = (tr("as /{0}/", IPA[said]) if said in IPA else tr("left out") for _, said in dialect)
    return ", ".join(f"/{IPA[sound]}/ {form}" for (sound, _), form in zip(dialect, forms, strict=True))


def model_title(person: Person) -> str:
    model = tr("Retroflex /ɹ/.") if person.retroflex else tr("Bunched /ɹ/.")
    forms = tr("Also correct: {0}.") if person.dialect else tr("No dialect forms.")
    return f"{model} {forms.format(dialect_title(person.dialect))}"


def consent_history(client: Client) -> str:
    """The present consent, then each earlier one."""
    earlier = (tr("Earlier: {0}", consent_title(consent)) for consent in reversed(client.earlier_consents))
    return "\n".join([consent_title(client.consent), *earlier])


def consent_title(consent: Consent) -> str:
    kept = tr("Recordings may be kept.")
    parts = [kept if consent.recordings else tr("No consent to keep recordings.")]
    if consent.given_on:
        by = tr("From {0}, {1}.") if consent.given_by else tr("Noted {1}.")
        parts.append(by.format(consent.given_by, day_title(consent.given_on)))
    return " ".join([*parts, consent.note]).strip()
