"""One member of the party, to edit or to copy."""

from typing import Any

from karada.app import lookups, upkeep
from karada.app.setting import Setting
from karada.books.stats import FIELDS
from karada.inputs.declare import Input, given_inputs
from karada.inputs.kinds import Flag
from karada.page.exchange import Reply, Request
from karada.page.form_values import filled_in
from karada.page.rendering import render
from karada.page.route import Route
from karada.words.errors import KaradaError


def show(request: Request) -> Reply:
    return _screen(request, next((value for name, value in request.query if name == "who"), ""))


def save(request: Request) -> Reply:
    """Only what was edited is saved: the character may have rolled since the form was drawn."""
    values = filled_in(request.form)
    name = "".join(values.get("who", ()))
    edited: dict[str, Any] = {
        key: key in values if isinstance(field.kind, Flag) else values.get(key, field.default)
        for key, field in FIELDS.items()
        if _as_shown(field, values.get(key)) != _as_shown(field, values.get(f"was_{key}"))
    }
    if not edited:
        return _screen(request, name)
    try:
        cleared = [key for key, value in edited.items() if value is None or key == "traits"]
        done = upkeep.change(name, edited, cleared, Setting(request.campaign))
    except KaradaError as error:
        return _screen(request, name, error=error, values=values)
    return _screen(request, edited.get("name", name), notice=done.blocks()[:1])


def _as_shown(field: Input[Any], typed: str | None) -> object:
    return bool(typed) if isinstance(field.kind, Flag) else typed


def _screen(request: Request, name: str, **shown: Any) -> Reply:
    setting = Setting(request.campaign)
    who = setting.choose([name])[0].who
    stored = {field.name: field.kind.write(value) for field, value in given_inputs(who)}
    copies = {
        to: lookups.export(to, [who.name], setting, request.lang).content for to in ("ccfolia", "palette")
    }
    shown.setdefault("values", stored | {f"was_{key}": text for key, text in stored.items()})
    return render(request, "member.html", who=who, fields=FIELDS.values(), copies=copies, **shown)


ROUTES = [Route("GET", "/member", show)]
