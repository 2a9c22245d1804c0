"""A scene as it is written: its players are named, and have no places in a cast until it is bound to one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from karada.books.book import Book
from karada.books.typed_units import leg_in_units_of
from karada.characters.character import Character
from karada.engine.outcomes import Outcome
from karada.feats import Leg, Route
from karada.feats.kinds import THEM, Other, is_faced, others_in
from karada.scenes.attempt import Terms
from karada.scenes.phases import phases_of
from karada.scenes.scene import PASSENGER, Crowd, Scene, Step, Way
from karada.scenes.skill_names import require_known_skills
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

Names = tuple[Other, ...]  # one character, or the members of a team
Players = Crowd | tuple[Names, ...] | None  # None is a plain "else"
_WEIGHTLESS = ("haul.needs_weight", "help.needs_weight")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Whatever is refused is that line's mistake."""
    try:
        yield
    except KaradaError as error:
        raise error.about("script", Phrase("place.line", line=number)) from None


def _require_two_sides(players: Sequence[Other], leg: Leg) -> None:
    for field, other in others_in(leg.activity):
        if (is_faced(field) or field.name == PASSENGER) and any(each.name == other.name for each in players):
            raise field.error("other.oneself", name=other.name)


class WrittenWay(NamedTuple):
    route: Route
    players: Players
    after: Outcome | None
    lines: tuple[int, ...]  # each leg's

    @property
    def named_players(self) -> list[Other]:
        return [each for team in self.players for each in team] if isinstance(self.players, tuple) else []

    def numbered_legs(self) -> Iterator[tuple[int, Leg]]:
        return zip(self.lines, self.route.legs, strict=True)

    def with_legs(self, change: Callable[[Leg], Leg]) -> "WrittenWay":
        legs = []
        for number, leg in self.numbered_legs():
            with on_line(number):
                legs.append(change(leg))
        return self._replace(route=self.route.with_legs(legs))


class WrittenStep(NamedTuple):
    ways: tuple[WrittenWay, ...]
    for_all: bool = False


class Script(NamedTuple):
    """`comments` are by line, and with `within_line` let the text be written again as it was laid out."""

    steps: tuple[WrittenStep, ...]
    within: Fraction | None = None
    within_line: int = 0
    comments: tuple[tuple[int, str], ...] = ()

    @property
    def ways(self) -> list[WrittenWay]:
        return [way for step in self.steps for way in step.ways]

    def with_ways(self, change: Callable[[WrittenWay], WrittenWay]) -> "Script":
        return self._replace(
            steps=tuple(step._replace(ways=tuple(map(change, step.ways))) for step in self.steps)
        )

    def with_legs(self, change: Callable[[Leg], Leg]) -> "Script":
        return self.with_ways(lambda way: way.with_legs(change))

    def in_units_of(self, book: Book) -> "Script":
        return self.with_legs(lambda leg: leg_in_units_of(book, leg, bare_too=True))

    def with_players(self, find: Callable[[Other], Sequence[Other]]) -> "Script":
        """With whom `find` gives for each who is named before a colon."""

        def found(way: WrittenWay) -> WrittenWay:
            if not isinstance(way.players, tuple):
                return way
            with on_line(way.lines[0]):
                teams = tuple(tuple(one for each in team for one in find(each)) for team in way.players)
                names = [each.name for team in teams for each in team]
                if len(names) != len(way.named_players):
                    raise KaradaError("other.only_one")
                for name in (name for name in names if names.count(name) > 1):
                    raise KaradaError("script.named_twice", name=name)
            return way._replace(players=teams)

        return self.with_ways(found)

    def needed(self) -> Iterator[tuple[int, Other]]:
        """Those who must be in the cast, each after a line that names them."""
        for way in self.ways:
            yield from ((way.lines[0], each) for each in way.named_players)
            for number, leg in way.numbered_legs():
                for field, other in others_in(leg.activity):
                    if other != THEM and not is_faced(field):
                        yield number, other

    def bound(self, cast: Sequence[Character], terms: Terms, title: str = "", extras: int = 0) -> Scene:
        places = {who.name: place for place, who in enumerate(cast)}
        for number, other in self.needed():
            with on_line(number):
                if other.name not in places:
                    raise KaradaError("script.not_in_cast", name=other.name, cast=list(places)[:30])

        for way in self.ways:
            for number, leg in way.numbered_legs():
                with on_line(number):
                    require_known_skills([leg.activity], cast)
                    _require_two_sides(way.named_players, leg)

        def placed(way: WrittenWay) -> Way:
            if not isinstance(way.players, tuple):
                return Way(way.route, way.players, way.after)
            teams = tuple(tuple(places[each.name] for each in team) for team in way.players)
            return Way(way.route, teams, way.after)

        steps = tuple(Step(tuple(map(placed, step.ways)), step.for_all) for step in self.steps)
        scene = Scene(tuple(cast), steps, terms, within=self.within, title=title, extras=extras)
        self._plan_each_way(scene)
        return scene

    def _plan_each_way(self, scene: Scene) -> None:
        """So that what the book refuses names its line, and does not wait until play comes to it."""
        planned = set()
        for turn in (turn for phase in phases_of(scene) for turn in phase.turns):
            if (way := (turn.steps[0], turn.way)) in planned:
                continue
            planned.add(way)
            attempt = turn.attempt(turn.seen(scene.at_the_start, regardless=True))
            ways = (self.steps[step].ways[turn.way] for step in dict.fromkeys(turn.steps))
            for leg, number in enumerate(number for each in ways for number in each.lines):
                try:
                    with on_line(number):
                        attempt.plan_of_leg(leg)
                except KaradaError as error:
                    # A load that has no weight is a sheet's fault, and an earlier leg may yet give it one.
                    if error.problem.key not in _WEIGHTLESS:
                        raise
