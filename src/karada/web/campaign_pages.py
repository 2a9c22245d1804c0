"""The pages for the party, its members, the log, the rules and the card."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

import segno
from litestar import Response, Router, get, post
from litestar.concurrency import sync_to_thread
from litestar.datastructures import UploadFile

from karada.app import history, look, upkeep
from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.inputs.declare import given_inputs
from karada.report import reference
from karada.rules.character import FIELDS
from karada.rules.house import SWITCHES
from karada.sheets.reading import read_sheets
from karada.web.guard import AnyRequest, language_for
from karada.web.limits import UPLOAD_BODY
from karada.web.pages import form_values, page, setting_for
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

_Values = dict[str, Any]
_LOG_PAGE = 50
_KEPT = ("who", "time", "points")  # so that a second tap does the same again


def _attempt(
    show: Callable[..., Response[str]], request: AnyRequest, values: _Values, act: Callable[[], Answer]
) -> Response[str]:
    """Show the page again: with what was done, or with the error and what was typed."""
    try:
        done = act().blocks()
    except KaradaError as error:
        return show(request, error=error, values=values)
    return show(request, notice=done, values={key: values[key] for key in _KEPT if key in values})


def _party_page(request: AnyRequest, **shown: Any) -> Response[str]:
    with setting_for(request).opened() as campaign:
        party = campaign.party()
    invitation = request.app.state.access.invitation
    qr_code = segno.make(invitation).svg_inline(scale=5, light="#fff", omitsize=True) if invitation else None
    return page(request, "party.html", party=party, invitation=invitation, qr_code=qr_code, **shown)


def _change_party(request: AnyRequest, values: _Values, files: list[tuple[bytes, str]]) -> Answer:
    setting, action, who = setting_for(request), values.get("action", ""), values.get("who", [])
    if action == "add":
        pasted = (
            [(values["sheets"], Phrase("page.pasted").say(language_for(request)))]
            if "sheets" in values
            else []
        )
        try:
            if not (files or pasted):
                raise KaradaError("page.nothing_pasted")
            read = [sheet for content, name in (*pasted, *files) for sheet in read_sheets(content, name)]
        except KaradaError as error:
            raise error.about("sheets") from None
        return upkeep.add(read, setting)
    if action in upkeep.ADJUSTMENTS:
        return upkeep.adjust(action, values.get("points"), who, setting)
    if action == "rest":
        return upkeep.rest(values.get("time"), who, setting)
    if action == "remove":
        return upkeep.remove(who, setting)
    if action == "undo":
        return upkeep.undo(setting)
    raise KaradaError("request.unreadable")


@get("/party", sync_to_thread=True)
def _party(request: AnyRequest) -> Response[str]:
    return _party_page(request)


@post("/party", status_code=200, request_max_body_size=UPLOAD_BODY)
async def _party_changed(request: AnyRequest) -> Response[str]:
    sent = await request.form()
    files = [
        (await each.read(), each.filename)
        for each in sent.getall("files", [])
        if isinstance(each, UploadFile) and each.filename
    ]
    values = form_values(sent)
    return await sync_to_thread(
        _attempt, _party_page, request, values, partial(_change_party, request, values, files)
    )


def _member_page(name: str, request: AnyRequest, **shown: Any) -> Response[str]:
    setting, lang = setting_for(request), language_for(request)
    who = setting.choose([name])[0]
    stored = {field.name: field.kind.write(value) for field, value in given_inputs(who)}
    copies = {to: look.export(to, [who.name], setting, lang).content for to in ("ccfolia", "palette")}
    shown.setdefault("values", stored | {f"was_{key}": text for key, text in stored.items()})
    return page(request, "member.html", who=who, fields=FIELDS.values(), copies=copies, **shown)


@get("/member", sync_to_thread=True)
def _member(request: AnyRequest) -> Response[str]:
    return _member_page(request.query_params.get("who", ""), request)


def _save_member(request: AnyRequest, values: _Values) -> Response[str]:
    """Only what was edited is saved: the character may have rolled since the form was drawn."""
    name = "".join(values.get("who", ()))
    edited = {
        key: values.get(key, field.default)
        for key, field in FIELDS.items()
        if values.get(key) != values.get(f"was_{key}")
    }
    if not edited:
        return _member_page(name, request)
    try:
        cleared = [key for key, value in edited.items() if value is None]
        done = upkeep.change(name, edited, cleared, setting_for(request))
    except KaradaError as error:
        return _member_page(name, request, error=error, values=values)
    return _member_page(edited.get("name", name), request, notice=done.blocks()[:1])


@post("/member", status_code=200)
async def _member_changed(request: AnyRequest) -> Response[str]:
    return await sync_to_thread(_save_member, request, form_values(await request.form()))


def _attachment(content: str | bytes, name: str) -> Response[bytes]:
    return Response(
        content.encode() if isinstance(content, str) else content,
        media_type="application/octet-stream",
        headers={"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"},
    )


@get("/export", sync_to_thread=True)
def _export(request: AnyRequest) -> Response[bytes]:
    values = form_values(request.query_params)
    who = values.get("who", [])
    content, suffix = look.export(values.get("to"), who, setting_for(request), language_for(request))
    return _attachment(content, (who[0] if len(who) == 1 else "party") + suffix)


@get("/log", sync_to_thread=True)
def _log(request: AnyRequest) -> Response[str]:
    return page(
        request, "log.html", blocks=history.log(_LOG_PAGE, setting_for(request), newest_first=True).blocks()
    )


@get("/log.md", sync_to_thread=True)
def _report(request: AnyRequest) -> Response[bytes]:
    return _attachment(
        history.play_report(None, setting_for(request), language_for(request)), "karada-log.md"
    )


def _rules_page(request: AnyRequest, **shown: Any) -> Response[str]:
    setting = setting_for(request)
    rules = setting.house_rules()
    return page(
        request,
        "rules.html",
        rules=rules,
        changed=reference.changed(rules),
        switches=SWITCHES.values(),
        topics=list(reference.topics()),
        can_save=setting.campaign is not None,
        **shown,
    )


@get("/rules", sync_to_thread=True)
def _rules(request: AnyRequest) -> Response[str]:
    return _rules_page(request)


@post("/rules", status_code=200)
async def _rules_changed(request: AnyRequest) -> Response[str]:
    values = form_values(await request.form())
    setting = Setting(
        setting_for(request).campaign, rules={name: values[name] for name in SWITCHES if name in values}
    )
    return await sync_to_thread(_attempt, _rules_page, request, values, partial(upkeep.save_rules, setting))


@get("/card", sync_to_thread=True)
def _card(request: AnyRequest) -> Response[str]:
    blocks = look.limits(form_values(request.query_params), setting_for(request)).blocks()
    return page(request, "card.html", blocks=blocks)


def router() -> Router:
    handlers = [
        _party,
        _party_changed,
        _member,
        _member_changed,
        _export,
        _log,
        _report,
        _rules,
        _rules_changed,
        _card,
    ]
    return Router("/", route_handlers=handlers, include_in_schema=False)
