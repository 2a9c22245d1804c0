"""Runners on one clock: who runs what."""

from fractions import Fraction
from functools import cached_property

from karada.characters.character import Character
from karada.feats import Run
from karada.inputs.declare import Input, flag, required
from karada.inputs.kinds import LENGTH
from karada.records import record
from karada.scenes.attempt import Attempt, Caching, Terms


@record()
class Chase:
    """The quarry starts `lead` ahead, and is safe after `distance`."""

    distance: Input[Fraction] = required(LENGTH, positional=True, key="chase_distance")
    lead: Input[Fraction] = required(LENGTH)
    fly: Input[bool] = flag()


@record()
class Pursuit(Caching):
    """A chase with its runners, the quarry first."""

    chase: Chase
    runners: tuple[Character, ...]
    terms: Terms

    @cached_property
    def attempts(self) -> list[Attempt]:
        """A pursuer's run is longer by the lead, and its length decides for everyone how it is run."""
        ahead, behind = Run(self.chase.distance, self.chase.fly), Run(self.chase.distance, self.chase.fly)
        whole = vars(behind)["distance"] = (
            self.chase.distance + self.chase.lead
        )  # it may pass an input's limit
        return [Attempt(behind if n else ahead, who, self.terms, whole) for n, who in enumerate(self.runners)]
