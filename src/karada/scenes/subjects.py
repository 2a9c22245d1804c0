"""What can be asked about, and with which inputs. Every front end lays itself out from this."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from karada.books.book import Book
from karada.books.shelf import FEATS
from karada.books.stats import FIELDS, SKILLS
from karada.books.terms import ST
from karada.characters.character import Character
from karada.characters.people import OVERRIDES, Roles
from karada.characters.stored import stored_values
from karada.engine.outcomes import Outcome
from karada.feats import Activity, Check, Feat, Hit, Leg, Rest, Route
from karada.feats.kinds import THEM, Find, Naming, Someone, with_members
from karada.inputs.declare import Filled, Input, given_inputs, inputs_of, loose, optional, required
from karada.inputs.kinds import TIME
from karada.scenes.attempt import Terms
from karada.scenes.chase import Chase
from karada.scenes.options import Options, inputs_named
from karada.scenes.scene import Crowd
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Measured, Phrase, Text

if TYPE_CHECKING:  # a plain feat should not wait for it to load
    from karada.scenes.script import Script, WrittenWay

ROUTE, CHASE, PLAY = "route", "chase", "play"
SUBJECTS = (*FEATS, ROUTE, CHASE, PLAY)
LEGS: dict[str, type[Activity]] = {**FEATS, Rest.name: Rest, Hit.name: Hit}
LEG_OPTIONS = ("modifier", "luck")
LEG_LOAD = FIELDS["load"]
RUNNERS = ("quarry", "pursuer")
_OTHER_EXAMPLES = {
    CHASE: {"distance": "500m", "lead": "20m"},
    Rest.name: {"time": "10min"},
    Hit.name: {"harm": "1D"},
}


def given_in(leg: Leg) -> Filled:
    options = zip(
        (*inputs_named(*LEG_OPTIONS), LEG_LOAD), (leg.modifier, leg.luck or None, leg.load), strict=True
    )
    return [*given_inputs(leg.activity), *((field, value) for field, value in options if value is not None)]


class Legs(Naming[Route]):
    name = "legs"

    def read(self, given: Any) -> Route:
        if isinstance(given, Route):
            return given
        return Route(leg_of(LEGS[name], values) for name, values in given)

    def with_members(self, value: Route, field: Input[Any], find: Find) -> Route:
        return value.with_legs(
            leg_of(type(leg.activity), with_members(given_in(leg), find)) for leg in value.legs
        )

    def store(self, value: Route) -> object:
        return [(leg.activity.name, stored_values(given_in(leg))) for leg in value.legs]

    def show(self, value: Route) -> Text:
        legs = (
            [Phrase(f"feat.{leg.activity.name}"), *(field.shown(each) for field, each in given_in(leg))]
            for leg in value.legs
        )
        return Joined(list(map(Joined, legs)), " > ")


class Written(Naming["Script"]):
    """Its text is read by `language`, which knows the party's names."""

    name = "script"

    def read(self, given: Any) -> "Script":
        from karada.scenes.script import Script, WrittenStep

        if isinstance(given, Script):
            return given
        if not isinstance(given, dict):
            raise self.unreadable(given)
        steps = (WrittenStep(tuple(map(self._way, ways)), bool(for_all)) for ways, for_all in given["steps"])
        within = inputs_of(Route)["within"].read(given["within"])
        comments = tuple((int(line), str(text)) for line, text in given["comments"])
        return Script(tuple(steps), within, int(given["within_line"]), comments)

    def _way(self, stored: Any) -> "WrittenWay":
        from karada.scenes.script import WrittenWay

        legs, players, after, lines = stored
        if isinstance(players, str):
            players = Crowd[players]
        elif players:
            players = tuple(tuple(map(Someone().read, team)) for team in players)
        route = Legs().read(legs)
        numbers = tuple(int(line) for line, _ in zip(lines, route.legs, strict=True))
        return WrittenWay(route, players, after and Outcome(after), numbers)

    def store(self, value: "Script") -> object:
        def stored(way: "WrittenWay") -> object:
            players: object = way.players.name if isinstance(way.players, Crowd) else None
            if isinstance(way.players, tuple):
                players = [[each[:3] for each in team] for team in way.players]
            return [Legs().store(way.route), players, way.after, way.lines]

        return {
            "steps": [[list(map(stored, ways)), for_all] for ways, for_all in value.steps],
            "within": value.within and TIME.store(value.within),
            "within_line": value.within_line,
            "comments": value.comments,
        }

    def with_members(self, value: "Script", field: Input[Any], find: Find) -> "Script":
        def in_leg(leg: Leg) -> Leg:
            given = with_members(
                given_in(leg), lambda its, other: [other] if other == THEM else find(its, other)
            )
            return leg_of(type(leg.activity), given)

        return value.with_players(lambda other: find(inputs_of(Roles)["who"], other)).with_legs(in_leg)


SCRIPT = loose("script", required(Written(), positional=True))
_LEGS = loose("legs", optional(Legs(), positional=True))


def leg_of(activity: type[Activity], values: Mapping[str, Any]) -> Leg:
    own = dict(values)
    modifier = inputs_of(Options)["modifier"].read(own.pop("modifier")) if "modifier" in own else None
    luck = inputs_of(Options)["luck"].read(own.pop("luck", False))
    load = LEG_LOAD.read(own.pop("load", None))
    return Leg(activity(**own), modifier, luck, load)


@cache
def all_inputs(name: str) -> dict[str, Input[Any]]:
    """All that a question about it can be given."""
    legs = [_LEGS] if name in (ROUTE, CHASE) else []
    roles = [inputs_of(Roles)[role] for role in (RUNNERS if name == CHASE else ["who"])]
    fields = [*inputs_for(name), *legs, *OVERRIDES.values(), *inputs_of(Options).values(), *roles]
    return {field.name: field for field in fields}


def inputs_for(name: str) -> list[Input[Any]]:
    """Its own inputs, besides any legs."""
    if name == PLAY:
        return [SCRIPT]
    return list(inputs_of({CHASE: Chase, ROUTE: Route, **LEGS}.get(name, object)).values())


def score_in(feat: Activity, who: Character, terms: Terms) -> int:
    """That which this feat takes of its opponent or victim."""
    return terms.scope(who).whole(terms.book.rolled_on(feat.what) if isinstance(feat, Check) else ST)


def with_size_open(feat: type[Feat] | None, inputs: Mapping[str, Any]) -> Feat:
    """For "how far". Until that is found, its size stands at one unit."""
    if not (feat and feat.size):
        raise KaradaError("reach.not_for_feat").about("chance")
    if inputs.get(feat.size.input) is not None:
        raise inputs_of(feat)[feat.size.input].error("reach.size_given")
    return feat(**{**inputs, feat.size.input: feat.size.unit})


def example_for(name: str, book: Book, lang: str = "en") -> dict[str, str]:
    """The values that a form starts with."""
    if name == PLAY:
        return {SCRIPT.name: Measured(book.units, Phrase("script.example")).say(lang)}
    usual = FEATS[name].example if name in FEATS else _OTHER_EXAMPLES.get(name, {})
    return {**usual, **book.examples.get(name, {})}


def options_for(name: str) -> dict[str, Input[Any]]:
    """The options that mean something for it."""
    feat = FEATS.get(name)
    applies = {
        "chance": feat and feat.size,
        "anyone": name not in (CHASE, PLAY),
        "together": feat and feat.teamwork,
        "vary": feat.feels_load if feat else name == ROUTE,
    }
    return {option: field for option, field in inputs_of(Options).items() if applies.get(option, True)}


class Offered(NamedTuple):
    own: list[Input[Any]]
    character: list[Input[Any]]
    options: dict[str, Input[Any]]


def offered(name: str, book: Book) -> Offered:
    """The inputs that this book has for a subject or a leg."""
    own, character = (
        [field for field in fields if uses(book, field.name)]
        for fields in (inputs_for(name), OVERRIDES.values())
    )
    return Offered(own, character, options_for(name))


def uses(book: Book, name: str) -> bool:
    return name in book.skills if name in SKILLS else name not in book.lacks


def playable(book: Book) -> set[str]:
    """The subjects and legs that it has rules for."""
    return {ROUTE, CHASE, PLAY, *(activity.name for activity in book.feats)}
