"""The screen on which a feat is tried: its form, with its odds or its roll."""

from typing import Any

from karada.app import subjects
from karada.app.answering import answer as answer_to
from karada.app.question import Question
from karada.app.setting import Setting
from karada.books.scope import Scope
from karada.engine.survey import Surveyor
from karada.feats import Feat
from karada.page import real_dice
from karada.page.curve import Plot, plot_for
from karada.page.exchange import Reply, Request, redirect
from karada.page.feat_form import ABOUT_THE_CHARACTER, Form
from karada.page.form_values import Values, filled_in, link
from karada.page.rendering import render
from karada.page.result import NO_ANSWER
from karada.report.blocks import Line
from karada.words.errors import KaradaError


def show(request: Request) -> Reply:
    typed = filled_in(request.query)
    if "switch" in typed:
        return redirect(_other_tab(typed))
    form = Form(typed, request.lang)
    if form.name == subjects.CHASE and form.untouched:
        names = [*typed.get("who", ()), *(scope.who.name for scope in _party(request))]
        form.typed |= dict(zip(subjects.RUNNERS, dict.fromkeys(names), strict=False))
    return show_odds(request, form)


def show_odds(request: Request, form: Form, **shown: Any) -> Reply:
    surveyor = Surveyor()  # the chart reuses its work
    try:
        question = Question(form.name, form.values(rolling=False), Setting(request.campaign))
        answer = answer_to(question, surveyor)
        blocks = [*answer.blocks(), *map(Line, answer.remarks)]
    except KaradaError as error:
        return show_form(request, form, error, **shown)
    plot: Plot | None = None
    if question.options.odds and form.feat and isinstance(question.subject, Feat):
        plot = plot_for(question.subject, question.actors, question.terms, surveyor)
    return show_form(request, form, answered=answer, blocks=blocks, plot=plot, **shown)


def show_form(request: Request, form: Form, error: KaradaError | None = None, **shown: Any) -> Reply:
    return render(
        request,
        "ask_update.html" if request.fragment_only else "ask.html",
        error,
        headers={"hx-replace-url": form.link} if request.fragment_only else None,
        form=form,
        values=form.typed,
        party=_party(request),
        subjects=subjects.SUBJECTS,
        runners=subjects.RUNNERS,
        changes=real_dice.CHANGES,
        paused=0 if request.fragment_only else _pause_count(request),
        **NO_ANSWER | shown,
    )


def _other_tab(typed: Values) -> str:
    """The character goes along to the other feat."""
    kept = {name: typed[name] for name in ABOUT_THE_CHARACTER if name in typed}
    if typed["switch"] == subjects.CHASE:  # typed numbers would be taken for both runners
        kept = {"who": typed.get("who", [])}
    return link("/", {"feat": typed["switch"], **kept}) + "#chosen"


def _party(request: Request) -> list[Scope]:
    if request.campaign is None:
        return []
    with Setting(request.campaign).opened() as campaign:
        return list(map(campaign.terms().scope, campaign.party()))


def _pause_count(request: Request) -> int:
    if request.campaign is None:
        return 0
    with Setting(request.campaign).opened() as campaign:
        return len(campaign.pauses())
