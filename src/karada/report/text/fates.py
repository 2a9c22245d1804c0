"""What a written scene came to for each of its cast, which can be less than their outcome suggests.

By the rules, whoever is still in at the end has `success`: a bystander, the unconscious, and one who fell.
"""

from collections.abc import Sequence

from karada.engine.outcomes import Outcome
from karada.report.account import Account
from karada.report.text import explain, steps
from karada.scenes.attempt import Attempt
from karada.scenes.result import SceneResult, Try
from karada.scenes.scene import HELPING, PASSENGER
from karada.scenes.standing import PARTY
from karada.words.phrase import Joined, Phrase, Text

_MOST_NAMED = 4


def tries_with(whole: SceneResult, place: int) -> list[Try]:
    """Those that they made, rode on or helped with, and those that were made for them."""
    return [
        one
        for one in whole.begun
        if place in one.turn.places
        if place in (*one.places, one.turn.behalf)
        or place in whole.scene.named_in(one.result.attempt.subject, PASSENGER, *HELPING)
    ]


def _is_counted(whole: SceneResult, place: int) -> bool:
    """Whether their outcome says anything of them."""
    if whole.characters[place].outcome is not Outcome.SUCCESS:
        return True
    return bool(tries_with(whole, place)) and not whole.standings[place].drowned


def _mishap(whole: SceneResult, place: int) -> Try | None:
    """The first fall, hit or rescue that it came to for them."""
    for one in whole.begun:
        whose = one.places if one.turn.behalf in (None, PARTY) else (one.turn.behalf,)
        if one.turn.is_a_mishap and place in whose:
            return one
    return None


def held_back(attempt: Attempt) -> Text | None:
    """Why a team cannot start, where that is one member's doing."""
    members = attempt.who.members
    drowned = [who.name for who in members if who.status]
    spent = explain.out_of_fatigue(attempt)
    if not members[1:] or not (drowned or spent):
        return None
    return Phrase("told.team_drowned" if drowned else "told.team_spent", names=drowned or spent)


def why_a_team_failed(whole: SceneResult, one: Try) -> Text | None:
    if explain.tone_of(one.result.outcome) != "bad":
        return None
    if one.result.outcome is Outcome.EXHAUSTED and not (one.result.dice or one.result.fatigue):
        return held_back(one.result.attempt)
    absent = [whole.scene.cast[place].name for place in one.turn.players if place not in one.places]
    return Phrase("told.team_short", names=absent) if absent else None


def state(whole: SceneResult, place: int) -> Text:
    outcome, now = whole.characters[place].outcome, whole.standings[place]
    if now.drowned:
        return explain.outcome_name(Outcome.DROWNED)
    if outcome is Outcome.STOPPED:
        return Phrase("told.still_in")
    if not _is_counted(whole, place):
        return Phrase("told.no_part")
    if outcome is Outcome.SUCCESS and (mishap := _mishap(whole, place)):
        return Phrase("told.through_by", way=steps.first_feat(mishap.result.attempt.subject))
    last = next((one for one in reversed(whole.begun) if place in one.places), None)
    if outcome is Outcome.EXHAUSTED and last and held_back(last.result.attempt):
        is_spent = now.fatigue >= whole.scene.bodies[place].fp
        return explain.outcome_name(outcome) if is_spent else Phrase("told.could_not_try")
    return explain.outcome_name(outcome)


def fate(whole: SceneResult, place: int) -> Text:
    now = whole.standings[place]
    return Joined([state(whole, place), Phrase("told.on_step", step=now.step + 1) if now.out else None])


def few(names: Sequence[Text]) -> Text:
    """Many are only counted."""
    return Phrase("chart.people", count=len(names)) if names[_MOST_NAMED:] else Joined([list(names)])


def tally(account: Account) -> Text:
    """Of a scene that is over. Those who had no part are not counted."""
    whole = account.whole
    counted = [place for place in whole.characters if _is_counted(whole, place)]
    if len(whole.characters) == 1:
        return state(whole, *whole.characters)
    if not counted:
        return Phrase("told.nobody_played")
    made = [place for place in counted if whole.characters[place].outcome is Outcome.SUCCESS]
    by_mishap = [account.name([place]) for place in made if _mishap(whole, place)]
    said = explain.tally(len(made), len(counted))
    if len(made) in (0, len(counted)) and len(counted) < len(whole.characters):
        names = [account.name([place]) for place in counted]
        said = Phrase("report.done_by" if made else "told.failed_by", names=few(names))
    elif len(made) == len(counted) and not by_mishap:
        return Phrase("report.all_succeed")
    if not by_mishap:
        return said
    return Phrase("told.made_with_mishaps", made=len(made), of=len(counted), names=few(by_mishap))
