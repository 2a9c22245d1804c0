"""Takes a round to its end or to a stop, with a seed, given totals or the players' answers."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from karada.app.answer import Answer
from karada.app.round import Round
from karada.app.setting import Setting
from karada.app.settling import abandon, settle
from karada.campaign.go import Go
from karada.engine.dice import Dice
from karada.engine.sources import Given, Seeded, Source
from karada.scenes.options import Options
from karada.scenes.play import Played, waiting_in
from karada.words.phrase import Phrase

_MayThrow = Callable[[int, Dice], bool] | None


def roll(
    begin: Callable[[], Round],
    options: Options,
    setting: Setting,
    recorded: bool,
    may_throw: _MayThrow = None,
) -> Answer:
    if options.ask and setting.ask:  # a person at a prompt must not hold the campaign's lock
        begun = begin()
        asked = setting.ask(begun)
        return settle(asked, setting) if asked else abandon(begun.goes, setting)
    source = Seeded(options.seed) if options.dice is None else Given(options.dice)
    # The lock keeps rolls in step from reading to recording.
    with setting.opened(write=True) if recorded else nullcontext():
        begun = begin()
        goes, played = zip(*(_rolled_on(go, source, may_throw) for go in begun.goes), strict=True)
        answer = settle(replace(begun, goes=goes), setting, played)
    if spare := source.spare():
        answer.remarks = [*answer.remarks, Phrase("dice.spare", totals=spare)]
    return answer


def _rolled_on(go: Go, source: Source, may_throw: _MayThrow) -> tuple[Go, Played]:
    """One that waits for someone else's roll has not been stopped."""
    later, played = go.rolled_on(source, may_throw)
    stopped = bool(waiting_in(played)) and (may_throw is None or may_throw(*later.waiting))
    return replace(later, stopped=stopped), played
