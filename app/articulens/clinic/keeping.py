"""What the learner's pages must know of the clinic: whose sound may be kept, and which words are kept for probes."""

from collections.abc import Callable

from articulens.people import Person
from articulens.places import data_folder


def has_clients() -> bool:
    return any(data_folder().glob("clinic/clients/*"))


def is_client(person: Person) -> bool:
    return person.folder.is_relative_to(data_folder() / "clinic")


def may_keep(person: Person | None) -> bool:
    """Not a client's without their consent; nor the guest's where there are clients, since it may be any of them."""
    if person is None:
        return not has_clients()
    return not is_client(person) or consents(person.folder.parent.name) is True


def consents(client_id: str) -> bool | None:
    """Whether recordings of a client may be kept; None for someone who is no client on this computer."""
    if not (data_folder() / "clinic/clients" / client_id).is_dir():
        return None
    # The records are slow to import, and a learner's computer never needs them.
    from articulens.clinic.model import Client
    from articulens.clinic.records import Records

    return Records().get(Client, client_id).consent.recordings


def kept_for_probes(person: Person | None) -> Callable[[str], bool]:
    """Whether a text has one of this client's probe words, which must stay unpractised."""
    if not (person and is_client(person)):
        return lambda text: False
    from articulens.clinic.records import Records
    from articulens.clinic.reserved import reserved_words

    return reserved_words(Records().targets(person.folder.parent.name)).occurs_in
