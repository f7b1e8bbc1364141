"""A profile: a reference's models, adapted to one person."""

from dataclasses import dataclass
from pathlib import Path

from articulens.packs.pack import Pack
from articulens.people import Person
from articulens.storage import FORMAT_VERSION, check_version, replacing
from cgmr_core.archive import load_model, save_model
from cgmr_core.features import Normaliser
from cgmr_core.gmr import Inverter


@dataclass(frozen=True)
class Fit:
    """The model for one `FeatureSet`."""

    features: str
    inverter: Inverter


@dataclass(frozen=True)
class Profile:
    """Fitted to the recordings of the person's `enrolment` of that number, under the choices in `basis`."""

    method: str
    speech_seconds: float
    normaliser: Normaliser
    replay: Fit
    live: Fit
    reference: str
    revision: str
    basis: str = ""
    enrolment: int = 0
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class _Version:
    format_version: int


def basis_of(person: Person, pack: Pack) -> str:
    """All that a profile depends on beside the recordings. When this changes, the profile is out of date."""
    return repr((pack.manifest.revision, person.method, sorted(person.problem_sounds), sorted(person.dialect)))


def save_profile(path: Path, profile: Profile) -> None:
    with replacing(path) as file:
        save_model(file, profile)


def load_profile(path: Path) -> Profile:
    check_version(path, load_model(path, _Version).format_version)
    return load_model(path, Profile)
