"""The screen that stays open through the evening."""

from collections.abc import Callable
from functools import partial
from typing import Any

from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.history import log_entries, undoing
from karada.app.questions import saved_scenes
from karada.books.shelf import BOOK
from karada.report.text import characters
from karada.web.forms.form import GROUPS
from karada.web.forms.form_values import came_from, filled_in, names_in
from karada.web.http import Done, PageRoute, Reply, Visit
from karada.web.play import in_play, noted_scenes
from karada.web.play.openings import openings
from karada.web.play.play_links import scene_link
from karada.web.rendering import render
from karada.web.screens import one_line
from karada.words.errors import KaradaError

_LATEST = 6
_NO_CAMPAIGN: dict[str, Any] = dict.fromkeys(("party", "saved", "in_play", "prompts", "latest"), ())


def show(visit: Visit) -> Reply:
    typed, said, error = filled_in(visit.query), [], None
    try:
        said = one_line.reply(typed, visit) if "say" in typed else []
    except KaradaError as refusal:
        error = refusal.about("say")
    return render(
        visit,
        "table.html",
        error,
        values=filled_in(visit.form) if visit.error else {},
        asked=typed.get("say"),
        said=said,
        groups=GROUPS,
        openings=openings(visit),
        noted=noted_scenes.next_and_rest(visit),
        conditions=characters.conditions,
        **_as_it_stands(visit) if visit.campaign else _NO_CAMPAIGN,
    )


def _as_it_stands(visit: Visit) -> dict[str, Any]:
    context = visit.context
    with context.opened() as campaign:
        terms = campaign.terms()
        scenes = saved_scenes.as_they_stand(campaign) if visit.role.is_gm else []
        started = {key: scene_link(play) for key, play in saved_scenes.in_play(campaign)} if scenes else {}
        entries = log_entries.folded(log_entries.page(context, None, _LATEST))
        shown = {
            "book": terms.book_name,
            "books": BOOK.choices,
            "party": [(member, terms.scope(member.who)) for member in context.members()],
            "saved": [(scene, saved_scenes.summary(scene), started.get(str(scene.id))) for scene in scenes],
            "latest": [(entry, log_entries.Stored(entry, body=False)) for entry in entries],
        }
    # A writer waits for every reader, so the odds are worked out with the file closed.
    return shown | {"in_play": in_play.scenes(visit), "prompts": in_play.prompts(visit)}


def pick(visit: Visit) -> Done:
    """With no member, the player chooses again."""
    typed = filled_in(visit.form)
    chosen = visit.context.choose(names_in(typed, visit))[0].id if "member" in typed else 0
    return Done("/", picked=chosen)


def _reverse(reverse: Callable[[Context, str | None], Answer], visit: Visit) -> Done:
    return Done(came_from(visit), reverse(visit.context, filled_in(visit.form).get("stamp")).blocks()[:1])


ROUTES = [
    PageRoute("GET", "/table", show),
    PageRoute("POST", "/say", one_line.send),
    PageRoute("POST", "/pick", pick),
    PageRoute("POST", "/undo", partial(_reverse, undoing.undo)),
    PageRoute("POST", "/redo", partial(_reverse, undoing.redo)),
]
