"""The rules in force, from the same declarations that the engine plays."""

from collections.abc import Iterator, Sequence

from karada.books import common, helping
from karada.books.book import Book
from karada.books.chapter import Chapter, RuleTable
from karada.books.house import SWITCHES
from karada.report.text import rules_in_force
from karada.report.text.blocks import Block, Heading, Headline, Line, Table
from karada.scenes.attempt import Terms
from karada.words.phrase import Joined, Phrase, Text


def chapters(book: Book) -> Iterator[tuple[Chapter, Sequence[RuleTable]]]:
    yield from ((chapter, ()) for chapter in (*book.characters, common.ROLLS))
    yield from ((feat.chapter, list(feat.tables())) for feat in book.feats.values() if feat.chapter)
    yield from ((chapter, ()) for chapter in (helping.RULES, book.teams, common.ROUTES, common.CHASES))


def house_rules(terms: Terms) -> Table:
    rows: list[list[Text]] = [
        [
            Phrase("reference.in_force") if getattr(terms.rules, name) == value else "",
            switch.label,
            f"{name}={value}",
            Phrase(key),
        ]
        for name, switch in SWITCHES.items()
        if name in terms.book.switches
        for value, key in switch.choices.items()
    ]
    return Table(
        rows,
        "<<<<",
        [Phrase(key) for key in ("column.in_force", "column.topic", "column.setting", "column.rule")],
    )


def figure_tables(tables: Sequence[RuleTable]) -> list[Table]:
    return [Table(rows, "<" + ">" * (len(header) - 1), header) for header, rows in tables]


def topics(book: Book) -> Iterator[Block]:
    for chapter, tables in chapters(book):
        yield Heading(chapter.title)
        rows = [[rule.source, rule.text] for rule in chapter.rules]
        yield Table(rows, "<<", [Phrase("column.origin"), Phrase("column.rule")])
        yield from figure_tables(tables)


def document(terms: Terms) -> Iterator[Block]:
    yield Headline(Phrase("reference.title"))
    origins, *notices = terms.book.about
    yield Line(Joined([rules_in_force.changed(terms), origins]))
    yield from map(Line, notices)
    yield from topics(terms.book)
    yield Heading(Phrase("reference.house"))
    yield house_rules(terms)
