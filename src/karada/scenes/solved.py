"""The exact odds of a feat or route, from its start or from a pause."""

from bisect import bisect_left
from fractions import Fraction
from typing import Any, NamedTuple

from karada.characters.character import Character
from karada.engine.actor import End
from karada.engine.outcomes import Outcome
from karada.engine.resuming import Start
from karada.engine.solution import EndedBy, Solution
from karada.engine.survey import Solver
from karada.engine.weights import Weights
from karada.lazy import cached_property
from karada.records import field, record
from karada.scenes.attempt import Attempt
from karada.scenes.live_attempt import LiveAttempt
from karada.scenes.rolled import Result
from karada.words.numbers import Exact

_FIGURES = (
    "outcomes",
    "fatigue",
    "damage",
    "down",
    "dying",
    "damage_dealt",
    "distance_m",
    "mean_time_s",
    "legs",
)


class LegOdds(NamedTuple):
    """The chances of ending on a leg and of finishing it, and when those who finish it do."""

    stops: Fraction
    arrives: Fraction
    mean_arrival_s: Fraction | None


@record()
class Odds:
    """Each figure is worked out when it is first read. No mapping has a zero entry.

    From a pause, at which it stood as `so_far`, costs, distances and times are those still to come.
    """

    attempt: Attempt
    _solution: Solution = field(compare=False)
    so_far: Result | None = None
    _seconds_gone: Exact = 0  # of those that the solution counts

    @property
    def character(self) -> Character:
        return self.attempt.who

    @property
    def figures(self) -> dict[str, Exact | str | None]:
        return dict(self.attempt.plans[-1].figures)

    @cached_property
    def bits(self) -> int:
        """About how long its fractions are, to book the work of combining them."""
        return self._solution.bits

    @cached_property
    def success(self) -> Fraction:
        """The chance of getting through, as a setback does too."""
        return self._solution.finishing(-1) + self._solution.ending_in(Outcome.SETBACK)

    @cached_property
    def outcomes(self) -> dict[str, Fraction]:
        ends = self._solution.finals.gathered(
            lambda state: state.then.outcome if isinstance(state.then, End) else Outcome.SUCCESS
        )
        return dict(sorted(ends.chances().items(), key=lambda item: (item[0] != Outcome.SUCCESS, item[0])))

    @cached_property
    def fatigue(self) -> dict[int, Fraction]:
        before = self.attempt.plans[0].state.fatigue + (
            self.so_far.fatigue + self.so_far.fatigue_meanwhile if self.so_far else 0
        )
        return _in_order(self._solution.finals.gathered(lambda state: state.fatigue - before).chances())

    @cached_property
    def damage(self) -> dict[int, Fraction]:
        return _in_order(self._damage.chances())

    @cached_property
    def _damage(self) -> Weights[int]:
        before = self.character.damage + (
            self.so_far.damage + self.so_far.damage_meanwhile if self.so_far else 0
        )
        return self._solution.damage().gathered(lambda damage: damage - before)

    @cached_property
    def down(self) -> Fraction:
        """The chance of ending with no hit points."""
        return self._taking(self.attempt.plans[0].hit_points.left)

    @cached_property
    def dying(self) -> Fraction:
        """The chance of ending where death rolls begin."""
        return self._taking(self.attempt.plans[0].dying_after)

    def _taking(self, points: int) -> Fraction:
        taken = self.so_far.damage + self.so_far.damage_meanwhile if self.so_far else 0
        ways = sum(weight for damage, weight in self._damage.by_key.items() if taken + damage >= points)
        return Fraction(ways, self._damage.denominator)

    @cached_property
    def damage_dealt(self) -> dict[int, Fraction]:
        """A miss deals 0."""
        return _in_order(self._solution.dealt().chances())

    @cached_property
    def distance_m(self) -> dict[Fraction, Fraction]:
        """How far the character gets."""
        before = sum(lap.metres for lap in self.so_far.laps) if self.so_far else 0
        return {Fraction(metres - before): p for metres, p in sorted(self._solution.distances().items())}

    @cached_property
    def mean_time_s(self) -> Fraction | None:
        """Over every outcome. None if a ladder with no speed is climbed."""
        if all(course.has_a_time for course in self.attempt.courses[self._leg :]):
            return self._solution.mean_seconds() - self._seconds_gone
        return None

    @cached_property
    def legs(self) -> list[LegOdds]:
        legs = [LegOdds(Fraction(0), Fraction(1), None)] * self._leg
        begins, timed = Fraction(1), True
        for leg, when in enumerate(self._solution.mean_arrivals()[self._leg :], self._leg):
            arrives = self._solution.finishing(leg)
            timed = timed and self.attempt.courses[leg].has_a_time
            arrival = when - self._seconds_gone if timed and when is not None else None
            legs.append(LegOdds(begins - arrives, arrives, arrival))
            begins = arrives
        return legs

    @property
    def _leg(self) -> int:
        return len(self.so_far.laps) - 1 if self.so_far else 0

    def lasts(self, metres: Exact) -> Fraction:
        """The chance that nothing rolled or paid short of `metres` ends it."""
        short = bisect_left(self._ended_by, metres, key=lambda ended: ended.metres)
        return 1 - self._ended_by[short - 1].chance if short else Fraction(1)

    @cached_property
    def _ended_by(self) -> list[EndedBy]:
        return self._solution.ended_by()

    def __getstate__(self) -> dict[str, Any]:
        """Its figures, and not the means of working them out."""
        names = ("attempt", "so_far", "_seconds_gone", "success", "bits", "_ended_by", *_FIGURES)
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<Odds {', '.join(f'{name} {float(chance):.4g}' for name, chance in self.outcomes.items())}>"


def _in_order(chances: dict[int, Fraction]) -> dict[int, Fraction]:
    return dict(sorted(chances.items()))


def solve(attempt: Attempt, solver: Solver) -> Odds:
    first = attempt.plans[0]
    return Odds(attempt, Solution(attempt.courses, first.body, Start(attempt.state), solver))


def solution_of_the_rest(live: LiveAttempt, solver: Solver) -> Solution:
    """From the roll that is waiting."""
    roller = live.roller
    trail = roller.trail and roller.trail.waiting(-roller.seconds_replayed)
    return Solution(live.attempt.courses, roller.body, roller.start, solver, trail)


def solve_the_rest(live: LiveAttempt, solver: Solver) -> Odds:
    gone = live.roller.place.seconds + live.roller.seconds_replayed
    return Odds(live.attempt, solution_of_the_rest(live, solver), live.result(), gone)
