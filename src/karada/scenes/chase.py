"""Runners on one clock: who runs what."""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from typing import cast

from karada.characters.character import Character
from karada.feats import PACE, Activity, Leg, Route, Run
from karada.inputs.declare import Input, flag, given_inputs, inputs_of, optional, required
from karada.inputs.kinds import LENGTH
from karada.lazy import cached_property
from karada.records import record
from karada.scenes.attempt import Attempt, Caching, Subject, Terms
from karada.words.errors import KaradaError
from karada.words.numbers import Exact, simplest
from karada.words.phrase import Phrase

MOST_PURSUERS = MOST_QUARRIES = 20
_WITH_OTHERS = ("helped_by", "belayed_by", "carrying")


@record()
class Chase:
    """The quarry starts `lead` ahead, and is safe after `distance`, or at the end of `legs`.

    An input that a run has too, such as `fly`, holds for each run that does not give its own.
    """

    distance: Input[Fraction | None] = Input(LENGTH, None, positional=True, key="chase_distance")
    lead: Input[Fraction] = required(LENGTH)
    fly: Input[bool] = flag()
    legs: Route | Iterable[Leg | Activity] | None = None  # kept as a Route
    pace: Input[str | None] = optional(PACE)

    def __post_init__(self) -> None:
        distance = inputs_of(Chase)["distance"]
        if self.legs is None:
            if self.distance is None:
                raise distance.error("chase.needs_course")
            return
        if self.distance is not None:
            raise distance.error("chase.distance_and_legs")
        route = vars(self)["legs"] = self.legs if isinstance(self.legs, Route) else Route(self.legs)
        if route.within:
            raise KaradaError("chase.no_deadline").about("legs")
        if not isinstance(route.legs[0].activity, Run):
            raise KaradaError("chase.starts_with_a_run").about("legs", Phrase("place.leg", number=1))
        for number, leg in enumerate(route.legs, 1):
            for field, value in given_inputs(leg.activity):
                if field.name in _WITH_OTHERS and value:
                    raise KaradaError("chase.no_helping", what=field.label).about(
                        "legs", Phrase("place.leg", number=number)
                    )

    @property
    def route(self) -> Route | None:
        return cast("Route | None", self.legs)

    @property
    def course(self) -> Subject:
        """What the quarry has to get through."""
        shared = {field.name: value for field, value in given_inputs(self) if field.name in inputs_of(Run)}
        if self.route is None:
            return Run(**shared)

        def with_shared(run: Run) -> Run:
            return run.but(**shared | {field.name: value for field, value in given_inputs(run)})

        return Route(
            leg._replace(activity=with_shared(leg.activity)) if isinstance(leg.activity, Run) else leg
            for leg in self.route.legs
        )


def check_runners(quarries: int, pursuers: int) -> None:
    if not 1 <= quarries <= MOST_QUARRIES:
        raise KaradaError("chase.quarry_count", most=MOST_QUARRIES).about("quarry")
    if not 1 <= pursuers <= MOST_PURSUERS:
        raise KaradaError("chase.pursuer_count", most=MOST_PURSUERS).about("pursuer")


@record()
class Pursuit(Caching):
    """A chase with its runners. The first so many are the `quarries`, who start side by side."""

    chase: Chase
    runners: tuple[Character, ...]
    terms: Terms
    quarries: int = 1

    def __post_init__(self) -> None:
        check_runners(self.quarries, len(self.runners) - self.quarries)

    def flees(self, place: int) -> bool:
        return place < self.quarries

    @property
    def is_a_party(self) -> bool:
        return self.quarries > 1

    @cached_property
    def head_start(self) -> Run:
        return Run(self.chase.lead)

    @cached_property
    def lead(self) -> Exact:
        return simplest(self.head_start.distance)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """A pursuer's first leg is longer by the lead, and its length decides for everyone how it is run."""
        ahead = self.chase.course
        first, *later = Attempt(ahead, self.runners[0], self.terms).legs
        longer = copy(first.activity)
        whole = vars(longer)["distance"] = (
            vars(longer)["distance"] + self.lead
        )  # it may pass an input's limit
        behind = Route([first._replace(activity=longer), *later]) if self.chase.route else longer
        attempts = [
            Attempt(ahead if self.flees(n) else behind, who, self.terms, whole)
            for n, who in enumerate(self.runners)
        ]
        for number, course in enumerate(attempts[0].courses, 1):
            if not course.has_a_time:
                raise KaradaError("chase.needs_speed").about("legs", Phrase("place.leg", number=number))
        return attempts
