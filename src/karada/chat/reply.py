"""Answers a chat line: a feat in the line's language, or plain dice in BCDice's Japanese."""

from collections.abc import Mapping, Sequence
from typing import Any

from karada.app.answer import LONGEST_MESSAGE
from karada.app.context import Context
from karada.chat import feats, plain_dice, scenes
from karada.chat.asked import ChatQuestion, read
from karada.chat.message import ChatReply
from karada.chat.plain_dice import MOST_THROWN
from karada.engine.sources import Seeded
from karada.language import dice
from karada.language.dice import DiceLine
from karada.language.lines import LONGEST_LINE, language_of
from karada.language.reader import NoFeat
from karada.language.repeats import BadRepeat, Repeat, read_repeat, without_repeat
from karada.report.text import plain
from karada.report.text.explain import book_line
from karada.scenes.options import Options
from karada.words.errors import KaradaError
from karada.words.measures import shown_in

MOST_FEATS = 10  # repeats of one
_SEEDS = 10**9


def reply_to(line: str, options: Mapping[str, Any], context: Context | None = None) -> ChatReply:
    """`options` are those of the command line, such as a seed.

    An error has the line's language. If the line has none, as plain dice do not, the caller gives the user's.
    A feat follows the rules of `setting`. One that names its members is recorded, as a command would be.
    """
    start = without_repeat(line[:LONGEST_LINE])
    is_dice = dice.looks_like_dice(start)
    if not is_dice and scenes.is_a_scene(line, context or Context(), may_be_talk=False):
        return scenes.played(line, options, context or Context())
    try:
        return _to_dice(line, options) if is_dice else _to_feat(line, options, context or Context())
    except KaradaError as error:
        error.lang = error.lang or (None if is_dice else _own_language(start, error))
        raise


def _own_language(line: str, error: KaradaError) -> str | None:
    """Latin letters are no sign of English unless they name a feat, since Japanese players type them too."""
    lang = language_of(line)
    has_no_word = isinstance(error, NoFeat) or not any(map(str.isalpha, line))
    return None if lang == "en" and has_no_word else lang


def _to_feat(line: str, options: Mapping[str, Any], context: Context) -> ChatReply:
    asked = read(without_repeat(line), context)
    try:
        if repeat := read_repeat(line):
            return _repeated_feat(asked, repeat, options, context)
        return feats.played(asked, options, context)
    except KaradaError as error:
        error.lang = asked.line.lang
        raise


def _to_dice(line: str, given: Mapping[str, Any]) -> ChatReply:
    if given.get("dice") is not None:
        raise KaradaError("dice.given_for_plain").about("dice")
    command = dice.read_command(without_repeat(line))
    try:
        if repeat := read_repeat(line):
            return _repeated_dice(command, repeat, Options(**given).seed)
        if command.odds_in:
            return plain_dice.odds(command, Options(**{**given, "odds": True}).exact, command.odds_in)
    except KaradaError as error:
        error.lang = command.odds_in
        raise
    return plain_dice.rolled(command, Seeded(Options(**given).seed).die)


def _repeated_dice(command: DiceLine, repeat: Repeat, seed: int | None) -> ChatReply:
    if command.odds_in:
        raise BadRepeat("chat.repeat.only_rolls")
    source, replies, thrown = Seeded(seed), [], 0
    for _ in range(repeat.times):
        replies.append(plain_dice.rolled(command, source.die))
        thrown += len(replies[-1].faces)
        _check_thrown(thrown)
    return _joined(replies, _numbered([reply.text for reply in replies]), repeat)


def _repeated_feat(
    asked: ChatQuestion, repeat: Repeat, options: Mapping[str, Any], context: Context
) -> ChatReply:
    """If the whole accounts do not fit one message, each is cut to its headline."""
    if asked.names_someone:
        raise BadRepeat("chat.repeat.named")
    if repeat.times > MOST_FEATS:
        raise BadRepeat("chat.repeat.count", most=MOST_FEATS)
    question = asked.question(options, context)
    if not question.options.rolls or question.options.dice is not None:
        raise BadRepeat("chat.repeat.only_rolls")
    seeds = Seeded(question.options.seed)
    replies, answers, thrown = [], [], 0
    for _ in range(repeat.times):
        reply = feats.played(asked, {**options, "seed": seeds.die(_SEEDS)}, context)
        assert reply.answer
        replies.append(reply)
        answers.append(reply.answer)
        thrown += len(feats.faces_in(reply.answer))
        if len(replies) < repeat.times:
            _check_thrown(thrown)
    message = _numbered([reply.text for reply in replies])
    if len(message) > LONGEST_MESSAGE:
        lang = asked.line.lang
        headlines = _numbered([reply.text.partition("\n")[0] for reply in replies])
        with shown_in(question.terms.book.units):
            numbers = plain.render(
                [*feats.preface(answers[0], question), *book_line(question.terms.book)], lang
            )
        message = f"{headlines}\n\n{numbers}"[:LONGEST_MESSAGE]
    return _joined(replies, message, repeat)


def _check_thrown(thrown: int) -> None:
    if thrown > MOST_THROWN:
        raise BadRepeat("chat.repeat.too_many_dice", most=MOST_THROWN)


def _numbered(texts: Sequence[str]) -> str:
    """As BCDice does."""
    return "\n\n".join(f"#{number}\n{each}" for number, each in enumerate(texts, 1))


def _joined(replies: Sequence[ChatReply], message: str, repeat: Repeat) -> ChatReply:
    return ChatReply(
        message,
        lambda: {"text": message, "repeats": [reply.data() for reply in replies]},
        faces=[face for reply in replies for face in reply.faces],
        secret=repeat.secret or replies[0].secret,
    )
