"""Whole-number weights, pushed along a surveyed route."""

from collections import defaultdict
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from karada.engine.budget import SHORT_BITS, Budget
from karada.engine.rows import BeatRows, advance
from karada.engine.survey import Group, Survey
from karada.engine.weights import WHOLE, Part, Tally, Weights
from karada.lazy import cached_property

_ByState = dict[int, Any]
# Those who end at one tick, in one state: their group, the tick, the state's number, and the chance.
Halt = tuple[Group, int, int, Part]
_WORK_BETWEEN_REPORTS = 500


class Pushed:
    """If `timed`, beside each state's weight goes that weight times the ticks that it has taken."""

    def __init__(self, survey: Survey, legs: int, budget: Budget, timed: bool) -> None:
        self._survey, self._budget = survey, budget
        self.halts: list[Halt] = []
        self.arrived: list[tuple[Group, Weights[int]]] = []
        self.seconds: list[Part] = []  # of the mean time, which add up since a mean is linear
        self.finishing = [Tally() for _ in range(legs)]  # the chance of finishing each leg
        self.finishing_ticks = [Tally() for _ in range(legs)]  # if timed: that chance times when one does
        self._push(range(legs), timed)

    @cached_property
    def ticks(self) -> int:
        """To a second, so that every wait and every leg takes a whole number of them. Fractions are slow."""
        return lcm(
            self._survey.chain.wait_ticks, *{group.seconds.denominator for group in self._survey.groups}
        )

    def _push(self, legs: range, timed: bool) -> None:
        groups = self._survey.groups
        coming: dict[Group, list[tuple[_ByState, _ByState, int]]] = defaultdict(list)
        coming[groups[0]].append((dict.fromkeys(groups[0].live, 1), {}, 1))
        each_step = self._survey.work / max(1, sum(len(group.stages) for group in groups))
        for group in groups:
            parts = coming.pop(group)
            start = Weights.of((live, denominator) for live, _, denominator in parts)
            if group.leg not in legs:
                self.arrived.append((group, start))
                continue
            taken = (
                Weights.of((taken, denominator) for _, taken, denominator in parts).by_key if timed else None
            )
            live, taken, denominator = self._push_group(group, start, taken, each_step)
            onward: dict[Group, tuple[_ByState, _ByState, int]] = {}
            for number, (next_group, clean) in group.exits.items():
                its_live, its_taken, _ = onward.setdefault(next_group, ({}, {}, denominator))
                its_live[clean] = its_live.get(clean, 0) + live[number]
                if taken is not None:
                    its_taken[clean] = its_taken.get(clean, 0) + taken[number]
            for next_group, part in onward.items():
                coming[next_group].append(part)

    def _push_group(
        self, group: Group, start: Weights[int], taken: _ByState | None, each_step: float
    ) -> tuple[_ByState, _ByState | None, int]:
        """Where all face one roll, the weights share most of their digits. Those go into `factor`."""
        live, denominator, halts, work = start.by_key, start.denominator, self.halts, 0.0
        ticks, seconds = self._survey.chain.wait_ticks, self.seconds
        factor, too_long = WHOLE, 2 * denominator.bit_length() + SHORT_BITS
        for at, step in group.stages:
            if denominator.bit_length() > too_long:
                common = gcd(*live.values(), *(taken or {}).values())
                live, taken = _divided(live, common), taken and _divided(taken, common)
                factor, denominator = factor * Fraction(common, denominator), 1
                too_long = max(live.values()).bit_length() + SHORT_BITS
            denominator *= step.scale
            if taken is None:
                if step.waits:
                    seconds.append((_lost(live, step, ticks), denominator * ticks, factor))
                live = advance(live, step)
            else:
                live, taken = _advance_with_time(live, taken, step, self.ticks)
            for number in step.endings:
                halts.append((group, at, number, (live.pop(number), denominator, factor)))
            if (work := work + each_step) > _WORK_BETWEEN_REPORTS:
                self._budget.done(work)
                work = 0
        self._budget.done(work)
        if factor is not WHOLE:
            live, taken = _times(live, factor.numerator), taken and _times(taken, factor.numerator)
            denominator *= factor.denominator
        if group.seconds:
            clock = group.seconds
            seconds.append((sum(live.values()) * clock.numerator, denominator * clock.denominator, WHOLE))
            if taken is not None:
                later = int(clock * self.ticks)
                taken = {number: taken[number] + live[number] * later for number in live}
        if _finishes_its_leg(group):
            self.finishing[group.leg].add(sum(live.values()), denominator)
            if taken is not None:
                self.finishing_ticks[group.leg].add(sum(taken.values()), denominator)
        return live, taken, denominator


def _divided(weights: _ByState, by: int) -> _ByState:
    return {number: weight // by for number, weight in weights.items()}


def _times(weights: _ByState, by: int) -> _ByState:
    return {number: weight * by for number, weight in weights.items()}


def _finishes_its_leg(group: Group) -> bool:
    return bool(group.exits) and next(iter(group.exits.values()))[0].leg != group.leg


def _lost(live: _ByState, step: BeatRows, ticks: int) -> int:
    """The mean time that is lost in a step, times its weight."""
    lost, rows, scale = 0, step.rows, step.scale
    for number, weight in live.items():
        seconds = (row := rows[number]).mean_wait
        lost += weight * (seconds.numerator * (ticks // seconds.denominator) * (scale // row.denominator))
    return lost


def _advance_with_time(
    live: _ByState, taken: _ByState, step: BeatRows, ticks: int
) -> tuple[_ByState, _ByState]:
    moved: _ByState = defaultdict(int)
    moved_taken: _ByState = defaultdict(int)

    def spread(weight: Any, its_taken: Any, row: Any) -> None:
        for target, ways in row.moves:
            moved[target] += weight * ways
            moved_taken[target] += its_taken * ways
        for target, seconds in row.waits:
            moved_taken[target] += weight * (seconds.numerator * (ticks // seconds.denominator))

    for number, weight in live.items():
        row = step.rows[number]
        factor = step.scale // row.denominator
        spread(weight * factor, taken[number] * factor, row)
    for number, row in step.passing_through:
        spread(moved.pop(number), moved_taken.pop(number), row)
    return moved, moved_taken
