"""Takes a paused feat up again: to roll the rest, see its odds, step back or abandon it."""

import re
from collections.abc import Mapping
from itertools import starmap
from typing import Any

from karada.app.access.visibility import Visibility
from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.play import luck, moves
from karada.app.play.accounts import account_of, unrecorded
from karada.app.play.advancing import advance, roll, visibility_in
from karada.app.play.codes import play_of
from karada.app.play.ledger import require_conscious
from karada.app.play.reporting import layout_of, name_at, roller_name, title_of, told
from karada.app.play.settling import abandon, resume_command, settle
from karada.books.stats import FIELDS
from karada.engine.budget import Budget
from karada.engine.survey import Solver
from karada.inputs.declare import Input, exclusive, flag, given_inputs, inputs_of, pick
from karada.records import record, replace
from karada.report.json import data
from karada.report.json import odds as json_odds
from karada.report.json import results as json_results
from karada.report.text import log
from karada.report.text import odds as odds_text
from karada.report.text.paused import listing as listing_text
from karada.scenes.moves import SHED_TO, Change
from karada.scenes.odds import scene_odds
from karada.scenes.options import Options, inputs_named
from karada.scenes.play import Play
from karada.words.errors import KaradaError
from karada.words.measures import shown_in
from karada.words.names import fold
from karada.words.phrase import Joined, Measured, Text, say

_SHORTEST_CODE = 40


@record(kw_only=True)
class Choices:
    """What can be done at a pause, besides rolling on."""

    back: Input[bool] = flag()
    abandon: Input[bool] = flag()
    keep_load: Input[bool] = flag()
    use_luck: Input[bool] = flag()


CHANGES = [FIELDS["load"], FIELDS["encumbrance"], SHED_TO, *inputs_named("modifier")]
OPTIONS = inputs_named("odds", "seed", "dice", "ask", "exact", "all_rolls", "why")
INPUTS = [*CHANGES, *inputs_of(Choices).values(), *OPTIONS]


def resume(pause: str | None, values: Mapping[str, Any], context: Context) -> Answer:
    """`pause` is a number or a member's name in the campaign, or a code. With none, they are listed."""
    given = [field.name for field in INPUTS if values.get(field.name) not in (None, False)]
    if not pause:
        if given:
            raise KaradaError("pause.which").about("pause")
        return listing(context)
    options, choices = Options(**pick(Options, values)), Choices(**pick(Choices, values))
    if choices.abandon and (others := [name for name in given if name != "abandon"]):
        raise exclusive("abandon", others[0]).about("abandon")
    if choices.use_luck:
        if others := [name for name in given if name not in ("use_luck", "seed", "dice", "all_rolls", "why")]:
            raise exclusive("use_luck", others[0]).about("use_luck")
        return _with_luck(pause.strip(), options, context)
    play, visibility = _take_up(pause.strip(), context)
    with shown_in((book := play.scene.terms.book).units):
        change = Change.read(0, values, book)
        if choices.abandon:
            return abandon(play, context)
        return _resumed(replace(play, taken_up=play), change, options, choices, visibility, context)


def _resumed(
    play: Play, change: Change, options: Options, choices: Choices, visibility: Visibility, context: Context
) -> Answer:
    layout, was_stopped = layout_of(play), play.is_stopped
    if play.id and play.is_overtaken(visibility.sheets):
        return advance(play, moves.go_on, context, layout)
    require_conscious(play, visibility.sheets)  # before anyone is asked for a total
    if choices.back and (play := moves.take_back(play, visibility)).is_over:  # by what has happened since
        return advance(play, moves.go_on, context, layout)
    if options.odds:
        return odds_from_here(play, change, options.exact, visibility, Solver(Budget(context.on_progress)))
    play = _changed(play, change, choices.keep_load, visibility)
    if choices.back and not {"seed", "dice", "ask"} & {field.name for field, _ in given_inputs(options)}:
        return advance(play, moves.stop if was_stopped else moves.go_on, context, layout)  # it waits again
    return roll(lambda: play, options, context, bool(play.id), layout)


def _is_a_code(word: str) -> bool:
    return bool(re.fullmatch(f"eN[A-Za-z0-9_-]{{{_SHORTEST_CODE},}}", word))


def _with_luck(word: str, options: Options, context: Context) -> Answer:
    """A failure that has ended their try has no pause, and goes by their name. The next roll then waits."""
    if _is_a_code(word):
        play = play_of(word)
        if play.turn is None or not luck.is_offered(play, Visibility(context.role), play.turn):
            raise KaradaError("luck.not_now")
        later = luck.spend(play, play.turn, options.dice, options.seed)
        return unrecorded(later, context, layout_of(later))
    with context.opened(write=True) as campaign:
        offers = list(luck.offered(campaign, visibility_in(context)))
        if re.fullmatch("[0-9]{1,15}", number := fold(word)):
            offers = [(play, place) for play, place in offers if play.pauses.get(place) == int(number)]
        else:
            ids = {member.id for member in context.choose([word], "pause")}
            offers = [(play, place) for play, place in offers if play.cast[place].member in ids]
        if len(offers) != 1:
            raise KaradaError("luck.not_now")
        later = luck.spend(*offers[0], options.dice, options.seed)
        return settle(later, context, layout_of(later))


def _take_up(word: str, context: Context) -> tuple[Play, Visibility]:
    """One that this role does not see is missing like any other."""
    if _is_a_code(word):
        return play_of(word), Visibility(context.role)
    with context.opened():
        found = paused(visibility := visibility_in(context), context)
        if re.fullmatch("[0-9]{1,15}", number := fold(word)):
            if int(number) not in found:
                raise KaradaError("pause.gone", number=int(number))
            return found[int(number)], visibility
        ids = {member.id for member in context.choose([word], "pause")}
    theirs = [number for number, play in found.items() if ids.intersection(play.members_at(play.places))]

    def nearness(number: int) -> tuple[bool, bool, int]:
        """Their own roll, or else their own try's, or else the first that they are waiting for."""
        play = found[number]
        rolls = [each for each in play.result.waiting if each.place == play.turn]
        rollers, players = [each.roller for each in rolls], [n for each in rolls for n in each.places]
        return bool(ids & {*play.members_at(rollers)}), bool(ids & {*play.members_at(players)}), -number

    numbers = sorted({(found[n].id, found[n].places): n for n in sorted(theirs, key=nearness)}.values())
    if len(numbers) != 1:
        raise KaradaError("pause.several" if numbers else "pause.none", numbers=numbers).about("pause")
    return found[numbers[0]], visibility


def _changed(play: Play, change: Change, keep_load: bool, visibility: Visibility) -> Play:
    play = moves.go_on(play, visibility) if change.is_empty else moves.change(play, visibility, change)
    if keep_load and not play.id:
        raise KaradaError("pause.no_sheet_to_change").about("keep_load")
    changes = (step for step in play.choices if isinstance(step, Change))
    if keep_load and not any(step.burden or step.shed_to is not None for step in changes):
        raise KaradaError("pause.no_load_to_keep").about("keep_load")
    return replace(play, keep_load=keep_load)


def odds_from_here(play: Play, change: Change, exact: bool, visibility: Visibility, solver: Solver) -> Answer:
    """With a change, also the odds without it."""
    if not change.is_empty:
        visibility.require_change(play, change)
    visibility.require_odds(play)
    place = play.waiting.place
    unchanged = scene_odds(play.playthrough, solver, place, must_be_exact=exact)
    compared = None if change.is_empty else (change._replace(place=place), unchanged)
    odds = (
        scene_odds(play.playthrough, solver, place, compared[0], must_be_exact=exact)
        if compared
        else unchanged
    )

    def as_json() -> data.Json:
        layout: data.Layout = "each" if odds.members[1:] else "alone"
        found = json_odds.scene(odds, exact, layout)
        found |= {"without_change": json_odds.scene(unchanged, exact, layout)} if compared else {}
        if play.id and len(odds.members) == 1:
            return found | data.members([account_of(play, visibility).name(play.waiting.places)], [found])
        return found

    title = title_of(play, visibility)
    return Answer(as_json, lambda _: odds_text.from_here(title, play.waiting, odds, exact, compared))


def paused(visibility: Visibility, context: Context) -> dict[int, Play]:
    """By the number of each pause that this role sees, oldest first: its part, with that roll in hand."""
    found: dict[int, Play] = {}
    with context.opened() as campaign:
        for play in campaign.plays.unfinished():
            found |= {number: play.at(place) for place, number in visibility.seen(play).pauses.items()}
    return dict(sorted(found.items()))


def listing(context: Context) -> Answer:
    """A row for each part, under the first of its numbers, or for each roll of a written scene."""
    with context.opened():
        found = paused(visibility := visibility_in(context), context)
    rows = {
        number: play
        for number, play in found.items()
        if play.scene.is_written or number == min(visibility.seen(play).pauses.values())
    }

    def listed(number: int, play: Play) -> data.Json:
        seen = visibility.seen(play)
        who = [(play.waiting.roller,)] if play.scene.is_written else [one.places for one in seen.result.tries]
        return {
            "pause": number,
            "feat": play.scene.name,
            "who": [say(name_at(play, visibility, places), "en") for places in who],
            "resume": resume_command(number, context),
            "whole": told(play, visibility).data()
            if visibility.secrets(seen)
            else json_results.whole(seen.result),
        }

    def row(number: int, play: Play) -> tuple[int, Text, Text]:
        is_told = not (play.is_over or visibility.secrets(visibility.seen(play)))
        waits_for = log.waiting_roll(play.waiting.result) if is_told else ""
        if not play.is_over and (play.scene.is_written or play.waiting.roller not in play.waiting.places):
            waits_for = Joined([roller_name(play, visibility), waits_for], "  ")
        return number, title_of(play, visibility), Measured(play.scene.units, waits_for)

    return Answer(
        lambda: {"pauses": list(starmap(listed, rows.items()))},
        lambda _: listing_text(list(starmap(row, rows.items()))),
    )
