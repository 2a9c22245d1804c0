"""The page on which a feat is tried: its form, its odds, and its roll."""

from typing import Any, NamedTuple

from litestar import Response, Router, get, post
from litestar.concurrency import sync_to_thread
from litestar.response import Redirect

from karada.app import subjects, upkeep
from karada.app.question import Question
from karada.app.setting import Setting
from karada.app.solving import solve
from karada.engine.sources import TooFewDice, Wanted
from karada.engine.survey import Surveyor
from karada.inputs.declare import Input
from karada.inputs.kinds import TOTALS, Flag
from karada.report import log
from karada.report.blocks import Block
from karada.rules.character import Character
from karada.rules.feat import Feat
from karada.rules.feats import FEATS
from karada.web.curve import Plot, plot_for
from karada.web.guard import AnyRequest, language_for
from karada.web.pages import form_values, link, page, setting_for
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text

_FIRST_FEAT = "swim"
_ABOUT_THE_CHARACTER = (*subjects.OVERRIDES, "who")
_NOT_IN_A_LINK = ("dice", "total", "how")


class Form:
    """One feat's form, as its declaration lays it out, with what was typed into it."""

    def __init__(self, typed: dict[str, Any], lang: str) -> None:
        self.name = typed["feat"] if typed.get("feat") in subjects.SUBJECTS else _FIRST_FEAT
        self.feat = FEATS.get(self.name)
        own = subjects.inputs_for(self.name)
        self.main = [field for field in own if field.positional or field.required or field.choices]
        self.extra = [field for field in own if field not in self.main]
        self.options = subjects.options_for(self.name)
        usual = ("st", "dx", "ht", *(self.feat.skills if self.feat else ()), "load")
        self.character = [subjects.OVERRIDES[name] for name in usual]
        self.more_character = [field for name, field in subjects.OVERRIDES.items() if name not in usual]
        self.untouched = typed.keys() <= {"feat", *_ABOUT_THE_CHARACTER}
        self.typed = {**(self._example(lang) if self.untouched else {}), **typed, "feat": self.name}

    def _example(self, lang: str) -> dict[str, str]:
        if self.feat:
            return self.feat.example
        return (
            {"legs": Phrase("page.example_legs").say(lang)}
            if self.name == subjects.ROUTE
            else {"distance": "500m", "lead": "20m"}
        )

    @property
    def fields(self) -> list[Input[Any]]:
        asked = [
            self.options[name]
            for name in ("modifier", "seed", "chance", "together", "all_rolls")
            if name in self.options
        ]
        return [*self.main, *self.extra, *self.character, *self.more_character, *asked]

    @property
    def link(self) -> str:
        return link("/", {name: value for name, value in self.typed.items() if name not in _NOT_IN_A_LINK})

    @property
    def card_link(self) -> str:
        return link("/card", {name: self.typed[name] for name in _ABOUT_THE_CHARACTER if name in self.typed})

    def values(self, rolling: bool) -> dict[str, Any]:
        values: dict[str, Any] = {
            name: self.typed[name] for name in ("who", *subjects.RUNNERS) if name in self.typed
        }
        for field in self.fields:
            if field.name in self.typed:
                values[field.name] = True if isinstance(field.kind, Flag) else self.typed[field.name]
        values["legs"] = [line for line in self.typed.get("legs", "").splitlines() if line.strip()]
        chance = values.pop("chance", "")
        if rolling:
            return values
        values.pop("seed", None)
        asked = self.typed.get("question")
        if asked == "chance" and self.feat and self.feat.size:
            return values | {"chance": chance, self.feat.size.input: None}
        return values | ({"vary": "load"} if asked == "vary" else {"odds": True})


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
        "recorded": False,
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
        blocks = (question.answer() if form.name == subjects.CHASE else solve(question, surveyor)).blocks()
    except KaradaError as error:
        return _show(request, form, setting, error, **shown)
    plot: Plot | None = None
    if question.options.odds and form.feat and isinstance(question.subject, Feat):
        plot = plot_for(question.subject, question.actors, question.terms, surveyor)
    return _show(request, form, setting, blocks=blocks, plot=plot, **shown)


@get("/", sync_to_thread=True)
def _ask(request: AnyRequest) -> Response[Any]:
    typed = form_values(request.query_params)
    if "switch" in typed:  # another feat's tab: the character goes along
        kept = {name: typed[name] for name in _ABOUT_THE_CHARACTER if name in typed}
        return Redirect(link("/", {"feat": typed["switch"], **kept}))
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
            return _odds(request, form, setting, notice=upkeep.undo(setting).blocks()[:1])
        except KaradaError as error:
            return _show(request, form, setting, error)
    if how in ("hand", "next", "stop"):
        earlier = [] if how == "hand" else list(TOTALS.read(typed.get("dice", "")))
        try:
            latest = (
                {"hand": [], "stop": [None]}[how]
                if how != "next"
                else [TOTALS.read_one(typed.get("total", ""))]
            )
            return _play(request, form, setting, [*earlier, *latest])
        except KaradaError as error:  # a total that these dice cannot make: ask for the same roll again
            return _play(request, form, setting, earlier, error.about("total"))
    return _play(request, form, setting, None)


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
        blocks = question.answer().blocks(None if question.options.all_rolls else log.USUAL_ROWS)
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
    return _show(request, form, setting, blocks=blocks, rolled=True, recorded=question.recorded)


@post("/roll", status_code=200)
async def _rolling(request: AnyRequest) -> Response[str]:
    return await sync_to_thread(_roll, request, form_values(await request.form()))


def router() -> Router:
    return Router("/", route_handlers=[_ask, _rolling], include_in_schema=False)
