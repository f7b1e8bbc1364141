"""What was said in place of known words: sounds kept, replaced, dropped or added, words skipped, and other speech.

The search walks through the text's sounds, and keeps for each point in the text the best log score of reaching it at
every time. A sound is then a few operations on whole arrays, and dropping one is a subtraction. Whatever the text
does not explain follows the *free* reading, which is the likeliest sound at each frame. Scores are relative to that
reading, so a take that says its text exactly scores 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from cgmr_core.arrays import Floats, Ints
from cgmr_core.errors import InputError

SILENT = 0
"""The column of silence."""
Fate: TypeAlias = Literal["kept", "replaced", "dropped", "skipped", "added"]
_Step: TypeAlias = tuple[Fate, int, int, int]
"""A fate, and the word, way and place that it befalls."""

_SHORTEST = 3
_FLOOR = -5.0
_PAUSE_FRAMES, _LONGEST_SILENCE = 12, 30
_EXACT_UP_TO, _BEAM, _AHEAD = 1500, 90.0, 700
"""A longer take is searched only at times within the beam of the best, and this many frames on."""


@dataclass(frozen=True)
class Costs:
    """What each departure from the text takes from the log score. `replace` is (meant, said), over the columns."""

    replace: Floats
    drop: float = 5.0
    add: float = 7.0
    pause: float = 1.5
    pause_in_word: float = 6.0
    first_skip: float = 6.0
    skip: float = 1.0
    """For each sound of a skipped word, beside `first_skip` for a run of them."""
    outside: float = 4.0
    join: float = 8.0
    """For each sound of speech before or after the text, beside `join` where no pause parts the two."""


@dataclass(frozen=True)
class Slot:
    """One sound of the text: its column, the columns that count as it, and whether it may rightly be left out."""

    meant: int
    accepted: tuple[int, ...]
    optional: bool = False


@dataclass(frozen=True)
class Event:
    """What became of the sound at `place` in one `way` of saying a `word`, over frames `start` to `stop`.

    An added sound comes before that place, which may be the word's length, and `said` is its column.
    """

    fate: Fate
    word: int
    way: int
    place: int
    start: int
    stop: int
    said: int = SILENT


@dataclass(frozen=True)
class Decoding:
    """`free` is the free reading's column for every frame."""

    steps: tuple[Event, ...]
    free: Ints


class _Arc(NamedTuple):
    """A way into a node. With `gains`, a running sum of log scores, it takes `shortest` frames or more; without, none.

    `cost` is one number, or one for each time at which it may start.
    """

    source: "_Node"
    cost: float | Floats
    step: _Step | None = None
    gains: Floats | None = None
    shortest: int = _SHORTEST


@dataclass(frozen=True)
class _Node:
    """The best scores of reaching a point in the text, at each time in the `window`."""

    window: slice
    scores: Floats
    arcs: Sequence[_Arc] = field(default=())

    def within(self, window: slice) -> Floats:
        if window == self.window:
            return self.scores
        scores = np.full(window.stop - window.start, -np.inf)
        first, last = max(window.start, self.window.start), min(window.stop, self.window.stop)
        if first < last:
            scores[first - window.start : last - window.start] = self.scores[first - self.window.start :][
                : last - first
            ]
        return scores


def free_reading(log_posteriors: Floats) -> Ints:
    """The likeliest column at each frame, judged over 50 ms."""
    padded, count = np.pad(np.maximum(log_posteriors, 2 * _FLOOR), ((2, 2), (0, 0)), "edge"), len(log_posteriors)
    shifted = (weight * padded[shift : shift + count] for shift, weight in enumerate((1, 2, 2, 2, 1)))
    return np.argmax(sum(shifted), axis=1)


def runs(labels: np.ndarray) -> list[tuple[int, int]]:
    """The start and stop of each stretch of equal `labels`."""
    edges = [0, *(np.flatnonzero(labels[1:] != labels[:-1]) + 1).tolist(), len(labels)]
    return list(pairwise(edges)) if len(labels) else []


def decode(words: Sequence[Sequence[Sequence[Slot]]], log_posteriors: Floats, costs: Costs) -> Decoding:
    """The best account of `log_posteriors` (frames, columns) as a reading of `words`, each a list of ways to say it."""
    if not words or not all(len(word) and all(map(len, word)) for word in words):
        raise InputError("every word needs a pronunciation of at least one sound.")
    free = free_reading(log_posteriors)
    frames = _without_long_silences(free)
    search = _Search(log_posteriors[frames], free[frames], costs)
    times = [*frames.tolist(), len(free)]
    steps = []
    for (fate, word, way, place), start, stop in search.best_path(words):
        if fate == "skipped":
            steps += [Event(fate, word, 0, at, times[start], times[start]) for at in range(len(words[word][0]))]
            continue
        start, stop = times[start], times[stop - 1] + 1 if stop > start else times[start]
        if fate != "added":
            steps.append(Event(fate, word, way, place, start, stop))
            continue
        parts = [(start + first, start + last) for first, last in runs(free[start:stop])]
        steps += [Event(fate, word, way, place, *part, int(free[part[0]])) for part in parts if free[part[0]] != SILENT]
    return Decoding(tuple(steps), free)


def _without_long_silences(free: Ints) -> Ints:
    kept = np.ones(len(free), bool)
    for start, stop in runs(free == SILENT):
        kept[start + _LONGEST_SILENCE // 2 : max(stop - _LONGEST_SILENCE // 2, 0)] = free[start] != SILENT
    return np.flatnonzero(kept)


def _running(gains: Floats) -> Floats:
    return np.concatenate([[0], np.cumsum(gains, dtype=np.float64)])


class _Search:
    def __init__(self, log_posteriors: Floats, free: Ints, costs: Costs) -> None:
        self._costs, self._free, self._count = costs, np.append(free, SILENT), len(free)
        self._odds = np.exp(log_posteriors - log_posteriors[np.arange(len(free)), free][:, None])
        self._gains: dict[tuple[int, ...], Floats] = {}
        self._replacing: dict[int, Floats] = {}
        speech = free != SILENT
        begins = speech & (np.diff(free, prepend=SILENT) != 0)
        # A run of the free reading costs the same wherever it is entered.
        self._entering = ~np.append(begins, True)
        self._added = _running(-costs.add * begins + _FLOOR * ~speech)
        self._outside = _running(-costs.outside * begins)
        spoken = _running(speech)
        times = np.arange(len(spoken))
        self._joined_before = costs.join * (spoken > spoken[np.maximum(times - _PAUSE_FRAMES, 0)])
        self._joined_after = costs.join * (spoken < spoken[np.minimum(times + _PAUSE_FRAMES, len(free))])
        self._window = slice(0, len(spoken))

    def best_path(self, words: Sequence[Sequence[Sequence[Slot]]]) -> list[tuple[_Step, int, int]]:
        costs = self._costs
        opening = self._pause(_Node(self._window, self._outside - self._joined_before), 0)
        gate, skipping = self._add(opening, 0, 0, 0), None
        for number, ways in enumerate(words):
            self._narrow(gate)
            endings = [_Arc(self._say(gate, slots, number, way), 0) for way, slots in enumerate(ways)]
            if len(words) > 1:
                step: _Step = ("skipped", number, 0, 0)
                skip = costs.skip * len(ways[0])
                arcs = [_Arc(gate, costs.first_skip + skip, step), *([_Arc(skipping, skip, step)] if skipping else [])]
                skipping = self._node(*arcs)
                endings.append(_Arc(skipping, 0))
            gate = self._pause(self._node(*endings), costs.pause * (number + 1 < len(words)))
            if number + 1 < len(words):
                gate = self._add(gate, number + 1, 0, 0, pause=costs.pause)
        closing = gate.scores + (self._outside[-1] - self._outside - self._joined_after)[gate.window]
        closing -= costs.outside * (self._entering & (self._free != SILENT))[gate.window]
        return self._trace_back(gate, gate.window.start + int(closing.argmax()))

    def _say(self, node: _Node, slots: Sequence[Slot], word: int, way: int) -> _Node:
        costs = self._costs
        for place, slot in enumerate(slots):
            node = self._node(
                _Arc(node, 0, ("kept", word, way, place), self._gains_of(slot.accepted)),
                _Arc(node, self._cost_of_replacing(slot.meant), ("replaced", word, way, place), self._added),
                _Arc(node, 0.5 if slot.optional else costs.drop, ("dropped", word, way, place)),
            )
            node = self._add(node, word, way, place + 1, pause=costs.pause_in_word if place + 1 < len(slots) else None)
        return node

    def _add(self, node: _Node, word: int, way: int, place: int, *, pause: float | None = None) -> _Node:
        """`node`, then perhaps sounds that the text does not have, or else at that cost a pause."""
        added = _Arc(node, self._cost_of_replacing(SILENT), ("added", word, way, place), self._added)
        paused = [] if pause is None else [_Arc(node, pause, None, self._gains_of((SILENT,)), 1)]
        return self._node(_Arc(node, 0), added, *paused)

    def _pause(self, node: _Node, cost: float) -> _Node:
        return self._node(_Arc(node, 0), _Arc(node, cost, None, self._gains_of((SILENT,)), 1))

    def _gains_of(self, columns: tuple[int, ...]) -> Floats:
        if columns not in self._gains:
            self._gains[columns] = _running(np.log(np.clip(self._odds[:, columns].sum(axis=1), np.exp(_FLOOR), 1)))
        return self._gains[columns]

    def _cost_of_replacing(self, meant: int) -> Floats:
        """For each start. `_added` charges for a run at its first frame, which is given back here."""
        if meant not in self._replacing:
            whole = self._costs.add if meant == SILENT else self._costs.replace[meant, self._free]
            self._replacing[meant] = np.where(self._free == SILENT, np.inf, whole - self._costs.add * ~self._entering)
        return self._replacing[meant]

    def _narrow(self, gate: _Node) -> None:
        if self._count > _EXACT_UP_TO:
            promise = gate.scores - self._outside[gate.window]
            near = gate.window.start + np.flatnonzero(promise > promise.max() - _BEAM)
            self._window = slice(int(near[0]), min(int(near[-1]) + _AHEAD, self._count + 1))

    def _node(self, *arcs: _Arc) -> _Node:
        window = self._window
        scores = np.full(window.stop - window.start, -np.inf)
        for arc in arcs:
            offers = self._offers(arc, window)
            if arc.gains is None:
                np.maximum(scores, offers, out=scores)
            else:
                ends = scores[arc.shortest :]
                arrivals = np.fmax.accumulate(offers[: len(ends)])
                arrivals += arc.gains[window.start + arc.shortest : window.stop]
                np.maximum(ends, arrivals, out=ends)
        return _Node(window, scores, arcs)

    @staticmethod
    def _offers(arc: _Arc, window: slice) -> Floats:
        """For each start, the score of taking `arc`, less its gains up to then."""
        offers = arc.source.within(window)
        if isinstance(arc.cost, np.ndarray):
            offers = offers - arc.cost[window]
        elif arc.cost:
            offers = offers - arc.cost
        return offers if arc.gains is None else offers - arc.gains[window]

    def _trace_back(self, node: _Node, time: int) -> list[tuple[_Step, int, int]]:
        path = []
        while node.arcs:
            now, wanted = time - node.window.start, node.scores[time - node.window.start] - 1e-6
            for arc in node.arcs:
                offers = self._offers(arc, node.window)
                if arc.gains is None:
                    start, score = now, offers[now]
                elif now >= arc.shortest:
                    # Of equal starts the latest, so that a sound begins where it is first heard.
                    start = now - arc.shortest - int(offers[now - arc.shortest :: -1].argmax())
                    score = offers[start] + arc.gains[time]
                else:
                    continue
                if score >= wanted:
                    break
            path += [(arc.step, node.window.start + start, time)] if arc.step else []
            node, time = arc.source, node.window.start + start
        return path[::-1]
