"""The rules in force, from the same declarations that the engine plays."""

from collections.abc import Iterator, Sequence

from karada.report.blocks import Block, Heading, Headline, Line, Table
from karada.rules.book import GENERAL, Chapter, RuleTable
from karada.rules.feats import FEATS
from karada.rules.house import SWITCHES, HouseRules
from karada.scenes import chase, route, team
from karada.words.phrase import Joined, Phrase, Text


def chapters() -> Iterator[tuple[Chapter, Sequence[RuleTable]]]:
    yield GENERAL, ()
    yield from ((feat.chapter, list(feat.tables())) for feat in FEATS.values())
    yield from ((scene.RULES, ()) for scene in (team, route, chase))


def house_rules(rules: HouseRules) -> Table:
    rows: list[list[Text]] = [
        [
            Phrase("reference.in_force") if getattr(rules, name) == value else "",
            switch.label,
            f"{name}={value}",
            Phrase(key),
        ]
        for name, switch in SWITCHES.items()
        for value, key in switch.choices.items()
    ]
    return Table(
        rows,
        "<<<<",
        [Phrase(key) for key in ("column.in_force", "column.topic", "column.setting", "column.rule")],
    )


def changed(rules: HouseRules) -> Text:
    switched = [
        f"{name}={getattr(rules, name)}"
        for name, switch in SWITCHES.items()
        if getattr(rules, name) != switch.default
    ]
    return Phrase("reference.changed", rules=switched) if switched else Phrase("reference.standard")


def topics() -> Iterator[Block]:
    for chapter, tables in chapters():
        yield Heading(chapter.title)
        rows = [[Phrase(f"origin.{rule.origin}"), Phrase(rule.key)] for rule in chapter.rules]
        yield Table(rows, "<<", [Phrase("column.origin"), Phrase("column.rule")])
        yield from (Table(rows, "<" + ">" * (len(header) - 1), header) for header, rows in tables)


def document(rules: HouseRules) -> Iterator[Block]:
    yield Headline(Phrase("reference.title"))
    yield Line(Joined([changed(rules), Phrase("reference.origins")]))
    yield from topics()
    yield Heading(Phrase("reference.house"))
    yield house_rules(rules)
