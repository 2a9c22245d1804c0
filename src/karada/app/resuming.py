"""Takes a paused feat up again: to roll the rest, see its odds, step back or abandon it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from karada.app.answer import Answer
from karada.app.ledger import Ledger
from karada.app.rolling import roll
from karada.app.round import Go, Round
from karada.app.setting import Setting
from karada.app.settling import abandon, resume_command, settle, standings
from karada.app.subjects import name_of
from karada.books.stats import FIELDS
from karada.campaign.records import Pause
from karada.engine.budget import Budget
from karada.engine.survey import Surveyor
from karada.inputs.declare import Input, exclusive, flag, given_inputs, inputs_of, pick
from karada.records import record
from karada.report import data, paused
from karada.scenes.chase_solved import ChaseOdds
from karada.scenes.going import Change
from karada.scenes.options import Options, inputs_named
from karada.scenes.play_form import change_from, play_of, unpack
from karada.scenes.solved import Odds
from karada.words.errors import KaradaError
from karada.words.names import fold

_SHORTEST_CODE = 40


@record(kw_only=True)
class Choices:
    """What can be done at a pause, besides rolling on."""

    back: Input[bool] = flag()
    abandon: Input[bool] = flag()
    keep_load: Input[bool] = flag()


CHANGES = [FIELDS["load"], FIELDS["encumbrance"], *inputs_named("modifier")]
OPTIONS = inputs_named("odds", "seed", "dice", "ask", "exact", "all_rolls")
INPUTS = [*CHANGES, *inputs_of(Choices).values(), *OPTIONS]


def resume(pause: str | None, values: Mapping[str, Any], setting: Setting) -> Answer:
    """`pause` is a number or a member's name in the campaign, or a code. With none, they are listed."""
    given = [field.name for field in INPUTS if values.get(field.name) not in (None, False)]
    if not pause:
        if given:
            raise KaradaError("pause.which").about("pause")
        return listing(setting)
    options, choices = Options(**pick(Options, values)), Choices(**pick(Choices, values))
    change = change_from(values)
    if choices.abandon and (others := [name for name in given if name != "abandon"]):
        raise exclusive("abandon", others[0]).about("abandon")
    taken_up = take_up(pause, setting)
    if choices.abandon:
        return abandon(taken_up, setting)
    if number := taken_up.goes[0].pause:  # before anyone is asked for a total
        with setting.opened() as campaign:
            Ledger(campaign).require_conscious(campaign.pause(number))
    if choices.back:
        taken_up = taken_up.back()
    if options.odds:
        return odds_from_here(taken_up.goes[0], change, options.exact, setting)
    taken_up = _changed(taken_up, change, choices.keep_load)
    if choices.back and not {"seed", "dice", "ask"} & {field.name for field, _ in given_inputs(options)}:
        return settle(taken_up, setting)  # the roll waits again
    return roll(lambda: taken_up, options, setting, recorded=bool(taken_up.goes[0].pause))


def take_up(pause: str, setting: Setting) -> Round:
    word = pause.strip()
    if re.fullmatch(f"eN[A-Za-z0-9_-]{{{_SHORTEST_CODE},}}", word):
        play = play_of(unpack(word))
        return Round((Go(play, taken_up_at=len(play.steps)),))
    with setting.opened() as campaign:
        if re.fullmatch("[0-9]{1,15}", number := fold(word)):
            return Round((_go(campaign.pause(int(number))),), named=True)
        ids = {member.id for member in setting.choose([word], "pause")}
        theirs = [each for each in campaign.pauses() if ids & {share.member for share in each.shares}]
    if len(theirs) != 1:
        numbers = [each.number for each in theirs]
        raise KaradaError("pause.several" if theirs else "pause.none", numbers=numbers).about("pause")
    return Round((_go(theirs[0]),), named=True)


def _go(pause: Pause) -> Go:
    return Go(pause.play, tuple(share.member for share in pause.shares), len(pause.play.steps), pause.number)


def _changed(taken_up: Round, change: Change, keep_load: bool) -> Round:
    if change != Change():
        taken_up = taken_up.then(change)
    (go,) = taken_up.goes
    if keep_load and not go.pause:
        raise KaradaError("pause.no_sheet_to_change").about("keep_load")
    if keep_load and not any(isinstance(step, Change) and step.burden for step in go.play.steps):
        raise KaradaError("pause.no_load_to_keep").about("keep_load")
    return replace(taken_up, goes=(replace(go, keep_load=keep_load),))


def odds_from_here(go: Go, change: Change, exact: bool, setting: Setting) -> Answer:
    """With a change, also the odds without it."""
    surveyor = Surveyor(Budget(setting.on_progress))
    unchanged = go.play.odds(surveyor)
    compared = None if change == Change() else (change, unchanged)
    odds = go.play.then(change).odds(surveyor) if compared else unchanged
    names = _names(go, setting)

    def shaped(each: Odds | ChaseOdds) -> data.Json:
        return data.chase_odds(each, exact) if isinstance(each, ChaseOdds) else data.odds(each, exact)

    def as_json() -> data.Json:
        found = shaped(odds) | ({"without_change": shaped(unchanged)} if compared else {})
        return found | data.members(names, [found]) if go.pause and isinstance(odds, Odds) else found

    return Answer(as_json, lambda _: paused.odds_from_here(go.so_far, names, odds, exact, compared))


def _names(go: Go, setting: Setting) -> list[str]:
    """Its actors', as they are now called."""
    if not go.members:
        return [who.name for who in go.play.actors]
    with setting.opened() as campaign:
        members = {member.id: member for member in campaign.members()}
    return [standing.name for standing in standings(go, go.so_far, members)]


def waiting(setting: Setting) -> list[tuple[Go, list[str]]]:
    """The campaign's paused feats, each with its actors' names."""
    with setting.opened() as campaign:
        members = {member.id: member for member in campaign.members()}
        goes = [_go(pause) for pause in campaign.pauses()]
    return [(go, [standing.name for standing in standings(go, go.so_far, members)]) for go in goes]


def listing(setting: Setting) -> Answer:
    found = waiting(setting)

    def as_json() -> data.Json:
        return {
            "pauses": [
                {
                    "pause": go.pause,
                    "feat": name_of(go.play),
                    "who": names,
                    "resume": resume_command(str(go.pause), setting),
                    "whole": data.whole(go.so_far),
                }
                for go, names in found
            ]
        }

    return Answer(as_json, lambda _: paused.listing([(go.pause, go.so_far, names) for go, names in found]))
