"""The page's addresses, and the one function that answers them."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from karada.app.access import links, receipts
from karada.app.context import Context
from karada.app.sample import filling
from karada.campaign.database import connecting_once
from karada.records import replace
from karada.report.text.blocks import Headline, Line
from karada.web import sample_addresses, static_files
from karada.web.forms.form_values import came_from, filled_in
from karada.web.http import Done, PageRoute, Reply, Request, Visit
from karada.web.rendering import error_page, is_newcomer
from karada.web.screens import (
    campaign_file,
    feat,
    log,
    member,
    notes,
    party,
    play,
    review,
    roll,
    rules,
    sample,
    scene,
    table,
)
from karada.words.errors import KaradaError
from karada.words.phrase import on_the_page, say


def _home(visit: Visit) -> Reply:
    """Shared addresses put their question here, and a newcomer is shown one."""
    asked = filled_in(visit.query)
    is_question = "say" not in asked if asked else is_newcomer(visit) and not (visit.error or visit.done)
    return feat.show(visit) if is_question else table.show(visit)


def _revision(visit: Visit) -> Reply:
    """Every open page asks for this, to learn whether it is out of date."""
    return Reply(200, {"content-type": "text/plain", "cache-control": "no-store"}, visit.revision.encode())


_SCREENS = (
    scene,
    table,
    roll,
    play,
    party,
    review,
    member,
    campaign_file,
    log,
    rules,
    notes,
    feat,
    sample,
    static_files,
)
ROUTES = (
    PageRoute("GET", "/", _home),
    PageRoute("GET", "/revision", _revision),
    *(route for screen in _SCREENS for route in screen.ROUTES),
)


@on_the_page()
@connecting_once()
def respond(request: Request) -> Reply:
    """Whatever is wrong with the request comes back as a page that says so."""
    visit = visit_for(replace(request, path="/" + request.path.strip("/")))
    try:
        reply = _answer(visit)
    except (RecursionError, UnicodeError):
        reply = error_page(visit, KaradaError("request.unreadable"))
    return addressed(reply, request)


def addressed(reply: Reply, request: Request) -> Reply:
    return sample_addresses.kept_inside(reply, request.sample) if request.sample else reply


def visit_for(request: Request) -> Visit:
    return Visit(**vars(request), context=Context(request.campaign, in_full=True, role=request.role))


def _answer(visit: Visit) -> Reply:
    by_method = {route.method: route for route in ROUTES if route.covers(visit.path)}
    if not by_method:
        return error_page(visit, KaradaError("request.not_found"), 404)
    if not (route := by_method.get(visit.method)):
        return error_page(visit, KaradaError("request.wrong_method"), 405, allow=", ".join(by_method))
    try:
        if visit.sample and visit.campaign:
            filling.fill_if_new(Context(visit.campaign), visit.sample)
        if route.method == "POST":
            return _submitted(route, visit)
        if visit.campaign and not route.is_folder:
            with visit.context.opened() as campaign:
                visit = replace(
                    visit, revision=campaign.marks.revision(), identity=links.identity_of(campaign)
                )
        with nullcontext() if route.is_folder else visit.context.in_its_units():
            reply = route.answer(visit)
    except KaradaError as error:
        return error_page(visit, visit.error or error)
    assert isinstance(reply, Reply)
    return reply


def _submitted(route: PageRoute, visit: Visit) -> Reply:
    """The screen that follows is sent at once, under its own address, so a reload repeats nothing."""
    try:
        with visit.context.in_its_units():
            done = _once(visit, route.answer)
    except _OtherCampaign as error:  # what was typed must not be shown on someone else
        return _shown("/", replace(visit, form=()), None, error)
    except KaradaError as error:
        return _shown(route.if_refused(visit) if route.if_refused else came_from(visit), visit, None, error)
    if done.picked is not None:
        visit = replace(visit, role=visit.role._replace(member=done.picked))
    return replace(_shown(done.address, visit, done, None), picked=done.picked)


class _OtherCampaign(KaradaError):
    """The form was drawn before another campaign took this one's place."""


def _once(visit: Visit, act: Callable[[Visit], Reply | Done]) -> Done:
    """However often the form is sent. A repeat leads to the same screen, with the notice's first line."""
    first: list[Done] = []

    def acted() -> str:
        _require_same_campaign(visit)
        done = act(visit)
        assert isinstance(done, Done)
        first.append(done)
        said = [say(each.text, visit.lang) for each in done.notice[:1] if isinstance(each, Headline | Line)]
        return json.dumps([done.address, said, done.stamp, done.picked])

    asked = sha256(repr((visit.path, visit.form, visit.uploads)).encode()).hexdigest()
    drawn = dict(visit.form).get("once")  # without the script, a form is known by when it was drawn
    key = visit.key or (drawn and drawn + asked)
    receipt = receipts.once(visit.context, key, asked, acted) if key else acted()
    if first:
        return first[0]
    address, said, stamp, picked = json.loads(receipt)
    return Done(address, [Headline(text) for text in said], stamp, picked)


def _require_same_campaign(visit: Visit) -> None:
    drawn_for = dict(visit.form).get("once", "").rpartition(".")[0]
    if drawn_for and visit.campaign:
        with visit.context.opened() as campaign:
            if links.identity_of(campaign) != drawn_for:
                raise _OtherCampaign("form.other_campaign")


def _shown(address: str, visit: Visit, done: Done | None, error: KaradaError | None) -> Reply:
    parts = urlsplit(address)
    context = Context(visit.campaign, in_full=True, role=visit.role)
    query = tuple(parse_qsl(parts.query, keep_blank_values=True))
    return _answer(
        replace(
            visit,
            method="GET",
            path=parts.path,
            query=query,
            context=context,
            done=done,
            error=error,
            posted_to=visit.path,
        )
    )
