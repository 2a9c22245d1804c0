"""A dice bot hears all that a table says. It answers the lines that were meant for it, and no others."""

import re

from karada.app.setting import Setting
from karada.chat.asked import names_in, read
from karada.chat.message import Reply
from karada.chat.pattern import command_pattern
from karada.chat.reply import reply_to, reply_to_feat
from karada.feats import Check, March
from karada.inputs.declare import inputs_of
from karada.language.dice import looks_like_dice
from karada.language.dice_sums import NotDice
from karada.language.lines import LONGEST_LINE, has_measure, language_of
from karada.language.reader import NoFeat
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

# An error repeats the word at fault, a name is anyone's text, and some clients show HTML or ping on an @.
_INERT = str.maketrans("<>&@`", "＜＞＆＠｀")
_MARKUP = re.compile(r"<(?=[A-Za-z/!?@#])|&(?=#?\w+;)|[@`]")


def pattern_for(setting: Setting) -> str:
    return command_pattern(tuple(names_in(setting)))


def overhear(line: str, setting: Setting) -> Reply | None:
    """None for chatter. A mistyped feat gets its error as a reply, since clients hide a refusal."""
    if len(line) > LONGEST_LINE:
        return None
    starts_as_a_command = bool(re.match(command_pattern(), line))
    try:
        if not (starts_as_a_command or re.match(pattern_for(setting), line)):
            return None
        return reply_to(line, {}) if looks_like_dice(line) else _to_feat(line, setting, starts_as_a_command)
    except (NoFeat, NotDice):
        return None
    except KaradaError as error:
        lang = error.lang or language_of(line)
        message = Phrase("cli.error", message=error.message(lang)).say(lang)
        return Reply(message.translate(_INERT), dict) if _is_a_slip(line, error) else None


def _to_feat(line: str, setting: Setting, starts_as_a_command: bool) -> Reply | None:
    asked = read(line, setting)
    is_a_date = asked.line.activity is March and not has_measure(line, words=None)  # March 3
    if is_a_date or not (starts_as_a_command or asked.names_someone):
        return None
    reply = reply_to_feat(asked, {}, setting)
    return reply._replace(text=_MARKUP.sub(lambda found: found[0].translate(_INERT), reply.text))


def _is_a_slip(line: str, error: KaradaError) -> bool:
    """A check and plain dice have no measure to tell them by."""
    of_a_check = error.field in inputs_of(Check) and error.field != "what" and re.search(r"\d", line)
    return bool(has_measure(line) or of_a_check or error.problem.key.startswith("dice.odds"))
