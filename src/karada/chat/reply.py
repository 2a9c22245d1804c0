"""Answers a chat line: a feat in the line's language, or plain dice in BCDice's Japanese."""

from collections.abc import Mapping
from typing import Any

from karada.app.answering import answer as answer_to
from karada.app.setting import Setting
from karada.chat import plain_dice
from karada.chat.asked import Asked, read
from karada.chat.message import Reply
from karada.engine.dice import Grade
from karada.engine.outcomes import Outcome
from karada.engine.sources import Seeded
from karada.language import dice
from karada.language.dice_sums import MOST_DICE
from karada.language.lines import LONGEST_LINE, language_of
from karada.scenes.options import Options
from karada.words.errors import KaradaError

_GOT_THROUGH = (Outcome.SUCCESS, Outcome.SETBACK)


def reply_to(line: str, options: Mapping[str, Any], setting: Setting | None = None) -> Reply:
    """`options` are those of the command line, such as a seed. An error is in the line's language too.

    A line may name the members of `setting`, and is then played and recorded as a command would be.
    """
    setting = setting or Setting()
    is_dice = dice.looks_like_dice(line[:LONGEST_LINE])
    try:
        return _to_dice(line, options) if is_dice else reply_to_feat(read(line, setting), options, setting)
    except KaradaError as error:
        error.lang = error.lang or ("ja" if is_dice else language_of(line))
        raise


def reply_to_feat(asked: Asked, options: Mapping[str, Any], setting: Setting) -> Reply:
    try:
        answer = answer_to(asked.question(options, setting))
        message = answer.as_message(asked.line.lang)
    except KaradaError as error:
        error.lang = asked.line.lang
        raise
    reply = Reply(message, lambda: answer.data() | {"text": message}, remarks=answer.remarks, answer=answer)
    results = [account.whole for account in answer.accounts]
    if not results:
        return reply
    graded = Grade.SUCCESS if all(result.outcome in _GOT_THROUGH for result in results) else Grade.FAILURE
    faces = [(6, face) for result in results for thrown in result.throws for face in thrown.faces]
    return reply._replace(grade=graded, faces=faces[:MOST_DICE])


def _to_dice(line: str, given: Mapping[str, Any]) -> Reply:
    if given.get("dice") is not None:
        raise KaradaError("dice.given_for_plain").about("dice")
    command = dice.read_command(line)
    if not command.odds_in:
        return plain_dice.rolled(command, Seeded(Options(**given).seed).die)
    try:
        return plain_dice.odds(command, Options(**{**given, "odds": True}).exact, command.odds_in)
    except KaradaError as error:
        error.lang = command.odds_in
        raise
