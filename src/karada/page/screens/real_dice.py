"""A feat rolled with real dice: asks for each total in turn, and can stop before any of them."""

from typing import NamedTuple

from karada.app import subjects
from karada.app.question import Question
from karada.app.setting import Setting
from karada.characters.character import after_cost
from karada.engine.sources import Seeded, TooFewDice, Wanted
from karada.inputs.declare import given_inputs
from karada.inputs.kinds import TOTALS, Whole
from karada.page.exchange import Reply, Request
from karada.page.feat_form import ABOUT_THE_CHARACTER, Form
from karada.page.form_values import Values, link
from karada.page.screens.feat import show_form, show_rolled
from karada.report import log, resume
from karada.report.blocks import Block
from karada.scenes.rolled import Result
from karada.words.errors import KaradaError
from karada.words.phrase import Text

BUTTONS = ("hand", "next", "throw", "stop")
_DICE_COUNT = Whole(1, 10**6)


class Asking(NamedTuple):
    """A roll with real dice that is waiting for its next total."""

    question: Text
    so_far: list[Block]
    dice: str
    wanted: Wanted


def play(request: Request, form: Form, button: str) -> Reply:
    if button == "hand":
        return _replay(request, form, [])
    earlier = list(TOTALS.read(form.typed.get("dice", "")))
    try:
        return _replay(request, form, [*earlier, _latest_total(button, form.typed)])
    except KaradaError as error:  # a total that these dice cannot make: ask for the same roll again
        return _replay(request, form, earlier, error.about("total"))


def _latest_total(button: str, typed: Values) -> int | None:
    if button == "throw":  # nobody has 22 dice to hand
        source = Seeded()
        return sum(source.die(6) for _ in range(_DICE_COUNT.read(typed.get("count", ""))))
    return None if button == "stop" else TOTALS.read_one(typed.get("total", ""))


def _replay(
    request: Request, form: Form, dice: list[int | None], mistake: KaradaError | None = None
) -> Reply:
    values = form.values(rolling=True) | {"dice": dice, "seed": None}
    try:
        question = Question(form.name, values, Setting(request.campaign))
        answer = question.answer()
    except TooFewDice as waiting:
        wanted = waiting.wanted
        so_far: list[Block] = [*log.table(log.rows_of(wanted.roller), log.USUAL_ROWS)]
        asking = Asking(log.asking(wanted), so_far, TOTALS.write(tuple(dice)), wanted)
        return show_form(request, form, mistake, asking=asking)
    except KaradaError as error:
        if error.field == "dice" and mistake is None:
            raise
        return show_form(request, form, error)
    stopped = [(each.character.name, href) for each in answer.results if (href := _link_to_go_on(form, each))]
    return show_rolled(request, form, question, answer, stopped=stopped)


def _link_to_go_on(form: Form, result: Result) -> str | None:
    """The form for what a stopped character has left. A party member's fatigue is in the campaign."""
    legs, who = resume.legs_left(result), result.character
    if not legs or form.name == subjects.CHASE:
        return None
    typed = {
        name: form.typed[name]
        for name in (*ABOUT_THE_CHARACTER, "modifier", "together")
        if name in form.typed
    }
    if "who" not in typed:
        after = after_cost(who, result.fatigue, result.damage)
        typed |= {"fatigue": after.fatigue, "damage": after.damage}
    elif "together" not in typed:
        typed["who"] = who.name
    if form.feat:
        typed |= {field.name: field.kind.write(value) for field, value in given_inputs(legs[0].activity)}
    else:
        typed["legs"] = "\n".join(" ".join(resume.leg_words(*leg)) for leg in legs)
    return link("/", {"feat": form.name, **typed})
