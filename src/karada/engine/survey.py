"""Maps which states a schedule can reach, and what solving it would cost, with no long arithmetic."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from karada.engine.branches import State, branches
from karada.engine.budget import PLANNING, Budget, TooMuchWork, reducing, stepping, walking
from karada.engine.schedule import Beat, Body, Schedule
from karada.words.numbers import Exact

Moves = tuple[tuple[int, int], ...]  # pairs of a state's number and a weight


class Row(NamedTuple):
    """One beat's `Branches` from one state, with states by number."""

    denominator: int
    moves: Moves
    waits: Moves


class Step(NamedTuple):
    """One beat from all the states that can meet it."""

    rows: dict[int, Row]
    scale: int  # a common denominator of those rows
    survivors: set[int]
    endings: set[int]
    products: int
    waits: bool


class Stage(NamedTuple):
    at: Exact
    step: Step
    work: float


class _Table:
    """What is known about one beat."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.targets: dict[int, list[int]] = {}
        self.latest: tuple[set[int], Step] | None = None


class Chain:
    """The states and rows met so far, for bodies with one pair of pools."""

    def __init__(self, body: Body, budget: Budget) -> None:
        self.states: list[State] = []
        self._numbers: dict[State, int] = {}
        self._final: set[int] = set()
        self._tables: dict[Beat, _Table] = {}
        self._body = body
        self._budget = budget

    def number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            if state.end:
                self._final.add(number)
        return number

    def step(self, beat: Beat, live: set[int]) -> Step:
        table = self._tables.get(beat) or self._tables.setdefault(beat, _Table())
        if table.latest and table.latest[0] == live:
            return table.latest[1]
        for number in live.difference(table.rows):
            row = table.rows[number] = self._row(beat, self.states[number])
            table.targets[number] = [target for target, _ in row.moves]
        rows = [table.rows[number] for number in live]
        targets = [table.targets[number] for number in live]
        reached: set[int] = set().union(*targets)
        step = Step(
            table.rows,
            scale=lcm(*{row.denominator for row in rows}),
            survivors=reached - self._final,
            endings=reached & self._final,
            products=sum(map(len, targets)),
            waits=any([row.waits for row in rows]),  # noqa: C419 (a list is quicker here)
        )
        table.latest = live, step
        return step

    def _row(self, beat: Beat, state: State) -> Row:
        found = branches(beat, self._body, state, lambda rolls: self._budget.charge(walking(rolls)))
        return Row(
            found.denominator,
            tuple([(self.number(target), ways) for target, ways in found.ways.items()]),
            tuple([(self.number(target), ways) for target, ways in found.waits.items()]),
        )


class Survey(NamedTuple):
    chain: Chain
    start: int
    legs: list[list[Stage]]
    bits: int  # the size of the final denominator


class Surveyor:
    """Surveys every schedule of one question, on one budget, sharing what it learns."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self._chains: dict[tuple[int, int], Chain] = {}

    def survey(self, schedules: Sequence[Schedule], body: Body) -> Survey:
        alone = len(schedules) == 1 and not self.budget.charged
        chain = self._chains.setdefault((body.fp, body.hp), Chain(body, self.budget))
        start = chain.number(State(body.fatigue, body.damage))
        tally = _Tally(chain, self.budget)
        live = {start}
        legs: list[list[Stage]] = []
        try:
            for schedule in schedules:
                legs.append([])
                for at, beat in schedule.ticks():
                    if not live:
                        break
                    step = chain.step(beat, live)
                    legs[-1].append(Stage(at, step, tally.charge(step)))
                    live = step.survivors
        except TooMuchWork:
            if alone and legs[0]:
                raise _what_would_fit(schedules[0], legs[0][-1].at) from None
            raise
        self.budget.charge(tally.closing + PLANNING * len(schedules))
        return Survey(chain, start, legs, tally.bits)


class _Tally:
    """The running estimate for one survey."""

    def __init__(self, chain: Chain, budget: Budget) -> None:
        self._chain = chain
        self._budget = budget
        self._ended: set[int] = set()
        self._damage_totals = 0
        self._passes = 1
        self.bits = 0
        self.closing = 0.0  # the cost of reading the figures, were the schedule to end here

    def charge(self, step: Step) -> float:
        factor_bits = (step.scale - 1).bit_length()
        self.bits += factor_bits
        for number in step.endings - self._ended:
            self._ended.add(number)
            end = self._chain.states[number].end
            if end and end.fall:
                self._damage_totals = max(self._damage_totals, 5 * end.fall.dice)
        if step.waits:
            self._passes = 3  # lost time takes a second pass, which carries two sets of weights
        work = stepping(self._passes * step.products + len(self._ended), self.bits, factor_bits)
        if step.endings:
            work += reducing(1, self.bits)
        self.closing = reducing(len(step.survivors) + len(self._ended) + self._damage_totals, self.bits)
        self._budget.charge(work, reserve=self.closing)
        return work


def _what_would_fit(schedule: Schedule, at: Exact) -> TooMuchWork:
    metres, seconds = schedule.place(at)
    if metres >= 1:
        return TooMuchWork("work.too_far", most=_two_figures(metres))
    if seconds and not schedule.place(schedule.length).metres:
        return TooMuchWork("work.too_long", most=seconds)
    return TooMuchWork("work.too_much")


def _two_figures(size: Exact) -> int:
    """Rounded down, and a little short, so that asking for this much is sure to fit."""
    whole = max(1, int(size * 19 / 20))
    unit: int = 10 ** max(0, len(str(whole)) - 2)
    return whole // unit * unit
