"""Whether a person's profile is current, and who is drawn for them meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from articulens.inversion.profile import basis_of, load_profile
from articulens.inversion.speaker import Speaker
from articulens.language.english import ENGLISH
from articulens.packs.catalogue import BUILT_IN, open_pack
from articulens.people import Person
from articulens.storage import NewerFormatError
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress


@dataclass(frozen=True)
class Standing:
    """`speaker` is always usable, though perhaps unadapted.

    It is `stale` if `bring_up_to_date` would give a better one, and `fault` is what that cannot mend.
    """

    speaker: Speaker
    stale: bool = False
    fault: InputError | None = None


def standing_of(person: Person | None, reference: str = BUILT_IN) -> Standing:
    """Quick, since it fits nothing. `reference` serves where there is no `person`."""
    try:
        pack, fault = open_pack(person.reference if person else reference), None
    except InputError as error:
        pack, fault = open_pack(), error
    unadapted = Speaker(pack, None, person.dialect, person.retroflex) if person else Speaker(pack)
    if fault or not (person and person.has_profile):
        return Standing(unadapted, not pack.is_current, fault)
    try:
        profile = load_profile(person.profile_path)
    except NewerFormatError as error:
        return Standing(unadapted, fault=error)
    except InputError:
        return Standing(unadapted, stale=True)
    if pack.is_current and profile.basis == basis_of(person, pack):
        return Standing(replace(unadapted, profile=profile))
    return Standing(unadapted, stale=True)


def english_speaker(speaker: Speaker) -> Speaker:
    """`speaker` if their reference has the sounds of the clinic's targets, and otherwise the built-in one."""
    return speaker if speaker.pack.language is ENGLISH else Speaker(open_pack())


def bring_up_to_date(
    person: Person | None,
    reference: str = BUILT_IN,
    progress: Progress = no_progress,
    *,
    skipped: Callable[[str], None] = lambda message: None,
) -> None:
    """Train the reference for today's networks if need be, and fit the profile again. For the worker."""
    from articulens.enrolment.fitting import fit_profile
    from articulens.packs.training import current_pack

    current_pack(person.reference if person else reference)
    if person and person.has_profile:
        fit_profile(replace(person, enrolment=_fitted_enrolment(person)), progress, skipped=skipped)


def _fitted_enrolment(person: Person) -> int:
    """A later enrolment may be unfinished, so the recordings are those that the profile was fitted to before."""
    try:
        return load_profile(person.profile_path).enrolment or person.enrolment
    except InputError:
        return person.enrolment
