"""A cast and its steps. A feat, a party's question, a team's lift, a rescue and a chase are all scenes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from karada.books.typed_units import units_for
from karada.characters.character import Character
from karada.engine.actor import Body
from karada.engine.dice import Dice
from karada.engine.outcomes import Outcome
from karada.feats import Activity, Rescue
from karada.feats.kinds import THEM, others_in
from karada.lazy import cached_property
from karada.records import record
from karada.scenes.attempt import Caching, Subject, Terms, check_size, legs_of
from karada.scenes.skill_names import require_known_skills
from karada.scenes.standing import Standing, time_after, time_of
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.names import Word
from karada.words.numbers import Exact

if TYPE_CHECKING:
    from karada.scenes.chase import Pursuit

Places = tuple[int, ...]  # in the cast: one character, or the members of a team


HELPING, PASSENGER = ("helped_by", "belayed_by"), "carrying"  # the inputs that name others in the cast


class Crowd(Word):
    """Players who are not named."""

    ALL = "all"
    OTHERS = "others"
    ANYONE = "anyone"
    TOGETHER = "together"


class Way(NamedTuple):
    """One way of getting through a step. With no `players`, it is a plain "else"."""

    subject: Subject
    players: Crowd | tuple[Places, ...] | None = None
    after: Outcome | None = None  # it is only for those whose last try ended so


class Step(NamedTuple):
    """Each player must get through, unless the first who does so does it `for_all`."""

    ways: tuple[Way, ...]
    for_all: bool = False

    @property
    def is_all_or_none(self) -> bool:
        """Whether nobody is left a way of their own when the tries for all fail."""
        return self.for_all and not any(way.players is Crowd.ALL for way in self.ways)


@record()
class Scene(Caching):
    """A `pursuit` adds a verdict, which compares where the players are at each moment."""

    cast: tuple[Character, ...]
    steps: tuple[Step, ...]
    terms: Terms
    pursuit: "Pursuit | None" = None
    within: Exact | None = None
    title: str | None = None  # "" for a written scene with no name. A question about one way has none
    label: str = ""  # the name under which such a question was saved
    extras: int = 0  # so many at the end of the cast take part only where they are named

    def __post_init__(self) -> None:
        check_size(len(self.cast))
        require_known_skills((way.subject for step in self.steps for way in step.ways), self.cast)

    @classmethod
    def of(
        cls,
        subject: Subject,
        cast: Sequence[Character],
        terms: Terms,
        together: bool = False,
        anyone: bool = False,
        playing: int | None = None,
    ) -> Self:
        """Everyone, or the first so many `playing`, at one feat or route. One rescuer does for all."""
        places = tuple(range(len(cast)))[:playing]
        players = (places,) if together else tuple((place,) for place in places)
        return cls(
            tuple(cast), (Step((Way(subject, players),), anyone or isinstance(subject, Rescue)),), terms
        )

    @classmethod
    def of_chase(cls, pursuit: "Pursuit") -> Self:
        plain = cls.of(pursuit.chase.course, pursuit.runners, pursuit.terms)
        return cls(plain.cast, plain.steps, plain.terms, pursuit)

    @property
    def is_written(self) -> bool:
        """If not, its answer is that of each player's own try."""
        return self.title is not None

    @property
    def has_passengers(self) -> bool:
        return bool(self.named_in(self.first_way.subject, PASSENGER))

    @cached_property
    def everyone(self) -> Places:
        return tuple(range(len(self.cast)))

    @property
    def crowd(self) -> Places:
        """Whom a step is for if it names nobody."""
        return self.everyone[: len(self.cast) - self.extras]

    @property
    def first_way(self) -> Way:
        return self.steps[0].ways[0]

    @property
    def name(self) -> str:
        """That of the command which asks for it."""
        if self.is_written:
            return "play"
        return "chase" if self.pursuit else getattr(self.first_way.subject, "name", "route")

    @property
    def _feats(self) -> list[Activity]:
        return [leg.activity for step in self.steps for way in step.ways for leg in legs_of(way.subject)]

    @cached_property
    def units(self) -> Measures:
        return units_for(self.terms.book, self._feats)

    @cached_property
    def others(self) -> frozenset[int]:
        """The ids of the campaign's members who are its opponents and victims."""
        return frozenset(other.member for feat in self._feats for _, other in others_in(feat)) - {0}

    @cached_property
    def parts(self) -> tuple[Places, ...]:
        """The groups that nobody else's dice can affect, so that each can be paused and resumed alone."""
        players = self.first_way.players
        is_shared = self.pursuit or self.is_written or self.steps[0].for_all
        if (
            is_shared
            or not isinstance(players, tuple)
            or self.named_in(self.first_way.subject, *HELPING, PASSENGER)
        ):
            return (self.everyone,)
        return players

    def part_of(self, place: int) -> Places:
        return self._parts_by_place[place]

    @cached_property
    def _parts_by_place(self) -> dict[int, Places]:
        return {place: part for part in self.parts for place in part}

    def place_of(self, name: str) -> int:
        for place, who in enumerate(self.cast):
            if who.name == name:
                return place
        raise KaradaError("scene.not_in_cast", name=name)

    def roller_of(self, roll: Dice, players: Places) -> int:
        name = getattr(roll, "by", "")
        return next(
            (place for place in (*players, *self.everyone) if name and self.cast[place].name == name),
            players[0],
        )

    def named_in(self, subject: Subject, *inputs: str) -> Places:
        """Those of the cast whom these inputs name. A victim need not be one of them."""
        named = (
            other.name
            for leg in legs_of(subject)
            for field, other in others_in(leg.activity)
            if field.name in inputs and other != THEM
            if field.name != "victim" or any(who.name == other.name for who in self.cast)
        )
        return tuple(dict.fromkeys(map(self.place_of, named)))

    def is_followed_by_others(self, step: int) -> bool:
        return step + 1 < len(self.steps) and self.steps[step + 1].ways[0].players is Crowd.OTHERS

    @cached_property
    def bodies(self) -> list[Body]:
        """By place, and then one for the party, which has nothing to lose."""
        return [*(self.terms.scope(who).body for who in self.cast), Body(0, 1)]

    @cached_property
    def at_the_start(self) -> tuple[Standing, ...]:
        pairs = zip(self.cast, self.bodies, strict=False)
        each = (
            Standing(min(who.fatigue, body.fp), who.damage, drowned=bool(who.status)) for who, body in pairs
        )
        return *each, Standing()

    @cached_property
    def latest(self) -> Exact:
        """Clocks past the deadline are all this."""
        return time_of(self.within + 1) if self.within else 0

    def character(self, place: int, now: Standing) -> Character:
        who, first = self.cast[place], self.at_the_start[place]
        if now[:3] == first[:3] and now.drowned == first.drowned:
            return who
        burden = dict(zip(("load", "encumbrance"), now.burden or (), strict=False))
        return who.but(
            fatigue=now.fatigue, damage=now.damage, status="drowned" if now.drowned else None, **burden
        )

    def outcome(self, place: int, last: Standing, began: Exact = 0) -> Outcome:
        """At the end. The last step `began` so long after the start."""
        if last.out:
            return last.out
        if self.at_the_start[place].damage < self.bodies[place].hp <= last.damage:
            return Outcome.COLLAPSED
        return (
            Outcome.LATE
            if self.within and time_after(began, last.clock, self.latest) > self.within
            else Outcome.SUCCESS
        )
