"""The buttons under a feat's form: roll it, roll it with real dice, or take the roll back."""

from karada.app import upkeep
from karada.app.question import Question
from karada.app.setting import Setting
from karada.page.exchange import Reply, Request
from karada.page.feat_form import Form
from karada.page.form_values import filled_in
from karada.page.screens import real_dice
from karada.page.screens.feat import show_form, show_odds, show_rolled
from karada.words.errors import KaradaError


def play(request: Request) -> Reply:
    form = Form(filled_in(request.form), request.lang)
    button = form.typed.get("how")
    if button in real_dice.BUTTONS:
        return real_dice.play(request, form, button)
    return _undo(request, form) if button == "undo" else _roll(request, form)


def _roll(request: Request, form: Form) -> Reply:
    try:
        question = Question(form.name, form.values(rolling=True), Setting(request.campaign))
        answer = question.answer()
    except KaradaError as error:
        return show_form(request, form, error)
    return show_rolled(request, form, question, answer)


def _undo(request: Request, form: Form) -> Reply:
    try:
        undone = upkeep.undo(Setting(request.campaign), form.typed.get("stamp"))
    except KaradaError as error:
        return show_form(request, form, error)
    return show_odds(request, form, notice=undone.blocks()[:1])
