"""One character or team set to one feat or route: what rolling it and solving it have in common."""

from functools import lru_cache
from typing import Any

from karada.books.book import Book
from karada.books.house import STANDARD, HouseRules
from karada.books.joining import Position, positions
from karada.books.plan import Plan
from karada.books.scope import Scope
from karada.books.shelf import BOOK, BOOKS, USUAL_BOOK
from karada.books.terms import ST
from karada.books.typed_units import units_for
from karada.characters.character import Character
from karada.characters.team import Team
from karada.engine.actor import Carried, State
from karada.engine.course import Course
from karada.feats import Activity, Leg, Route
from karada.inputs.kinds import MODIFIER
from karada.lazy import cached_property
from karada.records import record
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.numbers import Exact, simplest
from karada.words.phrase import Phrase

Subject = Activity | Route
MOST_MEMBERS = 500


def check_size(members: int) -> None:
    if not members:
        raise KaradaError("party.nobody").about("who")
    if members > MOST_MEMBERS:
        raise KaradaError("party.too_many", most=MOST_MEMBERS)


def legs_of(subject: Subject) -> tuple[Leg, ...]:
    return subject.legs if isinstance(subject, Route) else (Leg(subject),)


class Terms(NamedTuple):
    """What holds for everyone in a scene."""

    rules: HouseRules = STANDARD
    modifier: int = 0
    book_name: str = USUAL_BOOK
    luck: bool = False  # whether those who have it spend it unasked

    @classmethod
    def read(
        cls, rules: HouseRules | None, modifier: int, book: str | None = None, luck: bool = False
    ) -> "Terms":
        if rules and not isinstance(rules, HouseRules):
            raise TypeError("rules must be a HouseRules")
        return cls(rules or STANDARD, MODIFIER.read(modifier), BOOK.read(book) or USUAL_BOOK, bool(luck))

    @property
    def book(self) -> Book:
        return BOOKS[self.book_name]

    def strength(self, who: Character) -> int:
        return self.scope(who).whole(ST)

    def scope(self, who: Character) -> Scope:
        return Scope(self.book, who, self.rules)


class Caching:
    """For a record that caches what it works out. A copy or a pickle leaves that behind."""

    def __getstate__(self) -> dict[str, Any]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}


@record()
class Attempt(Caching):
    """A feat is a route of one leg. In a chase, the length `first_leg_as` decides how that is run."""

    subject: Subject
    who: Character
    terms: Terms
    first_leg_as: Exact | None = None
    # Within a scene:
    luck_used: int = 0
    scene_deadline: Exact | None = None  # up to which its time has to be told apart
    as_passenger: bool = False
    loads_from: int = 0  # a change at a pause has overridden the loads that earlier legs set

    @property
    def is_route(self) -> bool:
        return isinstance(self.subject, Route)

    @property
    def can_succeed(self) -> bool:
        return isinstance(self.subject, Route) or self.subject.can_succeed

    @property
    def is_team(self) -> bool:
        return isinstance(self.who, Team)

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        return legs_of(self.subject)

    @property
    def units(self) -> Measures:
        return units_for(self.terms.book, (leg.activity for leg in self.legs))

    @cached_property
    def plans(self) -> list[Plan]:
        return [self.plan_of_leg(number) for number in range(len(self.legs))]

    @property
    def state(self) -> State:
        """At its start."""
        state = self.plans[0].state
        return state._replace(carried=Carried(luck_used=self.luck_used)) if self.luck_used else state

    @property
    def courses(self) -> list[Course]:
        return [plan.course for plan in self.plans]

    def plan_of_leg(self, number: int) -> Plan:
        activity, modifier, luck, load = self.legs[number]
        if self.is_team and load is not None:
            raise KaradaError("team.load_in_leg").about("load")
        if self.is_team and not activity.teamwork:
            raise KaradaError("team.not_for_feat").about("together")
        terms = self.terms if modifier is None else self.terms._replace(modifier=modifier)
        position = self._positions[number]
        if load is not None:
            position = position._replace(sets_load=True)
        who = self.who if position.load is None else self.who.but(load=position.load)
        return _plan(activity, who, terms._replace(luck=True) if luck else terms, position)

    @cached_property
    def _positions(self) -> list[Position]:
        feats = [leg.activity for leg in self.legs]
        lead = self.first_leg_as - vars(feats[0])["distance"] if self.first_leg_as else 0
        loads = {
            n: leg.load for n, leg in enumerate(self.legs) if leg.load is not None and n >= self.loads_from
        }
        found = positions(feats, self.is_route, lead, loads)
        own = self.subject.within if isinstance(self.subject, Route) else None
        if allowed := own or self.scene_deadline:
            found = [each._replace(time_allowed=simplest(allowed)) for each in found]
            found[-1] = found[-1]._replace(must_be_in_time=bool(own))
        return [each._replace(may_collapse=False) for each in found] if self.as_passenger else found


@lru_cache(maxsize=128)  # a feat in play is planned again each time that it is read back
def _plan(activity: Activity, who: Character, terms: Terms, position: Position) -> Plan:
    if type(activity) not in terms.book.feats:
        raise KaradaError("book.lacks_feat", feat=Phrase(f"feat.{activity.name}")).about("book")
    plan = Plan(terms.book, who, terms.rules, terms.modifier)
    plan.position, plan.spends_luck = position, terms.luck
    plan.lay_out(activity)
    return plan
