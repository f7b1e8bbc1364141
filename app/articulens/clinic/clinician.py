"""The clinician's name, for reports and homework."""

from dataclasses import dataclass

from articulens.places import data_folder
from articulens.storage import read_as, write_record
from cgmr_core.errors import InputError


@dataclass(frozen=True)
class _Clinician:
    name: str = ""


def clinician_name() -> str:
    """Empty if it is missing or damaged: it is asked for again with the next report."""
    try:
        return read_as(data_folder("clinic") / "clinician.json", _Clinician).name
    except InputError:
        return ""


def set_clinician_name(name: str) -> None:
    write_record(data_folder("clinic") / "clinician.json", _Clinician(name.strip()))
