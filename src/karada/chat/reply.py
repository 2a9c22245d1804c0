"""Answers a chat line: a feat in the line's language, or plain dice in BCDice's Japanese."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from karada.app import subjects
from karada.app.answering import answer as answer_to
from karada.app.question import Question
from karada.app.setting import Setting
from karada.books.house import SWITCHES
from karada.books.shelf import BOOK, FEATS
from karada.engine.dice import ALWAYS_FAILS, PASSING, Grade, grade
from karada.engine.outcomes import Outcome
from karada.engine.sources import Seeded
from karada.inputs.kinds import SEED
from karada.language import dice
from karada.language.lines import LONGEST_LINE, language_of, read_line, without_comment
from karada.report.data import Json
from karada.report.dice import verdict
from karada.scenes.options import inputs_named
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text

_OTHER_INPUTS = (*subjects.OVERRIDES.values(), BOOK, *inputs_named("modifier", "odds", "chance", "seed"))
_HOUSE_RULE = re.compile(rf"(?:(?:--)?rule\s+)?({'|'.join(SWITCHES)})\s*=\s*([a-z-]+)")


class Reply(NamedTuple):
    text: str
    data: Callable[[], Json]
    grade: Grade | None = None
    faces: Sequence[tuple[int, int]] = ()  # each die's sides and value
    secret: bool = False
    remarks: Sequence[Text] = ()


def reply_to(line: str, options: Mapping[str, Any]) -> Reply:
    """`options` are those of the command line, such as a seed. An error is in the line's language too."""
    try:
        return _reply_to(line, options)
    except KaradaError as error:
        error.lang = "ja" if dice.looks_like_dice(line[:LONGEST_LINE]) else language_of(line)
        raise


def _reply_to(line: str, options: Mapping[str, Any]) -> Reply:
    if dice.looks_like_dice(line):
        if options.get("dice") is not None:
            raise KaradaError("dice.given_for_plain").about("dice")
        seed = options.get("seed")
        return _dice_reply(dice.roll_line(line, Seeded(None if seed is None else SEED.read(seed)).die))
    plain = without_comment(line)
    activity, values, lang = read_line(_HOUSE_RULE.sub(" ", plain), FEATS.values(), _OTHER_INPUTS)
    setting = Setting(rules=dict(_HOUSE_RULE.findall(plain)), book=values.get("book"))
    answer = answer_to(Question(activity.name, {**values, **options}, setting))
    message = answer.as_message(lang)
    reply = Reply(message, lambda: answer.data() | {"text": message}, remarks=answer.remarks)
    if not answer.accounts:
        return reply
    result = answer.accounts[0].whole
    graded = Grade.SUCCESS if result.outcome is Outcome.SUCCESS else Grade.FAILURE
    faces = [(6, face) for thrown in result.throws for face in thrown.faces]
    return reply._replace(grade=graded, faces=faces[: dice.MOST_DICE])


def _dice_reply(rolled: dice.Rolled) -> Reply:
    value, target = rolled.value, rolled.target
    faces = [(sides, face) for sides, thrown in rolled.throws for face in thrown]
    parts = [
        f"({value.command}{rolled.comparison or ''}{target if rolled.comparison else ''})",
        value.shown,
        str(value.number),
    ]
    if value.command == "D66" or re.fullmatch("1D[0-9]+", value.command):
        del parts[1]
    graded = None
    if rolled.comparison == "<=" and [sides for sides, _ in faces] == [6, 6, 6]:
        # The dice alone make a critical, a fumble or a 17. What is added to them counts only otherwise.
        natural = sum(face for _, face in faces)
        graded = grade(natural, target)
        if graded in (Grade.SUCCESS, Grade.FAILURE) and natural < ALWAYS_FAILS:
            graded = Grade.SUCCESS if rolled.meets_target else Grade.FAILURE
        parts.append(verdict(graded, natural, target - value.number).say("ja"))
    elif rolled.comparison:
        graded = Grade.SUCCESS if rolled.meets_target else Grade.FAILURE
        parts.append(Phrase("outcome.success" if graded in PASSING else "outcome.failure").say("ja"))
    message = " ＞ ".join(parts)
    return Reply(
        message,
        lambda: {"text": message, "total": value.number, "grade": graded},
        graded,
        faces,
        rolled.secret,
    )
