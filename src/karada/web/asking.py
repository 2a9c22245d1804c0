"""The page on which a feat is tried: its odds, and its roll."""

from typing import Any, NamedTuple

from litestar import Response, Router, get, post
from litestar.concurrency import sync_to_thread
from litestar.response import Redirect

from karada.app import subjects, upkeep
from karada.app.question import Question
from karada.app.setting import Setting
from karada.app.solving import solve
from karada.engine.sources import Seeded, TooFewDice, Wanted
from karada.engine.survey import Surveyor
from karada.inputs.kinds import TOTALS, Whole
from karada.report import log
from karada.report.blocks import Block
from karada.rules.character import Character
from karada.rules.feat import Feat
from karada.web.curve import Plot, plot_for
from karada.web.form import ABOUT_THE_CHARACTER, Form
from karada.web.guard import AnyRequest, language_for
from karada.web.pages import form_values, link, page, setting_for
from karada.words.errors import KaradaError
from karada.words.phrase import Text

_DICE_COUNT = Whole(1, 10**6)


class Asking(NamedTuple):
    """A roll with real dice that is waiting for its next total."""

    question: Text
    so_far: list[Block]
    dice: str
    wanted: Wanted


def _party(setting: Setting) -> list[Character]:
    if setting.campaign is None:
        return []
    with setting.opened() as campaign:
        return campaign.party()


def _show(
    request: AnyRequest, form: Form, setting: Setting, error: KaradaError | None = None, **shown: Any
) -> Response[str]:
    partly = "hx-request" in request.headers
    context: dict[str, Any] = {
        "blocks": [],
        "plot": None,
        "asking": None,
        "rolled": False,
        "answered": None,
    } | shown
    response = page(
        request,
        "ask_update.html" if partly else "ask.html",
        error,
        form=form,
        values=form.typed,
        party=_party(setting),
        subjects=subjects.SUBJECTS,
        runners=subjects.RUNNERS,
        **context,
    )
    if partly:
        response.headers["hx-replace-url"] = form.link
    return response


def _odds(request: AnyRequest, form: Form, setting: Setting, **shown: Any) -> Response[str]:
    surveyor = Surveyor()  # the chart reuses its work
    try:
        question = Question(form.name, form.values(rolling=False), setting)
        answer = question.answer() if form.name == subjects.CHASE else solve(question, surveyor)
        blocks = answer.blocks()
    except KaradaError as error:
        return _show(request, form, setting, error, **shown)
    plot: Plot | None = None
    if question.options.odds and form.feat and isinstance(question.subject, Feat):
        plot = plot_for(question.subject, question.actors, question.terms, surveyor)
    return _show(request, form, setting, answered=answer, blocks=blocks, plot=plot, **shown)


@get("/", sync_to_thread=True)
def _ask(request: AnyRequest) -> Response[Any]:
    typed = form_values(request.query_params)
    if "switch" in typed:  # another feat's tab: the character goes along
        kept = {name: typed[name] for name in ABOUT_THE_CHARACTER if name in typed}
        if typed["switch"] == subjects.CHASE:  # typed numbers would be taken for both runners
            kept = {"who": typed.get("who", [])}
        return Redirect(link("/", {"feat": typed["switch"], **kept}) + "#chosen")
    form, setting = Form(typed, language_for(request)), setting_for(request)
    if form.name == subjects.CHASE and form.untouched:
        names = [*typed.get("who", ()), *(who.name for who in _party(setting))]
        form.typed |= dict(zip(subjects.RUNNERS, dict.fromkeys(names), strict=False))
    return _odds(request, form, setting)


def _roll(request: AnyRequest, typed: dict[str, Any]) -> Response[str]:
    form, setting = Form(typed, language_for(request)), setting_for(request)
    how = typed.get("how")
    if how == "undo":
        try:
            return _odds(request, form, setting, notice=upkeep.undo(setting, typed.get("stamp")).blocks()[:1])
        except KaradaError as error:
            return _show(request, form, setting, error)
    if how not in ("hand", "next", "throw", "stop"):
        return _play(request, form, setting, None)
    if how == "hand":
        return _play(request, form, setting, [])
    earlier = list(TOTALS.read(typed.get("dice", "")))
    try:
        return _play(request, form, setting, [*earlier, _latest_total(how, typed)])
    except KaradaError as error:  # a total that these dice cannot make: ask for the same roll again
        return _play(request, form, setting, earlier, error.about("total"))


def _latest_total(how: str, typed: dict[str, Any]) -> int | None:
    if how == "throw":  # nobody has 22 dice to hand
        source = Seeded()
        return sum(source.die(6) for _ in range(_DICE_COUNT.read(typed.get("count", ""))))
    return None if how == "stop" else TOTALS.read_one(typed.get("total", ""))


def _play(
    request: AnyRequest,
    form: Form,
    setting: Setting,
    dice: list[int | None] | None,
    mistake: KaradaError | None = None,
) -> Response[str]:
    values = form.values(rolling=True) | ({} if dice is None else {"dice": dice, "seed": None})
    try:
        question = Question(form.name, values, setting)
        answer = question.answer()
    except TooFewDice as waiting:
        wanted = waiting.wanted
        so_far: list[Block] = [*log.table(log.rows_of(wanted.roller), log.USUAL_ROWS)]
        return _show(
            request,
            form,
            setting,
            mistake,
            asking=Asking(log.asking(wanted), so_far, TOTALS.write(tuple(dice or ())), wanted),
        )
    except KaradaError as error:
        if error.field == "dice" and mistake is None:
            raise
        return _show(request, form, setting, error)
    blocks = answer.blocks(None if question.options.all_rolls else log.USUAL_ROWS)
    stopped = [(each.character.name, href) for each in answer.results if (href := form.link_to_go_on(each))]
    return _show(request, form, setting, answered=answer, blocks=blocks, stopped=stopped, rolled=True)


@post("/roll", status_code=200)
async def _rolling(request: AnyRequest) -> Response[str]:
    return await sync_to_thread(_roll, request, form_values(await request.form()))


def router() -> Router:
    return Router("/", route_handlers=[_ask, _rolling], include_in_schema=False)
