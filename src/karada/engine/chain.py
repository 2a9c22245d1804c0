"""Numbers the states that a body can be in, and caches where each beat takes each of them."""

from collections.abc import Iterable
from math import lcm
from typing import NamedTuple

from karada.engine.branches import Path, State, Walker
from karada.engine.budget import WALKING_A_PATH, Budget
from karada.engine.dice import Damage
from karada.engine.schedule import Beat, Body, End, Sequel

Moves = list[tuple[int, int]]  # pairs of a state's number and what its weight is multiplied by
# A denominator, the moves out of it, and those of them that lose time, each times its seconds.
Row = tuple[int, Moves, Moves]
_Rest = tuple[int, Damage | None, Sequel]  # a state less its fatigue


class Step(NamedTuple):
    """One beat, from all the states that can meet it."""

    rows: dict[int, Row]
    scale: int  # a common denominator of those rows
    passing_through: list[tuple[int, Row]]  # states with a beat still to play, each before those it leads to
    endings: set[int]
    waits: bool  # whether time may be lost


class _Table:
    """What is known about one beat."""

    __slots__ = ("denominators", "latest", "model", "rows", "targets", "waits")

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.targets: dict[int, list[int]] = {}
        self.denominators: set[int] = set()
        self.waits = False
        self.model = 0, range(0)  # a state whose row serves, shifted, for these others
        self.latest: tuple[set[int], tuple[Step, set[int]]] | None = None


class Chain:
    """For bodies with one pair of pools.

    A beat that hands on to another leads to a state that is passed through within the same tick. Such a
    state has a row of its own, whose denominator divides that of every row that leads to it. A loop of
    n retries is then n rows of two moves, where writing it out would be n rows of n.
    """

    def __init__(self, body: Body, budget: Budget) -> None:
        self._span = body.fp + 1
        self._rests: list[_Rest] = []
        self._firsts: dict[_Rest, int] = {}
        self.ends: dict[int, End] = {}
        self._unfinished: dict[int, Beat] = {}
        self._onward = _Table()  # the rows of the unfinished states
        self._rank: dict[int, int] = {}  # higher than that of any state that it leads to
        self._tables: dict[Beat, _Table] = {}
        self._walker = Walker(body)
        self._budget = budget

    def number(self, state: State) -> int:
        """States that differ only in fatigue have numbers that differ by as much."""
        rest = state[1:]
        unused = len(self._rests) * self._span
        first = self._firsts.setdefault(rest, unused)
        if first == unused:
            self._rests.append(rest)
        number = first + state.fatigue
        if isinstance(state.then, End):
            self.ends[number] = state.then
        elif state.then:
            self._unfinished[number] = state.then
        return number

    def state(self, number: int) -> State:
        rest, fatigue = divmod(number, self._span)
        return tuple.__new__(State, (fatigue, *self._rests[rest]))

    def step(self, beat: Beat, live: set[int]) -> tuple[Step, set[int]]:
        """The step, and the states that are live after it."""
        table = self._tables.get(beat) or self._tables.setdefault(beat, _Table())
        if table.latest and table.latest[0] == live:
            return table.latest[1]
        for number in live.difference(table.rows):
            if not self._slide_row(table, number):
                self._walk_row(table, beat, number)
        targets = table.targets
        reached = {target for number in live for target in targets[number]}
        through = [] if self._unfinished.keys().isdisjoint(reached) else self._follow(reached)
        uniform = len(table.denominators) == 1
        scale = lcm(*table.denominators if uniform else {table.rows[number][0] for number in live})
        endings = self.ends.keys() & reached
        reached.difference_update(endings, [number for number, _ in through])
        waits = table.waits or bool(through)
        table.latest = live, (tuple.__new__(Step, (table.rows, scale, through, endings, waits)), reached)
        return table.latest[1]

    def _walk_row(self, table: _Table, beat: Beat, number: int) -> None:
        paths, targets = self._walk(beat, number)
        plain = not self._walker.recovered and not any([path[0].then for path in paths])  # noqa: C419
        if not plain:
            self._finish(targets)
        self._add_row(table, number, paths, targets)
        # The pool did not run out on any path, and is this far from doing so on the worst.
        room = self._span - 2 - max([path[0].fatigue for path in paths])
        if plain and room >= 0:
            table.model = number, range(number - number % self._span, number + room + 1)

    def _slide_row(self, table: _Table, number: int) -> bool:
        """Until the pool is about to run out, a beat does the same whatever the fatigue so far."""
        model, alike = table.model
        if number not in alike:
            return False
        by = number - model
        denominator, moves, waits = table.rows[model]
        moves = [(target + by, factor) for target, factor in moves]
        table.rows[number] = denominator, moves, waits and [(target + by, factor) for target, factor in waits]
        table.targets[number] = [target + by for target in table.targets[model]]
        return True

    def _walk(self, beat: Beat, number: int) -> tuple[list[Path], list[int]]:
        paths = self._walker.paths(beat, self.state(number))
        self._budget.charge(WALKING_A_PATH * len(paths))
        return paths, [self.number(path[0]) for path in paths]

    def _finish(self, numbers: Iterable[int]) -> None:
        """Give rows to the unfinished states among these, and first to all that they lead to."""
        walked: dict[int, tuple[list[Path], list[int]]] = {}
        pending = [number for number in numbers if number in self._unfinished]
        while pending:
            number = pending[-1]
            if number in self._rank:
                pending.pop()
            elif number in walked:
                self._add_row(self._onward, number, *walked.pop(number))
                self._rank[number] = len(self._rank)
            else:
                _, targets = walked[number] = self._walk(self._unfinished[number], number)
                pending += (target for target in targets if target in self._unfinished)

    def _add_row(self, table: _Table, number: int, paths: list[Path], targets: list[int]) -> None:
        onward, denominator = self._onward.rows, 1
        parts = []
        for index, target in enumerate(targets):
            parts.append(part := paths[index][2] * (onward[target][0] if target in onward else 1))
            if denominator % part:
                denominator = lcm(denominator, part)
        moves, waits = [], []
        for index, (_, ways, _, waited) in enumerate(paths):
            factor = ways * (denominator // parts[index])
            moves.append((targets[index], factor))
            if waited:
                waits.append((targets[index], factor * waited))
                table.waits = True
        table.rows[number] = denominator, moves, waits
        table.targets[number] = targets
        table.denominators.add(denominator)

    def _follow(self, reached: set[int]) -> list[tuple[int, Row]]:
        """Add to `reached` where its unfinished states lead, and list those states in order."""
        pending = [number for number in reached if number in self._rank]
        through = pending[:]
        while pending:
            for target in self._onward.targets[pending.pop()]:
                if target not in reached:
                    reached.add(target)
                    if target in self._rank:
                        pending.append(target)
                        through.append(target)
        through.sort(key=self._rank.__getitem__, reverse=True)
        return [(number, self._onward.rows[number]) for number in through]
