"""A playthrough as plain data, for a campaign to store or a command line to carry."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from operator import index
from typing import Any

from karada.books.house import HouseRules
from karada.books.stats import FIELDS
from karada.books.typed_units import in_units_of
from karada.characters.character import Character
from karada.characters.stored import given_form
from karada.engine.outcomes import Outcome
from karada.engine.sources import Throw
from karada.feats import Activity, Leg, Route
from karada.inputs.kinds import MODIFIER
from karada.records import replace
from karada.scenes.attempt import Subject, Terms, check_size
from karada.scenes.chase import Chase, Pursuit
from karada.scenes.moves import SHED_TO, Change, Ending, Move, Restart, SheetChange, Total
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import Crowd, Scene, Step, Way
from karada.scenes.subjects import LEG_LOAD, LEGS
from karada.words.errors import KaradaError
from karada.words.numbers import simplest

VERSION = 2
_MOST_BYTES = 4_000_000
Form = dict[str, Any]


def scene_form(scene: Scene) -> Form:
    rules, modifier, book, luck = scene.terms
    form: Form = {
        "version": VERSION,
        "who": [given_form(who, as_typed=True) for who in scene.cast],
        "terms": [given_form(rules), modifier, book],
    } | _luck_form(luck)
    if scene.label:
        form["label"] = scene.label
    if scene.pursuit:
        party = {"quarries": scene.pursuit.quarries} if scene.pursuit.is_a_party else {}
        return form | chase_form(scene.pursuit.chase) | party
    steps = [{"ways": list(map(_way_form, ways)), "for_all": for_all} for ways, for_all in scene.steps]
    written = (
        {"title": scene.title, "deadline": scene.within and str(scene.within)} if scene.is_written else {}
    )
    return form | {"steps": steps} | written | ({"extras": scene.extras} if scene.extras else {})


def _luck_form(luck: bool) -> Form:
    return {"luck": True} if luck else {}


def _way_form(way: Way) -> Form:
    return subject_form(way.subject) | {"players": way.players} | ({"after": way.after} if way.after else {})


def scene_of(form: Form) -> Scene:
    scene = _unlabelled(form)
    return replace(scene, label=str(form["label"])) if form.get("label") else scene


def _unlabelled(form: Form) -> Scene:
    with reading():
        if form["version"] != VERSION:
            raise KaradaError("pause.too_new")
        cast, terms = cast_and_terms(form)
        if "chase" in form:
            return Scene.of_chase(
                Pursuit(
                    in_units_of(terms.book, chase_of(form)),
                    cast,
                    terms,
                    range(len(cast)).index(form.get("quarries", 1)),
                )
            )
        place = range(len(cast)).index

        def way_of(way: Form) -> Way:
            players, after = way["players"], way.get("after")
            if isinstance(players, str):
                players = Crowd(players)
            elif players is not None:
                players = tuple(tuple(map(place, places)) for places in players)
            return Way(in_units_of(terms.book, subject_of(way)), players, after and Outcome(after))

        steps = (Step(tuple(map(way_of, step["ways"])), bool(step["for_all"])) for step in form["steps"])
        within = simplest(Fraction(form["deadline"])) if form.get("deadline") else None
        title, extras = form.get("title") and str(form["title"]), place(form.get("extras", 0))
        return Scene(cast, tuple(steps), terms, None, within, title, extras=extras)


def cast_and_terms(form: Form) -> tuple[tuple[Character, ...], Terms]:
    check_size(len(form["who"]))
    rules, modifier, book = form["terms"]
    terms = Terms.read(HouseRules(**rules), modifier, book, form.get("luck", False))
    return tuple(Character(**who) for who in form["who"]), terms


def chase_form(chase: Chase) -> Form:
    return {"chase": given_form(chase, as_typed=True)} | (subject_form(chase.route) if chase.route else {})


def chase_of(form: Form) -> Chase:
    return Chase(**form["chase"], legs=_route(form) if "legs" in form else None)


def subject_form(subject: Subject) -> Form:
    if isinstance(subject, Route):
        return {
            "legs": [
                subject_form(feat)
                | {"modifier": modifier}
                | _luck_form(luck)
                | ({} if load is None else {"load": LEG_LOAD.kind.write(load)})
                for feat, modifier, luck, load in subject.legs
            ]
        } | given_form(subject)
    return {"feat": subject.name, "inputs": given_form(subject, as_typed=True)}


def subject_of(form: Form) -> Subject:
    return _route(form) if "legs" in form else _activity(form)


def _route(form: Form) -> Route:
    return Route(
        (
            Leg(
                _activity(leg),
                None if leg.get("modifier") is None else MODIFIER.read(leg["modifier"]),
                bool(leg.get("luck")),
                LEG_LOAD.read(leg.get("load")),
            )
            for leg in form["legs"]
        ),
        form.get("within"),
    )


def _activity(form: Form) -> Activity:
    return LEGS[form["feat"]](**form["inputs"])


def move_form(move: Move) -> list[Any]:
    """Its place, and then a total with its faces and Luck's throws, or the kind of move with its values."""
    match move:
        case Total(place, total, faces, luck):
            return [place, *_throw_form((total, faces)), *map(_throw_form, luck)]
        case Change():
            return [move.place, "change", _change_form(move)]
        case SheetChange(place, change, fatigue, damage):
            return [place, "sheet", _change_form(change), fatigue, damage]
        case Ending(place, outcome):
            return [place, "ending", outcome]
        case Restart():
            return [move.place, "restart", *move[1:5], _change_form(move.change), move.outcome]


def _throw_form(throw: Throw) -> list[Any]:
    return [throw[0], "".join(map(str, throw[1]))]


def _change_form(change: Change) -> Form:
    burden = {name: FIELDS[name].kind.write(value) for name, value in change.burden.items()}
    if change.shed_to is not None:
        burden["shed_to"] = SHED_TO.kind.write(change.shed_to)
    return burden | {"modifier": change.modifier}


def move_of(form: Any, scene: Scene) -> Move:
    with reading():
        place, book = range(len(scene.cast)).index(form[0]), scene.terms.book
        match form[1:]:
            case [int(total), str(dice), *further]:
                luck = tuple(total_of(place, index(total), dice)[1:3] for total, dice in further)
                return total_of(place, total, dice)._replace(luck=luck)
            case ["change", change]:
                return Change.read(place, change, book)
            case ["sheet", change, int(fatigue), int(damage)]:
                return SheetChange(place, Change.read(place, change, book), fatigue, damage)
            case ["ending", outcome]:
                return Ending(place, Outcome(outcome))
            case ["restart", int(leg), int(fatigue), int(damage), bool(again), change, outcome]:
                changed = Change.read(place, change, book)
                return Restart(place, leg, fatigue, damage, again, changed, outcome and Outcome(outcome))
        raise ValueError(form)


def total_of(place: int, total: int, dice: str) -> Total:
    faces = tuple(map(int, dice))
    if faces and (sum(faces) != total or not all(1 <= die <= 6 for die in faces)):
        raise ValueError(dice)
    return Total(place, total, faces)


def form_of(play: Playthrough) -> Form:
    return scene_form(play.scene) | {
        "moves": list(map(move_form, play.moves)),
        "stopped": sorted(play.stopped),
    }


def playthrough_of(form: Form) -> Playthrough:
    """Refused if its moves cannot have been made."""
    with reading():
        scene = scene_of(form)
        play = Playthrough(scene).then(*(move_of(move, scene) for move in form["moves"]))
        return replace(play, stopped=frozenset(map(play.everyone.index, form["stopped"])))


@contextmanager
def reading() -> Iterator[None]:
    """Whatever is wrong with a form, it was cut short or changed on the way."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError, zlib.error) as error:
        if isinstance(error, KaradaError) and error.problem.key == "pause.too_new":
            raise
        raise KaradaError("pause.unreadable") from None


def pack(form: object) -> str:
    """Letters and digits that no shell, address or form changes. It has a checksum."""
    text = json.dumps(form, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(code: str) -> Any:
    with reading():
        packed = zlib.decompressobj()
        text = packed.decompress(urlsafe_b64decode(code + "==="), _MOST_BYTES)
        if not packed.eof:
            raise ValueError
        return json.loads(text)
