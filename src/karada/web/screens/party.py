"""The party: who is in it, and what happens to them between feats."""

from karada.app.answer import Answer
from karada.app.party import editing, pools, reviewing
from karada.app.questions import lookups
from karada.records import replace
from karada.report.text import characters
from karada.report.text.blocks import Block, Line
from karada.sheets.several import read_several
from karada.sheets.sheet import Sheet
from karada.web.forms.form_values import Values, filled_in, names_in
from karada.web.http import Done, PageRoute, Reply, Visit, download
from karada.web.rendering import render
from karada.web.screens import review
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase


def show(visit: Visit) -> Reply:
    with visit.context.opened() as campaign:
        terms = campaign.terms()
        party = [(member, terms.scope(member.who)) for member in visit.context.members()]
    sent, report = filled_in(visit.form), list[Block]()
    if visit.done and "review" in sent:  # too long for a notice, so the screen shows it
        report = list(visit.done.notice)
        visit = replace(visit, done=visit.done._replace(notice=report[:1]))
    return render(
        visit,
        "party.html",
        address="/party",
        pcs=[(member, scope) for member, scope in party if not member.npc],
        npcs=[(member, scope) for member, scope in party if member.npc],
        conditions=characters.conditions,
        extras_text=characters.extras_text,
        sent=sent,
        report=report,
        reread=reviewing.find(filled_in(visit.query).get("review", ""), visit.context),
    )


def change(visit: Visit) -> Done:
    values = filled_in(visit.form)
    if values.get("action") in ("add", "add-npcs"):
        return _read(visit, values)
    with visit.context.opened(write=True):  # no name changes hands between finding it and using it
        answer = _act(visit, values)
    headline, *details = answer.blocks()
    return Done("/party", [headline, *(each for each in details if isinstance(each, Line))], answer.stamp)


def _act(visit: Visit, values: Values) -> Answer:
    context, action, who = visit.context, values.get("action", ""), names_in(values, visit)
    if not who:  # to `rest`, no names means everyone
        raise KaradaError("party.nobody").about("who")
    if action in pools.ADJUSTMENTS:
        return pools.adjust(action, values.get("points"), who, context)
    if action == "rest":
        return pools.rest(values.get("time"), who, context)
    if action == "revive":
        return pools.revive(who, context)
    if action == "remove":
        return editing.remove(who, context)
    raise KaradaError("request.unreadable")


def _read(visit: Visit, values: Values) -> Done:
    """A plain add leaves the mark alone, so updating an NPC's sheet never shows it to the players."""
    npc = True if values["action"] == "add-npcs" else None
    reviewing.require_allowed(visit.role, npc)
    try:
        read = reviewing.begin(_sheets(visit, values), visit.context, npc, values.get("sheets", ""))
    except KaradaError as error:
        raise error.about("sheets") from None
    return Done(review.address(read))


def _sheets(visit: Visit, values: Values) -> list[Sheet]:
    pasted = [(values["sheets"], Phrase("page.pasted").say(visit.lang))] if "sheets" in values else []
    # A file field that was left empty is sent as a file with no name.
    files = [
        (each.content, each.filename) for each in visit.uploads if each.field == "files" and each.filename
    ]
    if not (pasted or files):
        raise KaradaError("page.nothing_pasted")
    return read_several([*pasted, *files])


def export(visit: Visit) -> Reply:
    """Characters as a file for another tool."""
    values = filled_in(visit.query)
    with visit.context.opened():
        who = names_in(values, visit)
        content, suffix = lookups.export(values.get("to"), who, visit.context, visit.lang)
    return download(content, (who[0] if len(who) == 1 else "party") + suffix)


ROUTES = [
    PageRoute("GET", "/party", show),
    PageRoute("POST", "/party", change, takes_uploads=True),
    PageRoute("GET", "/export", export),
]
