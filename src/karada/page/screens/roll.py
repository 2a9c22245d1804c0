"""The buttons under a feat's form: roll it, roll it with real dice, or take the roll back."""

from karada.app import upkeep
from karada.app.answering import answer
from karada.app.question import Question
from karada.app.setting import Setting
from karada.page import real_dice
from karada.page.exchange import Reply, Request
from karada.page.feat_form import Form
from karada.page.form_values import filled_in
from karada.page.result import rolled
from karada.page.route import Route
from karada.page.screens.feat import show_form, show_odds
from karada.words.errors import KaradaError


def play(request: Request) -> Reply:
    form = Form(filled_in(request.form), request.lang)
    button = form.typed.get("how")
    if button in real_dice.BUTTONS:
        return _by_hand(request, form, button)
    return _undo(request, form) if button == "undo" else _roll(request, form)


def _by_hand(request: Request, form: Form, button: str) -> Reply:
    setting, values = Setting(request.campaign), form.values(rolling=True) | {"seed": None}
    shown = real_dice.press(button, form.typed, lambda: Question(form.name, values, setting).round(), setting)
    return show_form(request, form, **shown)


def _roll(request: Request, form: Form) -> Reply:
    try:
        question = Question(form.name, form.values(rolling=True), Setting(request.campaign))
        shown = rolled(answer(question), question.options.all_rolls)
    except KaradaError as error:
        return show_form(request, form, error)
    return show_form(request, form, **shown)


def _undo(request: Request, form: Form) -> Reply:
    try:
        undone = upkeep.undo(Setting(request.campaign), form.typed.get("stamp"))
    except KaradaError as error:
        return show_form(request, form, error)
    return show_odds(request, form, notice=undone.blocks()[:1])


ROUTES = []
