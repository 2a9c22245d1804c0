"""Gathers what there is to tell about a play, and answers for one that no campaign keeps."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from karada.app.access.visibility import Visibility
from karada.app.answer import Answer
from karada.app.context import Context, command_line
from karada.characters.character import Character, after_cost
from karada.engine.outcomes import Outcome
from karada.records import replace
from karada.report.account import Account
from karada.report.json import results as json_results
from karada.report.json.data import Layout
from karada.report.text import results
from karada.scenes.moves import Total
from karada.scenes.play import CastMember, Play, Sheets
from karada.words.measures import shown_in
from karada.words.phrase import Phrase, Text

Wording = Callable[[Play, Visibility], Text]


def account_of(play: Play, visibility: Visibility, resume: Mapping[int, str] | None = None) -> Account:
    """Of a play that has been cut down to what the role sees."""
    result, terms = play.result, play.scene.terms
    return Account(
        result if visibility.sees_the_seed(play) else replace(result, seed=None),
        {place: terms.scope(who) for place, who in _standings(play, visibility.sheets)},
        visibility.secrets(play),
        play.taken_up.only(play.places).result if play.taken_up else None,
        [move for move in play.moves if type(move) is not Total],
        {place: command for place, command in (resume or {}).items() if place in result.characters},
        list(_new_statuses(play, visibility.sheets)),
    )


def _standings(play: Play, sheets: Sheets) -> Iterator[tuple[int, Character]]:
    """As they now stand while they play, and then as it left them, under today's names."""
    for place, result in play.result.characters.items():
        kept = play.cast[place] if play.cast else CastMember()
        now = sheets.get(kept.member)
        if now and result.is_playing:
            yield place, now
        else:
            left = kept.sheet or after_cost(play.scene.terms.book, result.who, result.fatigue, result.damage)
            yield place, left.but(name=now.name) if now and now.name != left.name else left


def _new_statuses(play: Play, sheets: Sheets) -> Iterator[Character]:
    """As it left them, once it is over."""
    drowned = play.members_at(place for place, result in play.result.characters.items() if result.drowned)
    changed = (key for place in play.places if play.cast for key in play.cast[place].new_statuses)
    for key in dict.fromkeys(changed):
        if who := sheets.get(key):
            yield who.but(status=Outcome.DROWNED if key in drowned else None) if play.is_over else who


def open_answer(account: Account, layout: Layout) -> Answer:
    """Of an account with no secrets."""
    with shown_in(account.whole.scene.units):
        return Answer(
            partial(json_results.scene, account, layout), partial(results.blocks, account), account.whole
        )


def unrecorded(play: Play, context: Context, layout: Layout) -> Answer:
    """With no campaign to keep a pause, the command itself holds it."""
    resume = {}
    if waiting := play.result.waiting:
        from karada.app.play.codes import code_of  # a feat that does not stop should not wait for it to load

        resume = {each.place: f"karada resume {code_of(play.at(each.place))}" for each in waiting}
    answer = open_answer(account_of(play, Visibility(context.role), resume), layout)
    answer.play, answer.remarks = play, [*_rescues_not_kept(play, context), *_luck_offers(play)]
    return answer


def _luck_offers(play: Play) -> Iterator[Text]:
    for place in play.places if play.playthrough.seed is None else ():
        if play.playthrough.luck_offered(place):
            from karada.app.play.codes import code_of

            command = f"karada resume {code_of(play, place)} --use-luck"
            name = play.scene.cast[place].name
            yield (
                Phrase("luck.offer_command", name=name, command=command)
                if name
                else Phrase("luck.offer_unnamed", command=command)
            )


def _rescues_not_kept(play: Play, context: Context) -> Iterator[Text]:
    rescued = {key for result in play.result.characters.values() for key in result.rescued}
    for key, who, *_ in context.members() if rescued and context.campaign else ():
        if key in rescued and who.status:
            command = command_line("revive", "--who", who.name, *context.arguments)
            yield Phrase("party.rescue_not_kept", name=who.name, command=command)
