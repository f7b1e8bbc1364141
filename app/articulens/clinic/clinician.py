"""The clinician's name, for reports and homework."""

from dataclasses import dataclass

from articulens.places import data_folder
from articulens.storage import read_as, write_record


@dataclass(frozen=True)
class _Clinician:
    name: str = ""


def clinician_name() -> str:
    path = data_folder("clinic") / "clinician.json"
    return read_as(path, _Clinician).name if path.exists() else ""


def set_clinician_name(name: str) -> None:
    write_record(data_folder("clinic") / "clinician.json", _Clinician(name.strip()))
