"""Questions that only look: a character's limits, a sheet, the rules, an export."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from karada.app.answer import Answer
from karada.app.question import Question
from karada.app.setting import Setting
from karada.books.house import HouseRules
from karada.inputs.declare import inputs_of
from karada.report import characters, data, reference
from karada.report.blocks import Block
from karada.scenes.attempt import Terms
from karada.scenes.card import Card
from karada.words.measures import shown_in
from karada.words.phrase import say

if TYPE_CHECKING:
    from karada.sheets.sheet import Sheet
    from karada.sheets.writing import Export


def limits(values: Mapping[str, Any], setting: Setting) -> Answer:
    question = Question("limits", values, setting)
    cards = [Card(who, question.terms) for who in question.party]
    with shown_in(question.terms.book.units):
        answer = Answer(
            lambda: (
                {"characters": [data.card(card) for card in cards]} if question.named else data.card(cards[0])
            ),
            lambda _: (block for card in cards for block in characters.card(card)),
        )
    answer.remarks = characters.unknown_traits(values.get("traits"))
    return answer


def sheets(read: Sequence["Sheet"], terms: Terms) -> Answer:
    def document(_: int | None) -> Iterator[Block]:
        yield characters.roster(terms.scope(sheet.character) for sheet in read)
        for sheet in read:
            yield from characters.sheet_notes(sheet.character, sheet.source, sheet.notes_in(terms.book))

    def as_json() -> data.Json:
        return {
            "characters": [
                data.character(terms.scope(sheet.character))
                | {"notes": [say(note, "en") for note in sheet.notes_in(terms.book)]}
                for sheet in read
            ]
        }

    return Answer(as_json, document)


def rules_data(terms: Terms) -> data.Json:
    return {
        "book": terms.book_name,
        "house_rules": {name: getattr(terms.rules, name) for name in inputs_of(HouseRules)},
        "topics": [
            {
                "title": say(chapter.title, "en"),
                "rules": [{"origin": rule.origin, "text": say(rule.text, "en")} for rule in chapter.rules],
                "tables": [
                    [[say(cell, "en") for cell in row] for row in (head, *rows)] for head, rows in tables
                ],
            }
            for chapter, tables in reference.chapters(terms.book)
        ],
    }


def rules(setting: Setting) -> Answer:
    in_force = setting.terms()
    return Answer(lambda: rules_data(in_force), lambda _: reference.document(in_force))


def export(to: str | None, who: Sequence[str], setting: Setting, lang: str) -> "Export":
    from karada.sheets import FORMAT, writing

    chosen = setting.choose(who or [member.who.name for member in setting.members()])
    party = [member.who.but(status=None) for member in chosen]
    return writing.export(party, FORMAT.read(to), setting.terms(), lang)
