"""A message that is a written scene: several legs, or one with its players before a colon."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.questions.asking import answer as answer_to
from karada.app.questions.reading import read_question
from karada.chat.feats import faces_in
from karada.chat.message import ChatReply
from karada.language.dice_sums import MOST_DICE
from karada.language.headings import read_heading
from karada.language.lines import language_of, without_comment
from karada.language.roster import PartyNames
from karada.language.scripts import has_several_lines, read_script
from karada.language.vocabulary import openings
from karada.report.text.blocks import Line
from karada.scenes.subjects import LEGS, PLAY
from karada.words.errors import KaradaError
from karada.words.measures import shown_in
from karada.words.names import spellings, squash

_JAPANESE = re.compile("[ぁ-ん一-龠]")


def _without_options(text: str) -> tuple[str, dict[str, bool]]:
    asked: dict[str, bool] = {}
    for name in ("why", "odds", "why"):  # in either order
        text, is_there = _without(name, text)
        asked |= {name: True} if is_there else {}
    return text, asked


def _without(option: str, text: str) -> tuple[str, bool]:
    """An option's word asks for it on a line of its own, or at the very end."""
    words = set(map(squash, spellings(f"input.{option}")))
    lines = text.rstrip().splitlines() or [""]
    kept = ["" if squash(line) in words else line for line in lines]
    *before, last = kept[-1].rsplit(maxsplit=1) or [""]
    if squash(last) in words:
        kept[-1] = "".join(before)
    return "\n".join(kept), kept != lines


def is_a_scene(text: str, context: Context, may_be_talk: bool = True) -> bool:
    """Lines that do not read as one are still a scene, with a mistake, if one has a scene's own words."""
    text, _ = _without_options(text)
    several = has_several_lines(text)
    if not (several or re.search("[:：]", text)):
        return False
    names = context.names()
    with suppress(KaradaError):
        if several and read_script(text, names):
            return True
    roster = PartyNames(names)
    for line in text.splitlines():
        with suppress(KaradaError):
            said = without_comment(line)
            heading, rest = read_heading(said, roster)
            has_players = heading.players and ":" in said[: len(said) - len(rest)]
            if not several and has_players:
                return (not may_be_talk and _is_like_a_leg(rest)) or bool(read_script(said, names))
            if several and (heading.link or has_players) and _is_like_a_leg(rest):
                return True
    return False


def _is_like_a_leg(said: str) -> bool:
    """It has a number and a feat's word, which in English comes first."""
    words = openings(tuple(LEGS.values()))[0]
    feat = words.at(said, 0) if said.isascii() else next(words.within(said), None)
    return bool(feat and re.search("[0-9]", said))


def language_in(text: str) -> str:
    """Names and comments may be in either."""
    lines = (line.partition("#")[0] for line in text.splitlines()[:100])
    return "ja" if any(_JAPANESE.search(line) and language_of(line) == "ja" for line in lines) else "en"


def played(text: str, options: Mapping[str, Any], context: Context) -> ChatReply:
    script, asked = _without_options(text)
    lang = language_in(script)
    try:
        question = read_question(PLAY, {**options, "script": script} | asked, context)
        answer = answer_to(question)
    except KaradaError as error:
        error.lang = lang
        raise
    shown = Answer(
        answer.data, lambda most: [*answer.blocks(most), *map(Line, answer.remarks)], answer.rolled
    )
    with shown_in(question.terms.book.units):
        message = shown.as_message(lang, question.options.shows_working)
    faces = faces_in(answer)[:MOST_DICE]
    return ChatReply(message, lambda: answer.data() | {"text": message}, faces=faces, answer=answer)
