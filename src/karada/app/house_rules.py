"""The book and the house rules that a campaign plays by."""

from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.party import changes
from karada.books.house import HouseRules
from karada.books.shelf import BOOK
from karada.inputs.declare import inputs_of
from karada.report.json import data
from karada.report.text import plain, reference, rules_in_force
from karada.report.text.blocks import Headline
from karada.scenes.attempt import Terms
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Phrase, say


def _as_json(terms: Terms) -> data.Json:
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


def show(context: Context) -> Answer:
    in_force = context.terms()
    return Answer(lambda: _as_json(in_force), lambda _: reference.document(in_force))


def save(context: Context) -> Answer:
    """Keep the book and the house rules that were given for this command."""
    context.role.require_gm()
    if not (context.rules or context.book):
        raise KaradaError("change.no_rules").about("rules")
    with context.opened(write=True) as campaign:
        saved, terms, stamp = campaign.terms(), context.terms(), None
        chosen = {name: getattr(terms.rules, name) for name in context.rules}
        rules = {name: value for name, value in chosen.items() if value != getattr(saved.rules, name)}
        book = {"book": terms.book_name} if terms.book_name != saved.book_name else {}
        blocks = changes.no_change(Phrase("change.same_rules"), [rules_in_force.changed(terms)])
        if rules or book:
            campaign.save_settings(rules | book)
            new_book = Phrase("change.book", book=BOOK.kind.show(terms.book_name)) if book else None
            blocks[0] = Headline(Joined([new_book, Phrase("change.rules") if rules else None], "  "))
            stamp = campaign.record("rules", plain.in_every_language(blocks))
    return Answer(lambda: _as_json(terms), lambda _: blocks, stamp=stamp)
