"""Exact odds: whole-number weights, pushed along a surveyed route."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import gcd, lcm
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from karada.engine.actor import Body, End, State
from karada.engine.budget import SHORT_BITS, Budget
from karada.engine.chain import Step, advance
from karada.engine.course import Course
from karada.engine.dice import ways_to_roll
from karada.engine.resuming import Start
from karada.engine.survey import Group, Surveyor
from karada.engine.trail import Trail
from karada.engine.weights import WHOLE, Part, Tally, Weights
from karada.lazy import cached_property
from karada.words.numbers import Exact, ratio

if TYPE_CHECKING:
    from karada.engine.forks import Fork

_ByState = dict[int, Any]


class _Halt(NamedTuple):
    """Those who end at one tick, in one state."""

    group: Group
    at: int
    number: int
    chance: Part


class EndedBy(NamedTuple):
    """The chance of having ended by a place, which is multiplied out only if it is read."""

    metres: Exact
    earlier: Fraction
    latest: Part

    @property
    def chance(self) -> Fraction:
        return self.earlier + Tally.of([self.latest]).value


class _Pushed(NamedTuple):
    halts: list[_Halt]
    arrived: list[tuple[Group, Weights[int]]]
    finishing: list[Tally]  # for each leg, the chance of finishing it
    seconds: list[Part]  # of the mean time, which add up since a mean is linear
    finishing_seconds: list[Tally]  # if timed: for each leg, that chance times when one does, in ticks


class Solution:
    """Surveyed, and so refused if too large, when it is made. Solved when a figure is first read.

    Times count from the start of the leg that `start` is on, less what was lost on it before `start`.
    """

    def __init__(
        self,
        courses: Sequence[Course],
        body: Body,
        start: Start,
        surveyor: Surveyor,
        trail: Trail | None = None,
    ) -> None:
        self._courses = courses
        self._survey = surveyor.survey(courses, body, start, timed=trail is not None)
        self._trail = trail
        self._budget = surveyor.budget
        self._leg_starts = [0, *accumulate(course.metres for course in courses)]
        self.bits = self._survey.bits

    @cached_property
    def finals(self) -> Weights[State]:
        """The states that the route can end in. Their landings are still to come."""
        ended: dict[int, list[Part]] = defaultdict(list)
        for _, _, number, chance in self._pushed.halts:
            ended[number].append(chance)
        tallies = zip(ended, map(Tally.of, ended.values()), strict=True)
        parts = [({number: tally.total}, tally.denominator) for number, tally in tallies]
        parts += [(weights.by_key, weights.denominator) for _, weights in self._pushed.arrived]
        return Weights.of(parts).gathered(self._survey.chain.state)

    def damage(self) -> Weights[int]:
        """At the end, after any landing."""
        parts = []
        before = self.finals.gathered(
            lambda state: (state.damage, isinstance(state.then, End) and state.then.landing)
        )
        for (damage, landing), weight in before.by_key.items():
            paths = self._survey.chain.landing(landing) if landing else [(State(), 1, 1, 0)]
            parts += [({damage + to.damage: weight * ways}, out_of) for to, ways, out_of, _ in paths]
        return self._out_of_all(parts)

    def dealt(self) -> Weights[int]:
        parts = []
        for dice, weight in self.finals.gathered(lambda state: state.dealt).by_key.items():
            totals = (
                Weights(ways_to_roll(dice.dice), 6**dice.dice).gathered(dice.of)
                if dice
                else Weights({0: 1}, 1)
            )
            parts.append(
                ({points: weight * ways for points, ways in totals.by_key.items()}, totals.denominator)
            )
        return self._out_of_all(parts)

    def _out_of_all(self, parts: list[tuple[dict[int, int], int]]) -> Weights[int]:
        summed = Weights.of(parts)
        return Weights(summed.by_key, summed.denominator * self.finals.denominator)

    def finishing(self, leg: int) -> Fraction:
        return self._pushed.finishing[leg].value

    def distances(self) -> dict[Exact, Fraction]:
        """The chance of getting just so far along the route."""
        Budget().charge(self._survey.places)
        places: dict[Exact, list[Part]] = defaultdict(list)
        for halt in self._pushed.halts:
            further = self._survey.chain.ends[halt.number].further
            places[self._metres(halt) + further].append(halt.chance)
        for _, weights in self._pushed.arrived:
            places[self._leg_starts[-1]].append((sum(weights.by_key.values()), weights.denominator, WHOLE))
        return {metres: Tally.of(parts).value for metres, parts in places.items()}

    def ended_by(self) -> list[EndedBy]:
        """For each place at which the route can end, in order."""
        places = sorted(((self._metres(halt), halt.chance) for halt in self._pushed.halts), key=itemgetter(0))
        found: list[EndedBy] = []
        for factor, alike in groupby(places, lambda place: place[1][2]):
            earlier, since = found[-1].chance if found else Fraction(0), Tally()
            for metres, (weight, denominator, _) in alike:
                since.add(weight, denominator)
                found.append(EndedBy(metres, earlier, (since.total, since.denominator, factor)))
        return found

    def _metres(self, halt: _Halt) -> Exact:
        group = halt.group
        further = ratio(halt.at, group.stretch.ruler.ticks) if group.speed else 0
        return self._leg_starts[group.leg] + group.place.metres + further

    def mean_seconds(self) -> Fraction:
        total, ends = Tally.of(self._pushed.seconds), self._survey.chain.ends
        for group, its_halts in groupby(self._pushed.halts, lambda halt: halt.group):
            ruler, halts = group.stretch.ruler, list(its_halts)
            chance = Tally.of(halt.chance for halt in halts)
            ticks = Tally.of(
                (weight * (at + ends[number].further * ruler.ticks), denominator, factor)
                for _, at, number, (weight, denominator, factor) in halts
            )
            total.add(
                chance.total * ruler.origin.seconds + ticks.total * ruler.seconds_a_tick, chance.denominator
            )
        return total.value

    def mean_arrivals(self) -> list[Fraction | None]:
        """When those who finish each leg do so."""
        pushed = self._push(timed=True)
        return [
            when.value / (chance.value * self._ticks) if chance.total else None
            for when, chance in zip(pushed.finishing_seconds, pushed.finishing, strict=True)
        ]

    @cached_property
    def _ticks(self) -> int:
        """To a second, so that every wait and every leg takes a whole number of them. Fractions are slow."""
        clocks = (_clock(group) for group in self._survey.groups if _finishes_its_leg(group))
        return lcm(self._survey.chain.wait_ticks, *{clock.denominator for clock in clocks})

    def forks(self) -> "list[Fork]":
        """Every trail that can be left, from the start of the one that it was made with."""
        from karada.engine.forks import after, forks_of  # only a chase should wait for this to load

        assert self._trail is not None
        return after(self._trail, forks_of(self._survey, self._budget))

    @cached_property
    def _pushed(self) -> _Pushed:
        return self._push(timed=False)

    def _push(self, timed: bool) -> _Pushed:
        """If `timed`, beside each state's weight goes that weight times the ticks that it has taken."""
        groups, legs = self._survey.groups, range(len(self._courses))
        pushed = _Pushed([], [], [Tally() for _ in legs], [], [Tally() for _ in legs])
        coming: dict[Group, list[tuple[_ByState, _ByState, int]]] = defaultdict(list)
        coming[groups[0]].append((dict.fromkeys(groups[0].live, 1), {}, 1))
        each_step = self._survey.work / max(1, sum(len(group.stages) for group in groups))
        for group in groups:
            parts = coming.pop(group)
            start = Weights.of((live, denominator) for live, _, denominator in parts)
            if group.leg not in legs:
                pushed.arrived.append((group, start))
                continue
            taken = (
                Weights.of((taken, denominator) for _, taken, denominator in parts).by_key if timed else None
            )
            live, taken, denominator = self._push_group(group, start, taken, pushed, each_step)
            onward: dict[Group, tuple[_ByState, _ByState, int]] = {}
            for number, (next_group, clean) in group.exits.items():
                its_live, its_taken, _ = onward.setdefault(next_group, ({}, {}, denominator))
                its_live[clean] = its_live.get(clean, 0) + live[number]
                if taken is not None:
                    its_taken[clean] = its_taken.get(clean, 0) + taken[number]
            for next_group, part in onward.items():
                coming[next_group].append(part)
        return pushed

    def _push_group(
        self, group: Group, start: Weights[int], taken: _ByState | None, pushed: _Pushed, each_step: float
    ) -> tuple[_ByState, _ByState | None, int]:
        """Where all face one roll, the weights share most of their digits. Those go into `factor`."""
        live, denominator, halts, done = start.by_key, start.denominator, pushed.halts, self._budget.done
        ticks, seconds = self._survey.chain.wait_ticks, pushed.seconds
        factor, too_long = WHOLE, 2 * denominator.bit_length() + SHORT_BITS
        for at, step in group.stages:
            if denominator.bit_length() > too_long:
                common = gcd(*live.values(), *(taken or {}).values())
                live, taken = _divided(live, common), taken and _divided(taken, common)
                factor, denominator = factor * Fraction(common, denominator), 1
                too_long = max(live.values()).bit_length() + SHORT_BITS
            _, scale, _, endings, waits = step
            denominator *= scale
            if taken is None:
                if waits:
                    seconds.append((_lost(live, step, ticks), denominator * ticks, factor))
                live = advance(live, step)
            else:
                live, taken = _advance_with_time(live, taken, step, self._ticks)
            for number in endings:
                halts.append(
                    tuple.__new__(_Halt, (group, at, number, (live.pop(number), denominator, factor)))
                )
            done(each_step)
        if factor is not WHOLE:
            live, taken = _times(live, factor.numerator), taken and _times(taken, factor.numerator)
            denominator *= factor.denominator
        if _finishes_its_leg(group):
            clock, weight = _clock(group), sum(live.values())
            pushed.finishing[group.leg].add(weight, denominator)
            seconds.append((weight * clock, denominator, WHOLE))
            if taken is not None:
                later = int(clock * self._ticks)
                taken = {number: taken[number] + live[number] * later for number in live}
                pushed.finishing_seconds[group.leg].add(sum(taken.values()), denominator)
        return live, taken, denominator


def _divided(weights: _ByState, by: int) -> _ByState:
    return {number: weight // by for number, weight in weights.items()}


def _times(weights: _ByState, by: int) -> _ByState:
    return {number: weight * by for number, weight in weights.items()}


def _finishes_its_leg(group: Group) -> bool:
    return bool(group.exits) and next(iter(group.exits.values()))[0].leg != group.leg


def _clock(group: Group) -> Exact:
    return group.stretch.ruler.place(group.left_at).seconds


def _lost(live: _ByState, step: Step, ticks: int) -> int:
    """The mean time that is lost in a step, times its weight."""
    lost = 0
    for number, weight in live.items():
        denominator, _, _, seconds = step.rows[number]
        lost += weight * (seconds.numerator * (ticks // seconds.denominator) * (step.scale // denominator))
    return lost


def _advance_with_time(live: _ByState, taken: _ByState, step: Step, ticks: int) -> tuple[_ByState, _ByState]:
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
