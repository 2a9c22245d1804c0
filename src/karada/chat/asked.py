"""What a chat line asks, and of whom."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from karada.app.context import Context
from karada.app.questions.question import Question
from karada.app.questions.reading import read_question
from karada.books.house import SWITCHES
from karada.books.shelf import BOOK, FEATS
from karada.characters.people import EVERYONE, OVERRIDES
from karada.feats.kinds import Other, named_in
from karada.inputs.declare import inputs_of, loose, optional
from karada.inputs.kinds import NAME
from karada.language.headings import Heading
from karada.language.lines import FeatLine, folded, read_line, without_comment
from karada.language.prose import without_grammar
from karada.language.roster import PartyNames
from karada.language.teams import company_in, in_company
from karada.scenes.options import inputs_named
from karada.scenes.scene import Crowd
from karada.words.errors import KaradaError
from karada.words.names import squash

OTHER_INPUTS = (
    *OVERRIDES.values(),
    BOOK,
    *inputs_named("modifier", "luck", "together", "anyone", "odds", "chance", "seed", "why"),
    loose("who", optional(NAME)),
)
HOUSE_RULE = re.compile(rf"(?:(?:--)?rule\s+)?({'|'.join(SWITCHES)})\s*=\s*([a-z-]+)")


class ChatQuestion(NamedTuple):
    line: FeatLine
    rules: dict[str, str]
    is_one_word: bool  # as it must be for a client that sends no more
    is_a_sentence: bool = False

    @property
    def names_someone(self) -> bool:
        values = self.line.values
        own = inputs_of(self.line.activity)
        given = [(field, values[name]) for name, field in own.items() if name in values]
        return "who" in values or "anyone" in values or bool(named_in(given))

    def question(self, options: Mapping[str, Any], context: Context) -> Question:
        """By the setting's rules, whether or not it names anyone. Its own book wins."""
        activity, values, _ = self.line
        table = context.over(self.rules, None)
        table.book = values.get("book") or context.book
        return read_question(activity.name, {**values, **options}, table)


def read(typed: str, context: Context) -> ChatQuestion:
    """A line that makes sense without the party is read without it, so no name changes a word."""
    said, mark, comment = folded(typed).partition("#")
    company, rest = company_in(said)
    asked = _even_as_a_sentence(rest + mark + comment if company else typed, context)
    return _in_company(asked, company, context) if company or "together" in asked.line.values else asked


def _even_as_a_sentence(typed: str, context: Context) -> ChatQuestion:
    try:
        return _with_or_without_names(typed, context)
    except KaradaError as error:
        mistake = error
    said = without_comment(typed)
    if (plain := without_grammar(said, PartyNames(names_in(context)))) not in (said, ""):
        try:
            return _with_or_without_names(plain, context)._replace(is_a_sentence=True)
        except KaradaError as error:
            mistake = error  # which blames no word of the grammar
    raise mistake


def _with_or_without_names(typed: str, context: Context) -> ChatQuestion:
    try:
        asked = _read(typed)
    except KaradaError:
        if not (names := names_in(context)):
            raise
        return _read(typed, names)
    return _read(typed, names_in(context)) if asked.names_someone or "「" in typed else asked


def _in_company(asked: ChatQuestion, said: re.Match[str] | None, context: Context) -> ChatQuestion:
    """二人で is read as in a scene. With no names, it and "together" are said of all the players."""
    players = [member.who.name for member in context.members() if not member.npc] if names_in(context) else []
    activity, values, _ = asked.line
    if said:
        named = tuple((Other(name),) for name in values.get("who", ()) if squash(name) not in EVERYONE)
        crowd = Crowd.ANYONE if values.get("anyone") else named or None
        heading = in_company(Heading(players=crowd), activity, values.get("what"), said, len(players))
        if heading.players is Crowd.TOGETHER or heading.players == (sum(named, ()),):
            values = {**values, "together": True}
    return asked._replace(line=asked.line._replace(values={"who": ["all"], **values} if players else values))


def names_in(context: Context) -> list[str]:
    """All that a line may call someone by."""
    if not (context.campaign or context.sheets):
        return []
    return [*(member.who.name for member in context.members()), *EVERYONE]


def _read(typed: str, names: Sequence[str] = ()) -> ChatQuestion:
    said, mark, comment = folded(typed).partition("#")  # the comment stays, since a name may hold its mark
    line = read_line(HOUSE_RULE.sub(" ", said) + mark + comment, FEATS.values(), OTHER_INPUTS, names)
    return ChatQuestion(line, dict(HOUSE_RULE.findall(said)), len(said.split()) == 1)
