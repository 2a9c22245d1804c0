"""Which book and house rules an answer was given under, where they are not the usual ones."""

from karada.books.house import SWITCHES
from karada.books.shelf import BOOK, USUAL_BOOK
from karada.report.text.blocks import Line
from karada.scenes.attempt import Terms
from karada.words.phrase import Joined, Phrase, Text


def in_words(name: str, value: str) -> Text:
    """One that was stored by another version, and is unknown here, stays as it was typed."""
    key = SWITCHES[name].choices.get(value) if name in SWITCHES else None
    return Phrase(key) if key else f"{name}={value}"


def _switched(terms: Terms) -> dict[str, str]:
    return {
        name: getattr(terms.rules, name)
        for name, switch in SWITCHES.items()
        if getattr(terms.rules, name) != switch.default and name in terms.book.switches
    }


def _book(terms: Terms) -> Text | None:
    return (
        None if terms.book_name == USUAL_BOOK else Phrase("report.book", book=BOOK.kind.show(terms.book_name))
    )


def changed(terms: Terms) -> Text:
    switched = [in_words(name, value) for name, value in _switched(terms).items()]
    rules = Phrase("reference.changed", rules=Joined(switched)) if switched else Phrase("reference.standard")
    return Joined([_book(terms), rules])


def unusual(terms: Terms) -> list[Line]:
    """Even the shortest answer says which rules gave its number, unless they are the usual ones."""
    text = _book(terms)
    if topics := [SWITCHES[name].label for name in _switched(terms)]:  # their wordings would fill a screen
        text = Joined([text, Phrase("reference.changed", rules=topics)])
    return [Line(text, "quiet")] if text else []
