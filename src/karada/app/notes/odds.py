"""The odds of every scene in a set of notes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import inf
from typing import TYPE_CHECKING, Any

from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.notes import keeping
from karada.app.notes.scenes import in_the_notes, key_of, question_for, title_of
from karada.app.questions.asking import answer
from karada.app.questions.solving import Solved
from karada.engine.budget import LIMIT, on_charge
from karada.report.json.data import Json
from karada.report.text import adventure
from karada.report.text.adventure import Verdict
from karada.report.text.blocks import Line
from karada.scenes.options import SHOW_WORKING, inputs_named
from karada.words.errors import KaradaError

if TYPE_CHECKING:
    from karada.language.adventures import NotedScene

OPTIONS = inputs_named("odds", "why", "exact", "modifier", "luck")
# A screen takes on no more scenes after this much work, and gives up on any one that needs more alone.
WORK_A_SCREEN, WORK_A_SCENE = LIMIT / 2, LIMIT
_READING_A_LINE = 3000  # which no budget counts
_MOST_REMEMBERED = 600
_remembered: dict[object, Verdict] = {}


class _TooSlow(Exception):
    pass


class _Meter:
    """Work is counted and never timed, so a slow phone shows the same scenes as a fast computer."""

    def __init__(self) -> None:
        self.spent = 0.0

    @contextmanager
    def allowing(self, more: float) -> Iterator[None]:
        most = self.spent + more

        def count(work: float) -> None:
            if self.spent + work > most:
                raise _TooSlow
            self.spent += work

        token = on_charge.set(count)
        try:
            yield
        finally:
            on_charge.reset(token)

    def verdict(self, scene: "NotedScene", context: Context, lang: str, allowed: float) -> Verdict:
        title = title_of(scene, lang)
        self.spent += _READING_A_LINE * (1 + scene.text.count("\n"))
        try:
            with self.allowing(allowed):
                found = _attempted(scene, {}, context, lang)
                verdict = _verdict(title, found)
        except _TooSlow:
            return Verdict(title, is_slow=True)
        return verdict


def _solved(scene: "NotedScene", values: Mapping[str, Any], context: Context, lang: str) -> Solved:
    with in_the_notes(scene):
        answered = answer(question_for(scene, {**values, "odds": True}, context, lang))
    assert isinstance(answered, Solved)
    return answered


def _verdict(title: str, found: Solved | KaradaError) -> Verdict:
    if isinstance(found, KaradaError):
        return Verdict(title, mistake=found.with_traceback(None))
    blocks = [*found.blocks(), *map(Line, found.remarks)]
    if chase := found.odds.verdict:
        return adventure.chase_verdict(title, chase, blocks)
    assert found.odds.cast
    return adventure.verdict(title, found.odds.scene, found.odds.cast, blocks)


def _attempted(
    scene: "NotedScene", values: Mapping[str, Any], context: Context, lang: str
) -> Solved | KaradaError:
    try:
        return _solved(scene, values, context, lang)
    except KaradaError as error:
        return error


def for_the_party(notes: str, context: Context, lang: str, insist_on: str = "") -> list[Verdict]:
    """As many as are known or can soon be found. The scene whose key is `insist_on` takes what it needs."""
    context.role.require_gm()
    table, meter, verdicts = _table(context), _Meter(), []
    for scene in keeping.scenes_in(notes):
        title, insist = title_of(scene, lang), key_of(scene) == insist_on
        anywhere, here = (title, scene.text, scene.misspelt, table), (title, scene, table)
        known = _remembered.get(here) or _remembered.get(anywhere)
        if (insist and (not known or known.is_slow)) or (not known and meter.spent < WORK_A_SCREEN):
            known = meter.verdict(scene, context, lang, inf if insist else WORK_A_SCENE)
            if table == _table(context):  # another phone may have changed it meanwhile
                _remember(here if known.mistake else anywhere, known)  # a mistake names its line
        verdicts.append(known or Verdict(title))
    return verdicts


def _table(context: Context) -> object:
    """All that a scene's odds depend on, besides its words."""
    with context.opened():
        return tuple((each.id, each.who, each.npc) for each in context.members()), context.terms()


def _remember(key: object, verdict: Verdict) -> None:
    for oldest in list(_remembered)[:-_MOST_REMEMBERED]:
        _remembered.pop(oldest, None)
    _remembered[key] = verdict


class Report(Answer):
    mistakes: list[KaradaError]


def report(notes: str, values: Mapping[str, Any], context: Context, lang: str) -> Report:
    """Of every scene, for the cast that `values` give."""
    if not (scenes := keeping.scenes_in(notes)):
        raise KaradaError("notes.no_scenes")
    # What is wrong with the cast or the options is no one scene's mistake.
    question_for(scenes[0]._replace(text="check dx", misspelt=""), values, context, lang).members  # noqa: B018
    found = [(title_of(scene, lang), _attempted(scene, values, context, lang)) for scene in scenes]

    def data() -> Json:
        return {
            "scenes": [
                {
                    "name": name,
                    **({"error": each.message(lang)} if isinstance(each, KaradaError) else each.data()),
                }
                for name, each in found
            ]
        }

    why = any(values.get(name) for name in SHOW_WORKING)
    made = Report(data, lambda _: adventure.blocks([_verdict(*each) for each in found], why))
    made.mistakes = [each for _, each in found if isinstance(each, KaradaError)]
    return made
