"""Questions that only look: a character's limits, a sheet, the rules, an export."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from karada.app.answer import Answer
from karada.app.question import Question
from karada.app.setting import Setting
from karada.inputs.declare import inputs_of
from karada.report import characters, data, reference
from karada.report.blocks import Block
from karada.rules.house import HouseRules
from karada.scenes.card import Card
from karada.words.phrase import Phrase, say

if TYPE_CHECKING:
    from karada.sheets.draft import Sheet
    from karada.sheets.writing import Export


def limits(values: Mapping[str, Any], setting: Setting) -> Answer:
    question = Question("limits", values, setting)
    cards = [Card(who, question.terms.rules) for who in question.party]
    return Answer(
        lambda: (
            {"characters": [data.card(card) for card in cards]} if question.named else data.card(cards[0])
        ),
        lambda _: (block for card in cards for block in characters.card(card)),
    )


def sheets(read: Sequence["Sheet"]) -> Answer:
    def document(_: int | None) -> Iterator[Block]:
        yield characters.roster([sheet.character for sheet in read])
        for sheet in read:
            yield from characters.sheet_notes(*sheet)

    def as_json() -> data.Json:
        return {
            "characters": [
                data.character(who) | {"notes": [say(n, "en") for n in notes]} for who, _, notes in read
            ]
        }

    return Answer(as_json, document)


def rules_data(rules: HouseRules) -> data.Json:
    return {
        "house_rules": {name: getattr(rules, name) for name in inputs_of(HouseRules)},
        "topics": [
            {
                "title": say(chapter.title, "en"),
                "rules": [
                    {"origin": rule.origin.value, "text": say(Phrase(rule.key), "en")}
                    for rule in chapter.rules
                ],
                "tables": [
                    [[say(cell, "en") for cell in row] for row in (head, *rows)] for head, rows in tables
                ],
            }
            for chapter, tables in reference.chapters()
        ],
    }


def rules(setting: Setting) -> Answer:
    in_force = setting.house_rules()
    return Answer(lambda: rules_data(in_force), lambda _: reference.document(in_force))


def export(to: str | None, who: Sequence[str], setting: Setting, lang: str) -> "Export":
    from karada.sheets import FORMAT, writing

    party = setting.choose(who or (() if setting.sheets else ["all"]))
    return writing.export(party, FORMAT.read(to), setting.house_rules(), lang)
