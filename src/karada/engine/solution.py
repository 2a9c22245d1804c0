"""Exact odds: the figures that are read off the pushed weights."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from karada.engine.actor import Body, Carried, End, State
from karada.engine.budget import Budget
from karada.engine.course import Course
from karada.engine.dice import ways_to_roll
from karada.engine.outcomes import Outcome
from karada.engine.pushing import Pushed
from karada.engine.resuming import Start
from karada.engine.survey import Group, Solver
from karada.engine.trail import Trail
from karada.engine.walker import Path
from karada.engine.weights import WHOLE, Part, Tally, Weights
from karada.lazy import cached_property
from karada.words.numbers import Exact, ratio

if TYPE_CHECKING:
    from karada.engine.forks import Fork


class EndedBy(NamedTuple):
    """The chance of having ended by a place, which is multiplied out only if it is read."""

    metres: Exact
    earlier: Fraction
    latest: Part

    @property
    def chance(self) -> Fraction:
        return self.earlier + Tally.of([self.latest]).value


class Solution:
    """Surveyed, and so refused if too large, when it is made. Solved when a figure is first read.

    Times count from the start of the leg that `start` is on, less what was lost on it before `start`.
    """

    def __init__(
        self,
        courses: Sequence[Course],
        body: Body,
        start: Start,
        solver: Solver,
        trail: Trail | None = None,
    ) -> None:
        self._courses = courses
        self._survey = solver.survey(courses, body, start, timed=trail is not None)
        self._trail = trail
        self._budget = solver.budget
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
        parts: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        before = self.finals.gathered(
            lambda state: State(0, state.damage, 0, _untimed(state), then=state.then)
        )
        for state, weight in before.by_key.items():
            for to, ways, out_of, _ in self.landing(state):
                parts[out_of][state.damage + to.damage] += weight * ways
        return self._out_of_all([(by_damage, out_of) for out_of, by_damage in parts.items()])

    def landing(self, state: State) -> list[Path]:
        """Each way that it can add to the damage of a final state, and change what that carries."""
        if isinstance(state.then, End) and state.then.landing:
            return self._survey.chain.landing(state.then.landing, _untimed(state))
        return [(State(carried=state.carried), 1, 1, 0)]

    def endings(self) -> Weights[tuple[int, State]]:
        """As `finals`, each with the leg that it is on, and with the whole of its time counted."""
        chain, ended = self._survey.chain, defaultdict(list)
        for group, at, number, chance in self._pushed.halts:
            state = chain.state(number)
            if state.carried.time_left is not None:
                seconds = group.stretch.further(at, chain.ends[number].further).seconds
                state = state._replace(carried=state.carried.after(seconds))
            ended[group.leg, state].append(chance)
        tallies = zip(ended, map(Tally.of, ended.values()), strict=True)
        parts = [({key: tally.total}, tally.denominator) for key, tally in tallies]
        for group, weights in self._pushed.arrived:
            by_key = {(group.leg - 1, chain.state(number)): ways for number, ways in weights.by_key.items()}
            parts.append((by_key, weights.denominator))
        return Weights.of(parts)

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

    def ending_in(self, outcome: Outcome) -> Fraction:
        ends = {number for number, end in self._survey.chain.ends.items() if end.outcome is outcome}
        return Tally.of(chance for _, _, number, chance in self._pushed.halts if number in ends).value

    def distances(self) -> dict[Exact, Fraction]:
        """The chance of getting just so far along the route."""
        Budget().charge(self._survey.places)
        places: dict[Exact, list[Part]] = defaultdict(list)
        for group, at, number, chance in self._pushed.halts:
            places[self._metres(group, at) + self._survey.chain.ends[number].further].append(chance)
        for _, weights in self._pushed.arrived:
            places[self._leg_starts[-1]].append((sum(weights.by_key.values()), weights.denominator, WHOLE))
        return {metres: Tally.of(parts).value for metres, parts in places.items()}

    def ended_by(self) -> list[EndedBy]:
        """For each place at which the route can end, in order."""
        if not any(step.endings for group in self._survey.groups for _, step in group.stages):
            return []
        places = [(self._metres(group, at), chance) for group, at, _, chance in self._pushed.halts]
        places.sort(key=itemgetter(0))
        found: list[EndedBy] = []
        for factor, alike in groupby(places, lambda place: place[1][2]):
            earlier, since = found[-1].chance if found else Fraction(0), Tally()
            for metres, (weight, denominator, _) in alike:
                since.add(weight, denominator)
                found.append(EndedBy(metres, earlier, (since.total, since.denominator, factor)))
        return found

    def _metres(self, group: Group, at: int) -> Exact:
        further = ratio(at, group.stretch.ruler.ticks) if group.speed else 0
        return self._leg_starts[group.leg] + group.place.metres + further

    def mean_seconds(self) -> Fraction:
        total, ends = Tally.of(self._pushed.seconds), self._survey.chain.ends
        for group, its_halts in groupby(self._pushed.halts, itemgetter(0)):
            ruler, halts = group.stretch.ruler, list(its_halts)
            chance = Tally.of(chance for _, _, _, chance in halts)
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
        pushed = Pushed(self._survey, len(self._courses), self._budget, timed=True)
        return [
            when.value / (chance.value * pushed.ticks) if chance.total else None
            for when, chance in zip(pushed.finishing_ticks, pushed.finishing, strict=True)
        ]

    def forks(self) -> "list[Fork]":
        """Every trail that can be left, from the start of the one that it was made with."""
        from karada.engine.forks import after, forks_of  # only a chase should wait for this to load

        assert self._trail is not None
        return after(self._trail, forks_of(self._survey, self._budget))

    @cached_property
    def _pushed(self) -> Pushed:
        return Pushed(self._survey, len(self._courses), self._budget, timed=False)


def _untimed(state: State) -> Carried:
    return state.carried._replace(time_left=None, leg_time_left=None)
