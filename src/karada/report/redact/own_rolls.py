"""A player character's own rolls, without what would give away another's score.

A carrier's target is told: it rests on their own load level, which they feel, and on no more of the weight.
"""

from functools import partial

from karada.engine.dice import Dice, SuccessRoll
from karada.feats import Hoist
from karada.feats.kinds import ScoreOrOther
from karada.inputs.declare import given_inputs
from karada.report.account import Secrets
from karada.report.json.data import Json
from karada.report.text import log
from karada.scenes.result import Waiting
from karada.scenes.rolled import Result
from karada.words.phrase import Phrase, Text

# On a leg that has such a score, a success roll is told only if its purpose is listed here.
_TOLD_BY_TOTAL = frozenset({"roll.contest", "roll.rescue", "roll.heave"})
_TOLD_IN_FULL = frozenset({"roll.break_fall", "roll.catfall", "roll.enter_water"})


class _TotalOnly(log.LogRow):
    __slots__ = ()

    def cells(self) -> list[Text]:
        name, _, effects = super().cells()
        return [name, Phrase("redacted.total", total=self.event.total), effects]


def is_secret(result: Result, leg: int, hidden_others: bool) -> bool:
    feat = result.attempt.legs[leg].activity
    is_faced = any(isinstance(field.kind, ScoreOrOther) for field, _ in given_inputs(feat))
    return hidden_others and (is_faced or isinstance(feat, Hoist))


def _in_full(roll: Dice | None) -> bool:
    return not isinstance(roll, SuccessRoll) or roll.purpose.key in _TOLD_IN_FULL


def _by_total(roll: Dice | None) -> bool:
    return isinstance(roll, SuccessRoll) and roll.purpose.key in _TOLD_BY_TOTAL


def _total_only(row: log.LogRow) -> log.LogRow:
    told = _TotalOnly(row.course, row.event, row.under, row.origin)
    told.notes = row.notes
    return told


def rows_by_leg(result: Result, hidden_others: bool) -> list[list[log.LogRow]]:
    legs = []
    for leg, (lap, course) in enumerate(zip(result.laps, result.attempt.courses, strict=False)):
        origin = log.origin_of(result, leg)
        in_full = partial(is_open, result, leg, hidden_others=hidden_others)
        own = tuple(event for event in lap.events if in_full(event.roll) or _by_total(event.roll))
        rows = log.rows_of(lap._replace(events=own), course, origin=origin)
        legs.append([row if in_full(row.event.roll) else _total_only(row) for row in rows])
    return legs


def is_open(result: Result, leg: int, roll: Dice | None, hidden_others: bool) -> bool:
    """Whether a roll on that leg can be described, target and all."""
    if hidden_others and isinstance(roll, SuccessRoll) and log.is_a_helpers(roll):
        return False  # its target is their score, or has a faller's weight in it
    return _in_full(roll) or not is_secret(result, leg, hidden_others)


def waits_openly(waiting: Waiting, secrets: Secrets) -> bool:
    leg = len(waiting.result.laps) - 1
    return waiting.place not in secrets.places and is_open(waiting.result, leg, waiting.roll, secrets.others)


def data(result: Result, hidden_others: bool) -> Json:
    rows = [row for rows in rows_by_leg(result, hidden_others) for row in rows if row.event.roll]
    return {
        "rolls": [
            {"total": row.event.total} if isinstance(row, _TotalOnly) else roll.rolls[row.event.total]
            for row in rows
            if isinstance(roll := row.event.roll, SuccessRoll)
        ],
        "dice": [row.event.total for row in rows],
    }
