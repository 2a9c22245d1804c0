"""Takes a round to its end or to a stop, with a seed, given totals or the players' answers."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from karada.app.answer import Answer
from karada.app.round import Round
from karada.app.setting import Setting
from karada.app.settling import abandon, settle
from karada.engine.sources import Given, Seeded
from karada.scenes.options import Options
from karada.words.phrase import Phrase


def roll(begin: Callable[[], Round], options: Options, setting: Setting, recorded: bool) -> Answer:
    if options.ask and setting.ask:  # a person at a prompt must not hold the campaign's lock
        begun = begin()
        asked = setting.ask(begun)
        return settle(asked, setting) if asked else abandon(begun, setting)
    source = Seeded(options.seed) if options.dice is None else Given(options.dice)
    # The lock keeps rolls in step from reading to recording.
    with setting.opened(write=True) if recorded else nullcontext():
        begun = begin()
        plays, played = zip(*(go.play.go_on(source) for go in begun.goes), strict=True)
        goes = tuple(replace(go, play=play) for go, play in zip(begun.goes, plays, strict=True))
        answer = settle(replace(begun, goes=goes), setting, played)
    if spare := source.spare():
        answer.remarks = [*answer.remarks, Phrase("dice.spare", totals=spare)]
    return answer
