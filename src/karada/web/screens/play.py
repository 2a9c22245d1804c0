"""A scene: its next rolls while it is played, and then how it went."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from karada.app.access.log_view import LogView
from karada.app.access.visibility import Visibility
from karada.app.history import undoing
from karada.app.play import aid, live
from karada.app.play.accounts import account_of
from karada.app.play.advancing import visibility_in
from karada.app.play.readiness import require_ready
from karada.app.play.reporting import title_of, told
from karada.app.questions.asking import answer
from karada.app.questions.ignored_values import oversights
from karada.app.questions.question import Question, play_for
from karada.report.text import hindrances
from karada.report.text.blocks import Line
from karada.report.text.log import USUAL_ROWS
from karada.scenes.play import Play
from karada.web.diagrams import picture
from karada.web.forms.form_values import filled_in
from karada.web.http import Done, PageRoute, Reply, Visit, redirect
from karada.web.play import in_play, noted_scenes, scene_view
from karada.web.play.openings import openings
from karada.web.play.play_buttons import press, scene_in, where_it_was
from karada.web.play.play_links import question_link, scene_link, scene_values, way_back
from karada.web.rendering import render
from karada.words.errors import KaradaError
from karada.words.measures import shown_in


def begin(visit: Visit, question: Question, by_hand: bool, kept: Mapping[str, str] = {}) -> Done:
    """Rolls it all at once, or else starts it with everyone's first roll waiting."""
    asked = question_link(question, visit.lang, kept)
    with question.context.opened(write=True) if question.recorded else nullcontext():
        begun = play_for(question, asked)
        require_ready(begun, question.context, dict(visit.form).get("despite", ""))
        play = (live.start(begun, question.context) if by_hand else answer(question, asked=asked)).play
    assert play
    more = {"all_rolls": "on"} if question.options.all_rolls else {}
    return Done(scene_link(play, **more), [*map(Line, (*question.remarks, *oversights(question)))])


def show(visit: Visit) -> Reply:
    typed = filled_in(visit.query)
    with nullcontext() if "code" in typed else visit.context.opened():
        if not (play := scene_in(typed, visit)):
            if not (visit.role.is_gm or visit.error or visit.done):
                return redirect("/table")  # where a phone that was left lying gets its next roll
            return render(visit, "play_gone.html", None if visit.done else KaradaError("play.gone"))
        visibility = visibility_in(visit.context, bool(play.id))
        changes = _changes(play, visibility, visit)
    with shown_in(play.scene.units):
        return _scene(visit, play, visibility, changes)


def _scene(visit: Visit, play: Play, visibility: Visibility, changes: dict[str, Any]) -> Reply:
    typed = filled_in(visit.query)
    moved_on, account = _moved_on(play, visit), account_of(play, visibility)
    shown: dict[str, Any] = changes | {
        "title": title_of(play, visibility, named=False),
        "scene": scene_values(play),
        "secret": play.secret,
        "openings": openings(visit, play),
        "drawn": picture.draw(account),
        "hindrances": [*hindrances.of_teams(account), *hindrances.of_the_down(account)],
        "question": way_back(play, visit.role.is_gm or play.by_player or not play.id),
    }
    if not play.is_over:
        return render(
            visit,
            "play.html",
            cards=sorted(
                scene_view.cards(play, visibility, typed, moved_on), key=lambda card: not card.prompt
            ),
            states=list(scene_view.states(play, visibility)),
            several=bool(play.result.tries[1:] or play.places[1:]),
            recorded=bool(play.id),
            **shown,
        )
    answered = told(play, visibility)
    return render(
        visit,
        "play_over.html",
        ending=scene_view.conclusion(
            play, visibility, answered, None if "all_rolls" in typed else USUAL_ROWS, moved_on
        ),
        message=answered.as_message(visit.lang),
        upcoming=noted_scenes.next_and_rest(visit)[0]
        if play.id and play.asked.startswith("/notes")
        else None,
        onward=in_play.onward(visit, play.id) if play.id else None,
        at_once=play.playthrough.seed is not None,
        **shown,
    )


def _moved_on(play: Play, visit: Visit) -> set[int]:
    if not play.id or play.scene.is_written:
        return set()
    with visit.context.opened() as campaign:
        return {place for place in play.places if aid.has_moved_on(play, place, campaign)}


def _changes(play: Play, visibility: Visibility, visit: Visit) -> dict[str, Any]:
    """Undo is offered here only for what was done in this scene."""
    if not (play.id and (visit.role.is_gm or visit.role.member)):
        return {"undoable": None, "may_abandon": False}
    with visit.context.opened() as campaign:
        entry = LogView(campaign, visit.role).next_to_undo()
        may_abandon = visibility.may_abandon(campaign.plays.as_kept(play.id) or play)
    undoable = undoing.on_offer(visit.context)[0] if entry and entry.about.play == play.id else None
    return {"may_abandon": may_abandon, "undoable": undoable}


ROUTES = [PageRoute("GET", "/play", show), PageRoute("POST", "/play", press, where_it_was)]
