"""What is shown while a round waits for its next total."""

from typing import NamedTuple

from karada.app.round import Round
from karada.app.round_form import code_of
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.survey import Surveyor
from karada.inputs.kinds import TOTALS
from karada.report import log, paused, rolled
from karada.report.blocks import Block, Line
from karada.scenes.going import Change
from karada.scenes.play import Play
from karada.words.phrase import Phrase, Text

_UNASKED_WORK = LIMIT / 10  # nobody should wait between two totals for odds that they did not ask for


class Asking(NamedTuple):
    title: Text
    question: Text
    so_far: list[Block]
    odds: list[Block]
    comparison: list[Block]
    dice_wanted: int
    code: str
    dice: str
    can_go_back: bool
    recorded: bool
    keep_load: bool


def asking_for(playing: Round, compared: Change | None = None) -> Asking | None:
    """`compared` is a change whose odds were asked for. None if no roll is waiting."""
    go, waiting = playing.go, playing.waiting
    if not (go and waiting and waiting.waiting):
        return None
    changes = [step for step in go.play.steps if isinstance(step, Change)]
    odds, comparison = (_odds_if_quick(go.play), []) if compared is None else _compared(go.play, compared)
    return Asking(
        title=paused.title(go.so_far, [who.name for who in go.play.actors]),
        question=log.asking(waiting),
        so_far=[*paused.rolls_so_far(go.so_far), *rolled.pauses(changes, None, None)],
        odds=odds,
        comparison=comparison,
        dice_wanted=waiting.waiting.dice,
        code=code_of(playing),
        dice=TOTALS.write(_totals(playing)),
        can_go_back=can_go_back(playing),
        recorded=bool(go.members),
        keep_load=go.keep_load,
    )


def can_go_back(playing: Round) -> bool:
    return any(go.stopped or go.play.steps for go in playing.goes)


def _totals(playing: Round) -> tuple[int | None, ...]:
    totals: list[int | None] = []
    for go in playing.goes:
        totals += [step for step in go.play.steps if isinstance(step, int)]
        totals += [None] * go.stopped
    return tuple(totals)


def _from_here(chances: Text) -> list[Block]:
    return [Line(Phrase("page.from_here", chances=chances))]


def _odds_if_quick(play: Play) -> list[Block]:
    budget = Budget()
    budget.limit = _UNASKED_WORK
    try:
        return _from_here(paused.chances(play.odds(Surveyor(budget))))
    except TooMuchWork:
        return []


def _compared(play: Play, change: Change) -> tuple[list[Block], list[Block]]:
    surveyor = Surveyor()
    unchanged = play.odds(surveyor)
    odds = _from_here(paused.chances(unchanged))
    if change == Change():
        return odds, []
    return odds, [paused.comparison(play.then(change).odds(surveyor), change, unchanged)]
