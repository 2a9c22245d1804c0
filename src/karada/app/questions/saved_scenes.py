"""Questions that a game master keeps under a name, to play later."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from karada.app.answer import Answer
from karada.app.choosing import find, same_as
from karada.app.context import Context
from karada.app.party.changes import no_change
from karada.app.questions.asking import answer
from karada.app.questions.members import reference_to
from karada.app.questions.question import Question, play_for
from karada.app.questions.reading import read_inputs, read_question, with_weights_in
from karada.app.unconfirmed import Unconfirmed
from karada.books.shelf import BOOK, BOOKS
from karada.campaign.records import About, Member, SavedScene
from karada.campaign.store import Campaign
from karada.characters.character import LISTS
from karada.characters.people import People, TypedCharacter
from karada.feats.kinds import GONE, Other, with_members
from karada.inputs.declare import Filled, Input, filled, inputs_of, loose, optional, required
from karada.inputs.kinds import NAME, Choice
from karada.language.script_text import ScriptText, write_script
from karada.language.writing import as_listed
from karada.records import replace
from karada.report.text import plain, rules_in_force
from karada.report.text.blocks import Block, Headline, Line, Table
from karada.report.text.characters import unknown_traits
from karada.scenes import subjects
from karada.scenes.options import Options
from karada.scenes.play import Play
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Measured, Phrase, Text

MOST_SCENES = 500
_LINES_IN_A_SUMMARY = 6
SCENE = loose("scene", optional(NAME))
FEAT = loose("feat", required(Choice("feat", subjects.SUBJECTS)))
# How it is answered is no part of a scene. With `odds` saved, nothing could roll it.
_NOT_KEPT = ("odds", "seed", "dice", "ask", "exact", "all_rolls", "why")
_ANY_RUNNERS = dict.fromkeys(
    subjects.RUNNERS, (TypedCharacter("?", {}),)
)  # they may be chosen when it is played
_Values = Mapping[str, Any]


def _keys(subject: str) -> list[str]:
    idle = inputs_of(Options).keys() - subjects.options_for(subject).keys()
    return [key for key in subjects.all_inputs(subject) if key not in idle]


def _given(subject: str, values: _Values) -> dict[str, Any]:
    """A front end's values also hold settings of its own, which are passed over."""
    given = {key: value for key, value in values.items() if value not in (None, [])}
    own = _keys(subject)
    for key in (key for other in subjects.SUBJECTS for key in _keys(other)):
        if key not in own and given.get(key, False) is not False:
            raise KaradaError("scene.not_its_value", feat=Phrase(f"feat.{subject}")).about(key)
    return {key: given[key] for key in own if key in given}


def _name(typed: str | None) -> str:
    if not (name := SCENE.read(typed)):
        raise KaradaError("scene.needs_name").about("scene")
    return str(name)


def _find(campaign: Campaign, typed: str | None, in_full: bool) -> SavedScene:
    name, scenes = _name(typed), {scene.name: scene for scene in campaign.scenes()}
    if not scenes:
        raise KaradaError("scene.none").about("scene")
    return scenes[find(name, scenes, "scene", "scene.unknown", in_full)]


def named(name: str | None, context: Context) -> SavedScene:
    """By its name or a unique start or part of it."""
    context.role.require_gm()
    with context.opened() as campaign:
        return _find(campaign, name, context.in_full)


def _question(scene: SavedScene, values: _Values, context: Context) -> Question:
    """With `values`, and the context's book and house rules, laid over the scene's own."""
    context.role.require_gm()
    given, saved = _given(scene.subject, values), dict(as_it_stands(scene, context.members()).values)
    for alternatives in ("load", "encumbrance"), ("chance", "vary"):
        if not given.keys().isdisjoint(alternatives):
            saved = {key: value for key, value in saved.items() if key not in alternatives}
    for listed in given.keys() & saved.keys() & {*LISTS}:
        given[listed] = [saved[listed], given[listed]]
    its_own = context.over(scene.rules, scene.book)
    its_own.secret = context.secret or scene.secret
    return replace(read_question(scene.subject, saved | given, its_own), title=scene.name)


def play(scene: SavedScene, values: _Values, context: Context) -> Answer:
    asked = _question(scene, values, context)
    # A person at a prompt must not hold the campaign's lock.
    with context.opened(write=True) if asked.recorded and not asked.options.ask else nullcontext():
        if not values.get("again"):
            _refuse_second_start(str(scene.id), asked)
        return answer(asked, asked=f"/?saved={scene.id}")


def in_play(campaign: Campaign) -> list[tuple[str, Play]]:
    """Each unfinished play that came from a saved scene, after that scene's id as an address has it."""
    sources = ((dict(parse_qsl(urlsplit(each.asked).query)), each) for each in campaign.plays.unfinished())
    return [(asked["saved"], each) for asked, each in sources if "saved" in asked]


def _refuse_second_start(key: str, asked: Question) -> None:
    """While any of these members is still in that saved scene. Others may start it for themselves."""
    if not asked.recorded:
        return
    members = {member.id for member in asked.members if member.id}
    with asked.context.opened() as campaign:
        names = {str(scene.id): scene.name for scene in campaign.scenes()}
        for started in (each for source, each in in_play(campaign) if source == key and key in names):
            for place, pause in started.pauses.items():
                if members.intersection(started.members_at(started.scene.part_of(place))):
                    raise Unconfirmed("scene.in_play", name=names[key], pause=pause).about("again")


def save(name: str | None, feat: str | None, values: _Values, context: Context, opened: str = "") -> Answer:
    """Over a scene of the same name only with `replace`, or if that is the one whose id is `opened`."""
    context.role.require_gm()
    name, subject = _name(name), FEAT.read(feat or (subjects.PLAY if values.get("script") else None))
    if context.sheets:
        raise KaradaError("scene.no_sheets")
    given = _given(subject, values)
    kept = {key: value for key, value in given.items() if key not in _NOT_KEPT}
    with context.opened(write=True) as campaign:
        party, book = campaign.members(), context.terms().book
        kept = with_weights_in(book.units, read_inputs(subject, kept, context))
        _try_out(subject, kept, context)
        scenes = {scene.name: scene for scene in campaign.scenes()}
        old = next((scenes[same] for same in same_as(name, scenes)), None)
        if not old and len(scenes) >= MOST_SCENES:
            raise KaradaError("scene.too_many", most=MOST_SCENES)
        newest = max((member.id for member in party), default=0)
        scene = SavedScene(
            old.id if old else 0, name, subject, kept, newest, context.rules, context.book, context.secret
        )
        old = old and as_it_stands(old, party)
        if old and old._replace(newest=newest) == scene:
            done = _answer(as_they_stand(campaign), no_change(Phrase("change.same_scene", name=name)))
        elif old and not (values.get("replace") or opened == str(old.id)):
            raise Unconfirmed("scene.name_taken", name=old.name, what=summary(old)).about("replace")
        else:
            campaign.save_scene(scene)
            headline = Headline(Phrase("scene.replaced" if old else "scene.saved", name=name))
            done = _recorded(campaign, [headline, Line(summary(scene))])
    dropped = [inputs_of(Options)[key].label for key in given if key not in kept]
    done.remarks = [Phrase("scene.not_kept", inputs=dropped)] if dropped else []
    done.remarks = [*done.remarks, *unknown_traits(kept.get("traits"))]
    return done


def _try_out(subject: str, values: _Values, context: Context) -> None:
    """Refuses now whatever would be refused when it is played."""
    asked = read_question(subject, _ANY_RUNNERS | dict(values), context)
    if asked.options.chance:
        asked.actors  # noqa: B018 (looks them up)
        return
    play_for(asked).result  # noqa: B018 (plans it)


def remove(name: str | None, context: Context) -> Answer:
    context.role.require_gm()
    with context.opened(write=True) as campaign:
        scene = _find(campaign, name, in_full=True)
        campaign.remove_scene(scene)
        return _recorded(campaign, [Headline(Phrase("scene.removed", name=scene.name))])


def listing(context: Context) -> Answer:
    context.role.require_gm()
    with context.opened() as campaign:
        scenes = as_they_stand(campaign)
    rows: list[list[Text]] = [[scene.name, summary(scene)] for scene in scenes]
    return _answer(scenes, [Table(rows, "<<") if rows else Line(Phrase("scene.none"))])


def as_they_stand(campaign: Campaign) -> list[SavedScene]:
    """To be shown, with the names that their members now have."""
    party = campaign.members()
    return [as_it_stands(each, party) for each in campaign.scenes()]


def as_it_stands(scene: SavedScene, party: Sequence[Member]) -> SavedScene:
    """For a member who has left, a namesake stands in if they were added later, or are on a sheet."""
    by_id = {member.id: member for member in party}
    later = {member.who.name: member for member in party if not 0 < member.id <= scene.newest}

    def find(_: Input[Any], other: Other) -> list[Other]:
        if not other.member:
            return [other]
        now = by_id.get(other.member) or next((later[name] for name in same_as(other.name, later)), None)
        return [reference_to(now) if now else other._replace(member=GONE)]

    return scene._replace(values=with_members(_filled(scene), find))


def _filled(scene: SavedScene) -> Filled:
    return filled(subjects.all_inputs(scene.subject), scene.values)


def _recorded(campaign: Campaign, blocks: Sequence[Block]) -> Answer:
    stamp = campaign.record("scene", plain.in_every_language(blocks), about=About(secret=True))
    return _answer(as_they_stand(campaign), blocks, stamp)


def _answer(scenes: Sequence[SavedScene], blocks: Sequence[Block], stamp: str | None = None) -> Answer:
    listed = [
        {
            "name": each.name,
            "feat": each.subject,
            "values": {field.name: _listed(field, value) for field, value in _filled(each)},
            "rules": each.rules,
            "book": each.book,
            "secret": each.secret,
        }
        for each in scenes
    ]
    return Answer(lambda: {"scenes": listed}, lambda _: blocks, stamp=stamp)


def _listed(field: Input[Any], value: Any) -> object:
    return write_script(value, "en") if field is subjects.SCRIPT else as_listed(field, value)


def summary(scene: SavedScene) -> Text:
    rules = [rules_in_force.in_words(name, value) for name, value in scene.rules.items()]
    book = scene.book and BOOK.kind.show(scene.book)
    shown = [field.shown(value) for field, value in _filled(scene) if field.name not in ("who", "script")]
    script = scene.values.get("script")
    lead = ScriptText(script, _LINES_IN_A_SUMMARY) if script else Phrase(f"feat.{scene.subject}")
    what = Joined([lead, *shown, *rules, book], "  ")
    who = People().show(scene.values["who"]) if "who" in scene.values else None
    said = Joined([Phrase("entry.secret") if scene.secret else None, Joined([what, who], " / ")])
    return Measured(BOOKS[scene.book].units, said) if scene.book else said
