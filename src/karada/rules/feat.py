"""What every feat declares. Front ends are built from this and hold no rule."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from karada.engine.schedule import End, Place, Schedule
from karada.rules.book import Ability, Chapter, RuleTable
from karada.rules.character import Character
from karada.rules.house import HouseRules
from karada.rules.plan import EXHAUSTED, Plan


class Size(NamedTuple):
    """The input that a question about chance searches, in whole multiples of `unit`."""

    input: str
    unit: Fraction = Fraction(1)


class Activity(ABC):
    """Anything that can be a leg of a route. `feat.<name>` is its catalogue key."""

    name: ClassVar[str]
    when_spent: ClassVar[End | None] = EXHAUSTED
    travels: ClassVar[bool] = False  # results have a distance and a time
    figures: ClassVar[tuple[str, ...]] = ()  # extra JSON keys, set in `Plan.figures`
    deals_damage: ClassVar[bool] = False
    can_succeed: ClassVar[bool] = True

    @abstractmethod
    def schedule(self, plan: Plan) -> Schedule:
        """The rules of the feat. May raise `Impossible`."""

    def plan(self, who: Character, house: HouseRules, modifier: int) -> Plan:
        plan = Plan(who, house, modifier)
        plan.figures.update(dict.fromkeys(self.figures))
        return plan.lay_out(self.schedule, self.when_spent)

    def left_after(self, place: Place) -> Self | None:
        """What remains for a character who stopped there, after beginning."""
        return self

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]  # every activity is a dataclass


class Feat(Activity):
    """Subclass this as a frozen dataclass of inputs, in any module of `karada.rules.feats`."""

    order: ClassVar[int] = 100  # among the feats, in lists and menus
    chapter: ClassVar[Chapter]
    example: ClassVar[dict[str, str]]  # values to start a form with, and to show in help
    skills: ClassVar[tuple[str, ...]] = ()
    size: ClassVar[Size | None] = None
    teamwork: ClassVar[bool] = False
    feels_load: ClassVar[bool] = True

    @classmethod
    def abilities(cls, plan: Plan) -> Iterable[Ability]:
        """This feat's lines on a character's card and chat palette. May raise `Impossible`."""
        return ()

    @classmethod
    def tables(cls) -> Iterable[RuleTable]:
        return ()
