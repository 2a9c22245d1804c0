"""One question, as any front end asks it: what, of whom, and on which terms."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from karada.app.context import Context
from karada.app.questions.members import Lookup, reference_to
from karada.app.role import Forbidden
from karada.books.typed_units import units_for
from karada.campaign.records import Member
from karada.characters.character import Character, changed
from karada.characters.people import Roles, TypedCharacter
from karada.characters.team import Team
from karada.feats import Activity, Feat, Hoist, Route
from karada.feats.kinds import THEM, Other, is_faced, others_in, with_members
from karada.inputs.declare import Input, given_inputs, inputs_of
from karada.lazy import cached_property
from karada.records import record, replace
from karada.report.json.data import Layout
from karada.scenes.attempt import Subject, Terms, check_size
from karada.scenes.chase import Chase, Pursuit
from karada.scenes.options import Options
from karada.scenes.play import CastMember, Play
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import PASSENGER, Scene
from karada.scenes.subjects import CHASE, PLAY, ROUTE, score_in
from karada.words.errors import KaradaError
from karada.words.measures import Measures
from karada.words.names import squash
from karada.words.phrase import Phrase, Text

if TYPE_CHECKING:  # a plain feat should not wait for it to load
    from karada.scenes.script import Script


@record()
class Question:
    """It names members by id. Their sheets are read when first needed, which for a roll is under its lock.

    With `options.chance`, `what` is a feat whose size is left open: it stands at one unit.
    """

    what: "Subject | Chase | Script"  # only the last is a tuple
    roles: Roles
    overrides: Mapping[str, Any]
    options: Options
    terms: Terms
    context: Context
    title: str = ""  # a saved scene's name

    def __post_init__(self) -> None:
        if any(isinstance(feat, Hoist) and not feat.carrying for feat in self._feats):
            raise inputs_of(Hoist)["carrying"].error("help.needs_passenger")
        for field, _ in self.taking_part:
            if self.name == CHASE:
                raise field.error("help.not_in_a_chase")
            if self.options.chance or self.options.vary:
                raise field.error("help.only_odds")

    @property
    def name(self) -> str:
        what = self.what
        if isinstance(what, tuple):
            return PLAY
        return CHASE if isinstance(what, Chase) else ROUTE if isinstance(what, Route) else what.name

    @property
    def values(self) -> dict[str, Any]:
        """By input name, as they could be given again."""
        what = self.what
        values = {
            field.name: value
            for part in (what, self.roles, self.options)
            for field, value in given_inputs(part)
        }
        if isinstance(what, tuple):
            values["script"] = what
        if self.options.chance and isinstance(what, Feat) and what.size:
            del values[what.size.input]
        return values | ({"legs": self._route} if self._route else {}) | dict(self.overrides)

    @property
    def _route(self) -> Route | None:
        what = self.what
        return what.route if isinstance(what, Chase) else what if isinstance(what, Route) else None

    @cached_property
    def named(self) -> bool:
        return bool(self.roles.who or self.context.sheets or self.name == CHASE)

    @cached_property
    def recorded(self) -> bool:
        return self.options.rolls and bool(others_in(self.roles)) and not self.context.sheets

    @property
    def remarks(self) -> list[Text]:
        """On how it was read, to go beside the answer."""
        typed = [
            each for each in (*self.roles.quarry, *self.roles.pursuer) if isinstance(each, TypedCharacter)
        ]
        known = set(map(squash, self.context.names())) if typed else ()
        names = dict.fromkeys(each.name for each in typed)
        return [Phrase("chase.namesake", name=name) for name in names if squash(name) in known]

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.context)

    @property
    def others(self) -> list[tuple[Input[Any], Other]]:
        """Those whom its feats name: opponents, victims, helpers and passengers."""
        return [(field, other) for feat in self._feats for field, other in others_in(feat) if other != THEM]

    @property
    def _feats(self) -> list[object]:
        routes = [way.route for way in self.what.ways] if isinstance(self.what, tuple) else [self._route]
        legs: list[object] = [leg.activity for route in routes if route for leg in route.legs]
        return legs or [self.what]

    @property
    def legs_in_all(self) -> int:
        """For all who play a route. It is 0 for any other question, whose members are not looked up."""
        return len(self.members) * len(self._route.legs) if self._route else 0

    @property
    def units(self) -> Measures:
        return units_for(self.terms.book, self._feats)

    @property
    def taking_part(self) -> list[tuple[Input[Any], Other]]:
        """Its helpers and passengers."""
        return [(field, other) for field, other in self.others if not is_faced(field)]

    @cached_property
    def subject(self) -> Subject:
        """With the others' scores, which hold for the whole feat. A chase's is the quarry's course."""
        assert not isinstance(self.what, tuple)
        what = self.what.course if isinstance(self.what, Chase) else self.what
        return self._scored_legs(what) if isinstance(what, Route) else self._scored(what)

    @cached_property
    def script(self) -> "Script":
        """With the others' scores, and the names that all have now."""
        assert isinstance(self.what, tuple)
        who = inputs_of(Roles)["who"]
        named = self.what.with_players(lambda other: [reference_to(self.lookup.one(who, other))])
        return named.with_legs(lambda leg: leg._replace(activity=self._scored(leg.activity)))

    def _scored_legs(self, route: Route) -> Route:
        return route.with_legs(leg._replace(activity=self._scored(leg.activity)) for leg in route.legs)

    def _scored(self, feat: Activity) -> Activity:
        def find(field: Input[Any], other: Other) -> list[Other]:
            if other == THEM:
                if self.name != PLAY:
                    raise field.error("script.nobody_to_act_for")
                return [other]
            if not is_faced(field):
                return list(map(reference_to, self.lookup.members(field, other)))
            member = self.lookup.one(field, other)
            return [Other(member.who.name, score_in(feat, member.who, self.terms), member.id)]

        return feat.but(**with_members(given_inputs(feat), find)) if others_in(feat) else feat

    @cached_property
    def pursuit(self) -> Pursuit:
        assert isinstance(self.what, Chase)
        chase = replace(self.what, legs=self._route and self._scored_legs(self._route))
        return Pursuit(chase, tuple(self.party), self.terms, self._runners[1])

    @cached_property
    def _runners(self) -> tuple[list[Member], int]:
        return self.lookup.runners(self.roles, self.terms.book)

    @cached_property
    def members(self) -> list[Member]:
        """Those who play. In a written scene, those whom a step is for if it names nobody."""
        if not self.named:
            chosen = [Member(0, Character())]
        elif self.name == CHASE:
            chosen, _ = self._runners
        elif self.name == PLAY:
            chosen = self.lookup.actors(self.roles.who, self._only_faced())
        else:
            apart = [each for each in self.others if is_faced(each[0]) or each[0].name == PASSENGER]
            chosen = self.lookup.actors(self.roles.who, apart)
        return overridden(chosen, self.overrides, self.terms)

    def _only_faced(self) -> list[tuple[Input[Any], Other]]:
        """A scene's opponents who would otherwise be among those who face them."""
        needed = {other.name for _, other in self.script.needed()}
        return [
            (field, other)
            for way in self.script.ways
            if not way.named_players
            for leg in way.route.legs
            for field, other in others_in(leg.activity)
            if field.name == "against" and other != THEM and other.name not in needed
        ]

    @cached_property
    def cast(self) -> list[Member]:
        """Those who play, and after them any who only help or ride, or the NPCs whom a scene's lines name."""
        playing = {member.who.name for member in self.members}
        if self.name == PLAY:
            who = inputs_of(Roles)["who"]
            named = [self.lookup.one(who, other) for _, other in self.script.needed()]
            named = [member for member in named if member.npc and self.named]
        else:
            named = [member for each in self.taking_part for member in self.lookup.members(*each)]
        return [
            *self.members,
            *{each.who.name: each for each in named if each.who.name not in playing}.values(),
        ]

    @property
    def party(self) -> list[Character]:
        return [member.who for member in self.members]

    @cached_property
    def actors(self) -> list[Character]:
        """The party, or the one team that it makes."""
        self.require_a_team()
        return [Team(self.party)] if self.options.together else self.party

    def require_a_team(self) -> None:
        if self.options.anyone and not self.named:
            raise KaradaError("party.empty").about("anyone")
        if self.options.together and not self.named:
            raise KaradaError("team.needs_members").about("together")


def overridden(members: list[Member], overrides: Mapping[str, Any], terms: Terms) -> list[Member]:
    check_size(len(members))
    if not overrides:
        return members
    return [member._replace(who=changed(terms.book, member.who, overrides)) for member in members]


def scene_for(question: Question) -> Scene:
    if question.name == CHASE:
        return Scene.of_chase(question.pursuit)
    if question.name != PLAY:
        question.require_a_team()
    cast, options = [member.who for member in question.cast], question.options
    if question.name == PLAY:
        return question.script.bound(cast, question.terms, question.title, len(cast) - len(question.members))
    for field, _ in question.taking_part:
        if field.name == PASSENGER and question.members[1:] and not (options.together or options.anyone):
            raise KaradaError("help.one_carrier").about("who")
    return Scene.of(
        question.subject, cast, question.terms, options.together, options.anyone, len(question.members)
    )


def layout_for(question: Question) -> Layout:
    return "team" if question.options.together else "each" if question.named else "alone"


def play_for(question: Question, asked: str = "") -> Play:
    """Only those who play need be a player's own. An NPC is no helper of theirs, since they can name none."""
    context = question.context
    if context.secret:
        context.role.require_gm()
    if question.recorded:
        context.role.require_own(question.members)
        context.require_own_rules()
        if not context.role.is_gm and any(field.name == PASSENGER for field, _ in question.taking_part):
            raise Forbidden("role.no_passengers")
    scene = scene_for(question)
    if question.title and not scene.is_written:
        scene = replace(scene, label=question.title)
    begun = Playthrough(scene)
    cast = tuple(CastMember(member.id) for member in question.cast) if question.recorded else ()
    return Play(begun, tuple(begun.everyone), cast, asked)
