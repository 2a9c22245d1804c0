"""The party: who is in it, and what happens to them between feats."""

from typing import Any

from karada.app import resuming, upkeep
from karada.app.answer import Answer
from karada.app.setting import Setting
from karada.page.exchange import Reply, Request
from karada.page.form_values import Values
from karada.page.rendering import render
from karada.page.route import Route
from karada.report import log, paused
from karada.scenes.play import waiting_in
from karada.sheets.draft import Sheet
from karada.sheets.several import read_several
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase


def show(request: Request, **shown: Any) -> Reply:
    setting = Setting(request.campaign)
    with setting.opened() as campaign:
        party = list(map(campaign.terms().scope, campaign.party()))
        pauses = [
            (go.pause, paused.title(go.so_far, names), log.waiting_roll(result))
            for go, names in resuming.waiting(setting)
            if (result := waiting_in(go.so_far))
        ]
    return render(request, "party.html", party=party, pauses=pauses, invitation=request.invitation, **shown)


def change(request: Request) -> Reply:
    return change_and_show(request, _act, show)


def _act(request: Request, values: Values) -> Answer:
    setting, action, who = Setting(request.campaign), values.get("action", ""), values.get("who", [])
    if action == "add":
        return upkeep.add(_sheets(request, values), setting)
    if action in upkeep.ADJUSTMENTS:
        return upkeep.adjust(action, values.get("points"), who, setting)
    if action == "rest":
        return upkeep.rest(values.get("time"), who, setting)
    if action == "remove":
        return upkeep.remove(who, setting)
    if action == "undo":
        return upkeep.undo(setting)
    raise KaradaError("request.unreadable")


def _sheets(request: Request, values: Values) -> list[Sheet]:
    pasted = [(values["sheets"], Phrase("page.pasted").say(request.lang))] if "sheets" in values else []
    # A file field that was left empty is sent as a file with no name.
    files = [
        (each.content, each.filename) for each in request.uploads if each.field == "files" and each.filename
    ]
    try:
        if not (pasted or files):
            raise KaradaError("page.nothing_pasted")
        return read_several([*pasted, *files])
    except KaradaError as error:
        raise error.about("sheets") from None


ROUTES = [Route("GET", "/party", show)]
