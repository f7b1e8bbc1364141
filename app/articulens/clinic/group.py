"""Clients who take turns. Each has a session of their own, so nothing of one is in another's record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeAlias

from articulens.clinic.model import Client, Options, Plan, Session, new_id, now
from articulens.clinic.planning import (
    Choice,
    LeftOut,
    left_out,
    plan_session,
    usual_choices,
    usual_options,
    usual_trials,
)
from articulens.clinic.records import Records
from articulens.clinic.reserved import WordSet, reserved_words
from articulens.clinic.sitting import Sitting, begin_sessions
from cgmr_core.errors import InputError

FEWEST_MEMBERS, MOST_MEMBERS = 2, 4
Chosen: TypeAlias = dict[str, tuple[Sequence[Choice], Options]]
"""The plans that the clinician has changed, by the client's id."""


class Group:
    """One client alone is a group of one."""

    def __init__(self, members: Sequence[Sitting]) -> None:
        """The turn is with whoever had the latest trial."""
        self.members = list(members)
        latest = [(member.trials[-1].at, index) for index, member in enumerate(members) if member.trials]
        self._index = max(latest)[1] if latest else 0

    @classmethod
    def start(cls, records: Records, plans: Mapping[Client, Plan]) -> "Group":
        if not FEWEST_MEMBERS <= len(plans) <= MOST_MEMBERS:
            raise InputError("A group has from {0} to {1} clients.", FEWEST_MEMBERS, MOST_MEMBERS)
        group_id, began = new_id(), now()
        sessions = [
            Session(client.id, began + timedelta(microseconds=place + 1), plan, group_id=group_id)
            for place, (client, plan) in enumerate(plans.items())
        ]
        return cls(begin_sessions(records, sessions))

    @classmethod
    def resume(cls, records: Records, session: Session) -> "Group":
        """With the others of its group who have not started another session since."""
        with records.reading() as rows:
            sessions = rows.group(session.group_id) if session.group_id else [session]
        return cls([Sitting(records, each.id) for each in sessions if not each.finished or each.id == session.id])

    @property
    def sitting(self) -> Sitting:
        return self.members[self._index]

    @property
    def is_done(self) -> bool:
        return all(member.turn is None for member in self.members)

    def turn_to(self, index: int) -> None:
        self._index = index

    def pass_turn(self) -> None:
        """To the next member who has trials left; or simply to the next, when none has."""
        order = [(self._index + step) % len(self.members) for step in range(1, len(self.members) + 1)]
        self._index = next((index for index in order if self.members[index].turn), order[0])

    def finish(self) -> None:
        for member in self.members:
            if not member.session.finished:
                member.finish()


def usual_in_group(records: Records, client: Client) -> tuple[Sequence[Choice], Options]:
    """No probe, since the others would hear its words."""
    return usual_choices(records, client), replace(
        usual_options(records, client), probe_before=False, probe_after=False
    )


def plan_group(records: Records, clients: Sequence[Client], chosen: Chosen) -> dict[Client, Plan]:
    """Each member's usual plan, unless one was `chosen`. Nobody practises another's probe words."""
    reserved, plans = _reserved(records, clients), {}
    for client in clients:
        choices, options = chosen.get(client.id) or usual_in_group(records, client)
        try:
            plans[client] = plan_session(choices, options, reserved, reads=client.reads, usual=usual_trials(client))
        except InputError as error:
            raise InputError("{0}: {1}", client.name, error.sentence) from error
    return plans


def unused_in_group(records: Records, clients: Sequence[Client], chosen: Chosen) -> dict[Client, list[LeftOut]]:
    """What `plan_group` would leave out of each member's own lists."""
    reserved = _reserved(records, clients)
    return {
        client: [
            each
            for choice in (chosen.get(client.id) or usual_in_group(records, client))[0]
            for each in left_out(choice, reserved, reads=client.reads, probes=False)
        ]
        for client in clients
    }


def _reserved(records: Records, clients: Sequence[Client]) -> WordSet:
    return reserved_words(target for client in clients for target in records.targets(client.id))
