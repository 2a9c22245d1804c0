"""Several legs in order, with fatigue and damage carried along."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from karada.engine.schedule import Actor, Place, Schedule, beat
from karada.inputs.declare import Input, required
from karada.inputs.kinds import TIME
from karada.rules.book import Chapter
from karada.rules.character import SECONDS_TO_REST_A_POINT
from karada.rules.feat import Activity
from karada.rules.plan import Plan
from karada.words.errors import KaradaError

MOST_LEGS = 100

RULES = Chapter("feat.route")
RULES.ruling("rule.route.legs")


def _recover(rester: Actor, points: int) -> None:
    rester.recover(points)


@dataclass(frozen=True)
class Rest(Activity):
    time: Input[Fraction] = required(TIME, positional=True)

    name = "rest"
    when_spent = None

    @property
    def points(self) -> int:
        return self.time // SECONDS_TO_REST_A_POINT

    def schedule(self, plan: Plan) -> Schedule:
        return Schedule(
            lambda: [(self.time, beat(_recover, self.points))], self.time, lambda at: Place(0, at)
        )


class Leg(NamedTuple):
    """A feat or a rest. Its own modifier replaces the route's."""

    activity: Activity
    modifier: int | None = None


class Route:
    """The first leg that does not succeed ends the route."""

    def __init__(self, legs: Iterable[Leg | Activity]) -> None:
        self.legs = tuple(leg if isinstance(leg, Leg) else Leg(leg) for leg in legs)
        if not 1 <= len(self.legs) <= MOST_LEGS:
            raise KaradaError("route.leg_count", most=MOST_LEGS).about("legs")
        if not all(isinstance(leg.activity, Activity) for leg in self.legs):
            raise TypeError("each leg must be a feat, a Rest or a Leg")
        if not all(leg.activity.can_succeed for leg in self.legs):
            raise KaradaError("route.fall_leg").about("legs")
