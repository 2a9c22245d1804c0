"""The exact odds of a feat or route."""

from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from karada.engine.finals import Finals
from karada.engine.schedule import SUCCESS, Place
from karada.engine.solution import Halt, Solution, weighted_sum
from karada.engine.summing import summed
from karada.engine.survey import Surveyor
from karada.rules.character import body_of
from karada.scenes.attempt import Attempt
from karada.words.numbers import Exact


class LegOdds(NamedTuple):
    """The chances of ending on a leg and of finishing it, and when those who finish it do."""

    stops: Fraction
    arrives: Fraction
    mean_arrival_s: Fraction | None


class Odds:
    """Each figure is worked out when it is first read. No mapping has a zero entry."""

    def __init__(self, attempt: Attempt, surveyor: Surveyor | None = None) -> None:
        """With a `surveyor`, the work for every figure is booked on its budget now."""
        self._attempt = attempt
        self._schedules = [plan.schedule for plan in attempt.plans]
        self._body = body_of(attempt.who)
        self._summed = None
        if not surveyor and len(self._schedules) == 1:
            self._summed = summed(self._schedules[0], self._body)
        if not self._summed:
            self._solution = Solution(self._schedules, self._body, surveyor or Surveyor())
        self.character = attempt.who
        self.figures: dict[str, Exact | str | None] = attempt.plans[-1].figures

    @cached_property
    def _solution(self) -> Solution:
        return Solution(self._schedules, self._body, Surveyor())

    @property
    def _finals(self) -> Finals:
        return self._summed or self._solution.finals

    @cached_property
    def success(self) -> Fraction:
        return self.outcomes.get(SUCCESS, Fraction(0)) if self._summed else self._solution.arrival(-1)

    @cached_property
    def outcomes(self) -> dict[str, Fraction]:
        chances = self._finals.chances(lambda state: state.end.outcome if state.end else SUCCESS)
        return dict(sorted(chances.items(), key=lambda item: (item[0] != SUCCESS, item[0])))

    @cached_property
    def fatigue(self) -> dict[int, Fraction]:
        before = self.character.fatigue
        return dict(sorted(self._finals.chances(lambda state: state.fatigue - before).items()))

    @cached_property
    def damage(self) -> dict[int, Fraction]:
        before = self.character.damage
        return self._finals.damage_chances(
            lambda state: (state.damage - before, state.end and state.end.fall)
        )

    @cached_property
    def damage_dealt(self) -> dict[int, Fraction]:
        """A miss deals 0."""
        return self._finals.damage_chances(lambda state: (0, state.dealt))

    @cached_property
    def distance_m(self) -> dict[Fraction, Fraction]:
        """How far the character gets."""
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for _, alike in groupby(
            self._solution.halts, lambda halt: (halt.leg, halt.at, halt.denominator, halt.further)
        ):
            halts = list(alike)
            chance = Fraction(sum(halt.weight for halt in halts), halts[0].denominator)
            chances[Fraction(self._place(halts[0]).metres)] += chance
        if self.success:
            chances[Fraction(self._starts[-1].metres)] += self.success
        return dict(sorted(chances.items()))

    @cached_property
    def mean_time_s(self) -> Fraction | None:
        """Over every outcome. None if a ladder with no speed is climbed."""
        finish = self._starts[-1].seconds
        if finish is None:
            return None
        ended = weighted_sum((halt, self._place(halt).seconds or 0) for halt in self._solution.halts)
        return ended + self.success * finish + self._solution.delays.overall

    @cached_property
    def legs(self) -> list[LegOdds]:
        legs, begins = [], Fraction(1)
        for leg, (finish, delay) in enumerate(
            zip(self._starts[1:], self._solution.delays.on_arrival, strict=True)
        ):
            arrives = self._solution.arrival(leg)
            when = finish.seconds + delay if arrives and finish.seconds is not None else None
            legs.append(LegOdds(begins - arrives, arrives, when))
            begins = arrives
        return legs

    def _lasts(self, metres: Exact) -> Fraction:
        """For a single feat, the chance that nothing rolled or paid short of `metres` ends it."""
        halts, place = self._solution.halts, self._schedules[0].place
        short = bisect_left(halts, metres, key=lambda halt: place(halt.at).metres)
        return Fraction(halts[short - 1].alive, halts[short - 1].denominator) if short else Fraction(1)

    @cached_property
    def _starts(self) -> list[Place]:
        """Where each leg begins, and then where the last one ends."""
        starts = [Place(0, 0)]
        for schedule in self._schedules:
            starts.append(_add(starts[-1], schedule.place(schedule.length)))
        return starts

    def _place(self, halt: Halt) -> Place:
        within = self._schedules[halt.leg].place(halt.at + halt.further)
        return _add(self._starts[halt.leg], within) if halt.leg else within

    def __repr__(self) -> str:
        return f"<Odds {', '.join(f'{name} {float(chance):.4g}' for name, chance in self.outcomes.items())}>"


def _add(start: Place, further: Place) -> Place:
    seconds = None if start.seconds is None or further.seconds is None else start.seconds + further.seconds
    return Place(start.metres + further.metres, seconds)
