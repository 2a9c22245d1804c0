"""The JSON API: what the command line does, in the same JSON."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

from litestar import Router, get, route
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from litestar.params import FromQuery, JSONBody
from msgspec import DecodeError, Raw, Struct
from msgspec.json import decode
from msgspec.structs import asdict

from karada.app import history, lookups, resuming, saved_scenes, subjects, upkeep
from karada.app.answering import answer
from karada.app.question import Question
from karada.app.setting import Setting
from karada.books.house import SWITCHES
from karada.books.shelf import FEATS
from karada.chat.reply import reply_to
from karada.inputs.declare import pick
from karada.report.data import Json
from karada.scenes.attempt import Terms
from karada.scenes.options import Options
from karada.server import replies, requests
from karada.server.body_limits import JSON_UPLOAD_BODY, USUAL_BODY
from karada.server.guard import AnyRequest, campaign_for, language_for
from karada.sheets.draft import Sheet
from karada.sheets.several import read_several
from karada.sheets.tree import refuse_if_intricate
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase


class _Call:
    """One request's values, in the forms that `app` takes."""

    def __init__(self, request: AnyRequest, body: Struct | None = None) -> None:
        self.values = (
            {name: value for name, value in asdict(body).items() if value is not None} if body else {}
        )
        if isinstance(self.values.get("who"), str):
            self.values["who"] = [self.values["who"]]
        if "trait" in self.values:
            self.values["traits"] = [self.values.get("traits", ()), self.values.pop("trait")]
        self.who: list[str] = self.values.get("who", [])
        self.lang = language_for(request, "en")
        self._campaign = campaign_for(request)

    def sheets(self) -> list[Sheet]:
        try:
            if not self.values.get("sheets"):
                raise KaradaError("sheet.no_character")
            return read_several((file.base64 or file.text or "", file.name) for file in self.values["sheets"])
        except KaradaError as error:
            raise error.about("sheets") from None

    def setting(self, with_sheets: bool = True) -> Setting:
        given = asdict(self.values["rules"]) if "rules" in self.values else {}
        rules = {name: SWITCHES[name].read(value) for name, value in given.items() if value is not None}
        sheets = self.sheets() if with_sheets and "sheets" in self.values else []
        return Setting(self._campaign, sheets, rules, self.values.get("book"))


def _responses(shape: Any, media_type: str = "application/json") -> dict[int, ResponseSpec]:
    failures = {400: "Bad input", 403: "No token", 409: "The campaign file cannot be used", 413: "Too large"}
    return {200: ResponseSpec(shape, False, "The answer", media_type)} | {
        status: ResponseSpec(replies.Failure, False, description) for status, description in failures.items()
    }


async def _check_shape(request: AnyRequest) -> None:
    """Only sheets may make a body large."""
    body = await request.body()
    if len(body) > USUAL_BODY and len(body) - _size_of_sheets(body) > USUAL_BODY:
        raise RequestEntityTooLarge
    refuse_if_intricate(body.decode())


class _WithSheets(Struct):
    sheets: Raw


def _size_of_sheets(body: bytes) -> int:
    try:
        return len(decode(body, type=_WithSheets).sheets)
    except DecodeError:
        return 0


def _endpoint(
    path: str,
    key: str,
    body: type[Struct] | None,
    shape: Any,
    act: Callable[[_Call], Json],
    method: Any = "POST",
) -> HTTPRouteHandler:
    def with_body(request: AnyRequest, data: Any) -> Json:
        return act(_Call(request, data))

    def without_body(request: AnyRequest) -> Json:
        return act(_Call(request))

    with_body.__annotations__["data"] = JSONBody[body]  # type: ignore[misc, valid-type]
    takes_files = body is not None and "sheets" in body.__struct_fields__
    return route(
        path,
        http_method=method,
        status_code=200,
        sync_to_thread=True,
        operation_id=f"{method}{path}".lower().replace("/", "_"),
        summary=Phrase(f"{key}.help").say("en"),
        responses=_responses(shape),
        before_request=_check_shape if body else None,
        request_max_body_size=JSON_UPLOAD_BODY if takes_files else USUAL_BODY,
    )(with_body if body else without_body)


def _play(name: str, call: _Call) -> Json:
    return answer(Question(name, call.values, call.setting())).data()


def _resume(call: _Call) -> Json:
    return resuming.resume(str(call.values.get("pause", "")), call.values, call.setting()).data()


def _export(call: _Call) -> Json:
    content, suffix = lookups.export(call.values.get("to"), call.who, call.setting(), call.lang)
    if isinstance(content, bytes):
        return {"filename": f"karada{suffix}", "text": None, "base64": b64encode(content).decode()}
    return {"filename": f"karada{suffix}", "text": content, "base64": None}


def _set(call: _Call) -> Json:
    return upkeep.change("".join(call.who), call.values, call.values.get("clear", []), call.setting()).data()


def _adjust(kind: str, call: _Call) -> Json:
    return upkeep.adjust(kind, call.values.get("points"), call.who, call.setting()).data()


def _say(call: _Call) -> Json:
    try:
        return reply_to(call.values.get("line", ""), pick(Options, call.values), call.setting()).data()
    except KaradaError as error:
        raise error.about(error.field if error.field in call.values else "line") from None


@get("/log", sync_to_thread=True, responses=_responses(replies.Log), operation_id="get_log")
def _log(request: AnyRequest, last: FromQuery[str | None] = None) -> Json:
    """The campaign's log: the latest 20 entries, unless `last` says otherwise."""
    return history.log(history.LAST.read(last) or history.USUAL_ENTRIES, _Call(request).setting()).data()


@get(
    "/log.md",
    sync_to_thread=True,
    media_type="text/markdown",
    responses=_responses(str, "text/markdown"),
    operation_id="get_report",
)
def _report(request: AnyRequest, last: FromQuery[str | None] = None) -> str:
    """The campaign's log as a Markdown play report."""
    call = _Call(request)
    return history.play_report(history.LAST.read(last), call.setting(), call.lang)


def _save_scene(call: _Call) -> Json:
    values = call.values
    return saved_scenes.save(values.get("scene"), values.get("feat"), values, call.setting()).data()


def _play_scene(call: _Call) -> Json:
    setting = call.setting()
    scene = saved_scenes.named(call.values.get("scene"), setting)
    return answer(saved_scenes.question(scene, call.values, setting)).data()


def _scene_endpoints() -> list[HTTPRouteHandler]:
    return [
        _endpoint(
            "/scenes",
            "scene.list",
            None,
            replies.Scenes,
            lambda c: saved_scenes.listing(c.setting()).data(),
            "GET",
        ),
        _endpoint("/scenes/save", "scene.save", requests.SAVE_SCENE, replies.Scenes, _save_scene),
        _endpoint("/scenes/play", "scene.play", requests.PLAY_SCENE, replies.Answer, _play_scene),
        _endpoint(
            "/scenes/remove",
            "scene.remove",
            requests.REMOVE_SCENE,
            replies.Scenes,
            lambda c: saved_scenes.remove(c.values.get("scene"), c.setting()).data(),
        ),
    ]


def router() -> Router:
    questions = [
        _endpoint(
            f"/feats/{name}" if name in FEATS else f"/{name}",
            f"feat.{name}",
            requests.for_subject(name),
            replies.Answer,
            partial(_play, name),
        )
        for name in subjects.SUBJECTS
    ]
    adjustments = [
        _endpoint(f"/{kind}", f"command.{kind}", requests.POINTS, replies.Roster, partial(_adjust, kind))
        for kind in upkeep.ADJUSTMENTS
    ]
    others = [
        _endpoint("/resume", "command.resume", requests.RESUME, replies.Answer, _resume),
        _endpoint(
            "/pauses",
            "page.pauses",
            None,
            replies.Pauses,
            lambda c: resuming.listing(c.setting()).data(),
            "GET",
        ),
        _endpoint(
            "/limits",
            "command.limits",
            requests.LIMITS,
            replies.Limits,
            lambda c: lookups.limits(c.values, c.setting()).data(),
        ),
        _endpoint(
            "/rules", "command.rules", None, replies.Rules, lambda c: lookups.rules(c.setting()).data(), "GET"
        ),
        _endpoint(
            "/rules",
            "input.save",
            requests.RULES,
            replies.Rules,
            lambda c: upkeep.save_rules(c.setting()).data(),
        ),
        _endpoint(
            "/sheet",
            "command.sheet",
            requests.SHEET,
            replies.Party,
            lambda c: lookups.sheets(c.sheets(), Terms.read(None, 0, c.values.get("book"))).data(),
        ),
        _endpoint("/export", "command.export", requests.EXPORT, replies.Export, _export),
        _endpoint(
            "/party", "command.party", None, replies.Roster, lambda c: upkeep.show(c.setting()).data(), "GET"
        ),
        _endpoint(
            "/party/add",
            "party.add",
            requests.SHEETS,
            replies.Roster,
            lambda c: upkeep.add(c.sheets(), c.setting(with_sheets=False), c.values.get("npc")).data(),
        ),
        _endpoint("/party/set", "party.set", requests.SET, replies.Roster, _set),
        _endpoint(
            "/party/remove",
            "party.remove",
            requests.REMOVE,
            replies.Roster,
            lambda c: upkeep.remove(c.who, c.setting()).data(),
        ),
        _endpoint(
            "/rest",
            "feat.rest",
            requests.REST,
            replies.Roster,
            lambda c: upkeep.rest(c.values.get("time"), c.who, c.setting()).data(),
        ),
        _endpoint("/undo", "command.undo", None, replies.Roster, lambda c: upkeep.undo(c.setting()).data()),
        _endpoint("/redo", "command.redo", None, replies.Roster, lambda c: upkeep.redo(c.setting()).data()),
        _endpoint(
            "/revive",
            "command.revive",
            requests.REVIVE,
            replies.Roster,
            lambda c: upkeep.revive(c.who, c.setting()).data(),
        ),
        _endpoint("/say", "command.say", requests.SAY, replies.Said, _say),
    ]
    return Router(
        "/api/v1", route_handlers=[*questions, *adjustments, *others, *_scene_endpoints(), _log, _report]
    )
