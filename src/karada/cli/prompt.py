"""Asks for each total on standard error, so that standard output holds the answer alone."""

import sys
from collections.abc import Callable

from karada.app.access.visibility import Visibility
from karada.app.play import moves
from karada.app.play.resuming import CHANGES
from karada.app.role import GAME_MASTER
from karada.cli import terminal
from karada.engine.dice import LUCKY_THROWS
from karada.engine.sources import accept
from karada.engine.survey import Solver
from karada.inputs.kinds import TOTALS
from karada.language.lines import read_values
from karada.records import replace
from karada.report.text import log, odds, paused, plain
from karada.scenes.moves import Change
from karada.scenes.odds import scene_odds
from karada.scenes.options import inputs_named
from karada.scenes.play import Play
from karada.scenes.result import Waiting
from karada.words.errors import KaradaError
from karada.words.names import fold, match
from karada.words.phrase import Joined, Phrase

_WORDS = {"back": "input.back", "abandon": "input.abandon"}
_ALL_RIGHTS = Visibility(GAME_MASTER)


def ask(play: Play, as_it_now_stands: Callable[[Play], Play], lang: str) -> Play | None:
    """Until everyone has finished or stopped. None if the feat is abandoned."""
    if _next_roll(play):
        terminal.remark(Phrase("cli.how_to_answer"), lang)
    shown = None
    while waiting := _next_roll(play := as_it_now_stands(play)):
        part = play.at(waiting.place)
        if news := list(paused.rolls_so_far(part.result, shown)):
            terminal.tell(plain.render(news, lang))
        shown = part.result
        terminal.tell(Joined([log.asking(waiting.result), "> "]).say(lang), end="")
        typed = sys.stdin.readline()
        word = match(typed.strip(), _WORDS)
        if word == "abandon":
            return None
        try:
            moved = _back(play, part) if word else _answered(part, typed.strip() if typed else "stop", lang)
            if len(moved.moves) > len(part.moves) and moved.playthrough.luck_offered(waiting.place):
                moved = _offered_luck(moved, waiting.place, lang)
            play = replace(moved, places=play.places, turn=play.turn, keep_load=play.keep_load)
        except KaradaError as error:
            terminal.complain(error, lang)
    return play


def _offered_luck(failed: Play, place: int, lang: str) -> Play:
    """Asked at once, since the failure may have ended the feat."""
    while True:
        terminal.tell(Joined([Phrase("cli.luck_offer"), "> "]).say(lang), end="")
        typed = sys.stdin.readline().strip()
        if not typed or match(typed, {"no": "cli.luck_no"}):
            return failed
        try:
            throws = [(total, ()) for total in TOTALS.read(typed) if total is not None]
            if len(throws) != LUCKY_THROWS:
                raise KaradaError("cli.luck_needs_two")
            return replace(failed, playthrough=failed.playthrough.with_luck(place, throws))
        except KaradaError as error:
            terminal.complain(error, lang)


def _next_roll(play: Play) -> Waiting | None:
    rolls = [each for each in play.result.waiting if each.place not in play.playthrough.stopped]
    return next((each for each in rolls if each.place == play.turn), rolls[0] if rolls else None)


def _back(play: Play, current: Play) -> Play:
    """Without the last total, change or stop, whoever's it was."""
    for part in reversed([each for each in play.parts if each.places <= current.places]):
        if part.is_stopped:
            return moves.go_on(part, _ALL_RIGHTS)
        if part.choices:
            return moves.take_back(part, _ALL_RIGHTS)
    raise KaradaError("pause.nothing_to_take_back")


def _answered(part: Play, typed: str, lang: str) -> Play:
    # A sign makes a number a modifier, and a stop is the one word that a total can be.
    if not typed or fold(typed)[0].isdigit() or match(typed, {"stop": "dice.stop"}):
        total = TOTALS.read_one(typed)
        if total is None:
            return moves.stop(part, _ALL_RIGHTS)
        return moves.give(part, _ALL_RIGHTS, accept(part.waiting.roll, total))
    values, place = read_values(typed, [*CHANGES, *inputs_named("odds")]), part.waiting.place
    change, solver = Change.read(place, values, part.scene.terms.book), Solver()
    if not values.get("odds"):
        return moves.change(part, _ALL_RIGHTS, change) if values else part
    unchanged = odds.chances(scene_odds(part.playthrough, solver, place))
    if change.is_empty:
        terminal.remark(unchanged, lang)
    else:
        changed = odds.chances(scene_odds(part.playthrough, solver, place, change))
        terminal.tell(plain.render([odds.comparison(change, changed, unchanged)], lang))
    return part
