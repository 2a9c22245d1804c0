"""Exact odds: whole-number weights over one denominator, pushed along a surveyed schedule."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from karada.engine.chain import Row, Step
from karada.engine.finals import Finals
from karada.engine.schedule import Body, Schedule
from karada.engine.survey import Surveyor
from karada.words.numbers import Exact

Weights = dict[int, int]  # by state number


class Halt(NamedTuple):
    """Out of `denominator` ways, `weight` end on one tick and `alive` go on."""

    leg: int
    at: Exact
    further: Exact
    weight: int
    alive: int
    denominator: int


class _Pushed(NamedTuple):
    finals: Weights
    denominator: int
    halts: list[Halt]
    arrivals: list[tuple[int, int]]  # for each leg, the weight that finishes it and the denominator there


class Delays(NamedTuple):
    """Mean seconds lost to `Actor.wait`: in all, and by those who finish each leg."""

    overall: Fraction
    on_arrival: list[Fraction]


class Solution:
    """Surveyed, and so refused if too large, when it is made. Solved when a figure is first read."""

    def __init__(self, schedules: Sequence[Schedule], body: Body, surveyor: Surveyor) -> None:
        self._survey = surveyor.survey(schedules, body)
        self._budget = surveyor.budget
        self.bits = self._survey.bits

    @property
    def chances_to_end(self) -> int:
        """On how many ticks the schedule can end early."""
        return sum(bool(step.endings) for stages in self._survey.legs for _, step in stages)

    @property
    def halts(self) -> list[Halt]:
        return self._pushed.halts

    def arrival(self, leg: int) -> Fraction:
        return Fraction(*self._pushed.arrivals[leg])

    @cached_property
    def finals(self) -> Finals:
        state_of, pushed = self._survey.chain.state, self._pushed
        return Finals(
            [(state_of(number), ways) for number, ways in pushed.finals.items()], pushed.denominator
        )

    @cached_property
    def _pushed(self) -> _Pushed:
        ends, done = self._survey.chain.ends, self._budget.done
        live: Weights = {self._survey.start: 1}
        ended: Weights = defaultdict(int)
        alive = denominator = 1
        halts, arrivals = [], []
        each_step = self._survey.work / max(1, sum(map(len, self._survey.legs)))
        for leg, stages in enumerate(self._survey.legs):
            for at, step in stages:
                live = _advance(live, step)
                if (scale := step.scale) != 1:
                    alive *= scale
                    denominator *= scale
                    for number in ended:
                        ended[number] *= scale
                for number in step.endings:
                    weight = live.pop(number)
                    ended[number] += weight
                    alive -= weight
                    halts.append(
                        tuple.__new__(Halt, (leg, at, ends[number].further, weight, alive, denominator))
                    )
                done(each_step)
            arrivals.append((alive, denominator))
        return _Pushed(ended | live, denominator, halts, arrivals)

    @cached_property
    def delays(self) -> Delays:
        """By linearity: beside each state's weight goes that weight times the seconds it has lost."""
        legs = self._survey.legs
        if not any(step.waits for stages in legs for _, step in stages):
            return Delays(Fraction(0), [Fraction(0)] * len(legs))
        live: Weights = {self._survey.start: 1}
        lost: Weights = {self._survey.start: 0}
        lost_by_ended, denominator = 0, 1
        on_arrival = []
        for stages in legs:
            for _, step in stages:
                live, lost = _advance_with_time(live, lost, step)
                denominator *= step.scale
                lost_by_ended *= step.scale
                for number in step.endings:
                    del live[number]
                    lost_by_ended += lost.pop(number)
                self._budget.done(0)
            on_arrival.append(Fraction(sum(lost.values()), sum(live.values()) or 1))
        return Delays(Fraction(lost_by_ended + sum(lost.values()), denominator), on_arrival)


def _advance(weights: Weights, step: Step) -> Weights:
    rows, scale = step.rows, step.scale
    moved: Weights = defaultdict(int)
    for number, weight in weights.items():
        denominator, moves, _ = rows[number]
        if denominator != scale:
            weight *= scale // denominator
        for target, ways in moves:
            moved[target] += weight * ways
    for number, (_, moves, _) in step.passing_through:
        weight = moved.pop(number)
        for target, ways in moves:
            moved[target] += weight * ways
    return moved


def _advance_with_time(live: Weights, lost: Weights, step: Step) -> tuple[Weights, Weights]:
    moved: Weights = defaultdict(int)
    moved_lost: Weights = defaultdict(int)

    def spread(weight: int, weight_lost: int, row: Row) -> None:
        _, moves, waits = row
        for target, ways in moves:
            moved[target] += weight * ways
            moved_lost[target] += weight_lost * ways
        for target, seconds in waits:
            moved_lost[target] += weight * seconds

    for number, weight in live.items():
        row = step.rows[number]
        factor = step.scale // row[0]
        spread(weight * factor, lost[number] * factor, row)
    for number, row in step.passing_through:
        spread(moved.pop(number), moved_lost.pop(number), row)
    return moved, moved_lost


def weighted_sum(terms: Iterable[tuple[Halt, Exact]]) -> Fraction:
    """The sum of each halt's chance times a value, with one reduction instead of one for each."""
    terms = list(terms)
    unit = lcm(*{value.denominator for _, value in terms})
    total, denominator = 0, 1
    for halt, value in terms:  # in order, so each denominator divides the next
        total = total * (halt.denominator // denominator) + halt.weight * int(value * unit)
        denominator = halt.denominator
    return Fraction(total, denominator * unit)
