"""What was read from some sheets, to be checked and put right before it counts."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from karada.app.choosing import shortened
from karada.app.party import adding, reviewing
from karada.app.party.adding import Arrival
from karada.app.party.reviewing import Review
from karada.books.book import Book
from karada.books.scope import Scope
from karada.books.stats import FIELDS
from karada.report.text import characters, differences
from karada.report.text.blocks import Block, Headline, Table
from karada.sheets.sheet import assumed_values
from karada.web.forms import marked_text, sheet_form
from karada.web.forms.form_values import Values, filled_in, link
from karada.web.http import Done, PageRoute, Reply, Visit
from karada.web.rendering import render
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, Text

_TO_COME = {"added": "review.joining", "updated": "review.changing", "unchanged": "review.staying"}


class Row(NamedTuple):
    place: int
    arrival: Arrival
    values: Text
    changes: Sequence[Text]
    warnings: Sequence[Text]
    notes: Sequence[Text]
    assumed: Text | None

    @property
    def skipped(self) -> list[Text]:
        """Those of the notes that must show even while the row is closed."""
        return [note for note in self.notes if isinstance(note, Phrase) and note.key == "note.skipped"]


def address(review: Review, place: int | None = None) -> str:
    return link("/review", {"review": review.id} | ({} if place is None else {"sheet": place}))


def show(visit: Visit) -> Reply:
    asked = filled_in(visit.query)
    review = _review(asked, visit)
    with visit.context.opened() as campaign:
        book, arrived = campaign.terms().book, reviewing.arrivals(review, visit.context)
    place = _place(asked.get("sheet"), review) if arrived[1:] else 0
    rows = [_row(review, n, each, book) for n, each in enumerate(arrived)]
    return render(
        visit,
        "review.html",
        address=address(review, place if arrived[1:] else None),
        review=review,
        open_place=place,
        rows=sorted(rows, key=lambda row: (not row.warnings, row.arrival.change == "unchanged")),
        summary=list(_summary(arrived)),
        kinds={each.change for each in arrived},
        seen=reviewing.fingerprint(arrived),
        meanwhile=reviewing.changed_meanwhile(review, arrived),
        **({} if place is None else _opened(visit, review, place, arrived[place], book)),
    )


def _summary(arrived: Sequence[Arrival]) -> Iterator[Text]:
    for change, key in _TO_COME.items():
        if names := [each.after.who.name for each in arrived if each.change == change]:
            yield Phrase(key, names=shortened(names, 10), count=len(names))


def _row(review: Review, place: int, arrival: Arrival, book: Book) -> Row:
    sheet, before, after = arrival
    notes = adding.notes_on(arrival, book, with_assumed=False)
    assumed = [
        Phrase("note.value", label=FIELDS[name].label, value=value)
        for name, value in _assumed(review, place, arrival, book).items()
    ]
    return Row(
        place,
        arrival,
        characters.roster_line(Scope(book, after.who)),
        list(differences.old_to_new(before, after)) if before else [],
        sheet.warnings,
        [*(note for note in notes if note not in sheet.warnings), *adding.wear_left_unread([arrival])],
        Phrase("note.assumed", values=assumed) if assumed else None,
    )


def _assumed(review: Review, place: int, arrival: Arrival, book: Book) -> dict[str, object]:
    if arrival.keeps_the_rest:
        return {}
    return assumed_values(Scope(book, arrival.after.who), {*arrival.sheet.given, *review.put_right(place)})


def _opened(visit: Visit, review: Review, place: int, arrival: Arrival, book: Book) -> dict[str, Any]:
    """The sheet form, with its fields sorted by where their values came from."""
    sheet, stored = arrival.sheet, sheet_form.written(arrival.after)
    corrected = {sheet_form.field_of(name, sheet.character) for name in review.put_right(place)}
    sources: dict[str, dict[str, None]] = {}
    for name, source in sheet.sources.items():
        sources.setdefault(sheet_form.field_of(name, sheet.character), {})[source.text] = None
    figures = _assumed(review, place, arrival, book)
    unread = {name: words for name, words in sheet.unread.items() if name in arrival.after.unread}
    assumed = [name for name in stored if name in figures or name in unread]
    drawn = sheet_form.drawn(Scope(book, arrival.after.who), is_saved=True)
    if "load" in figures:
        drawn["placeholders"]["load"] = figures["load"]
    stated = sheet_form.stated(sheet.character, sheet.given) | corrected
    names = [name for name in stored if name not in ("name", "npc")]
    read = [name for name in names if name in stated and name not in assumed]
    return drawn | {
        "stored": stored,
        "start": stored,
        "values": stored | (sheet_form.touched(sheet_form.as_sent(visit.form)) if visit.error else {}),
        "read": read,
        "assumed": assumed,
        "unread": unread,
        "others": [name for name in names if name not in read and name not in assumed],
        "sources": sources,
        "corrected": corrected,
        "pieces": marked_text.pieces(sheet, review.sheets),
        "label_of": characters.value_label,
    }


def answer(visit: Visit) -> Done:
    """Every button sends the corrections of the sheet that is open."""
    sent, context = sheet_form.as_sent(visit.form), visit.context
    review = corrected = _review(sent, visit)
    if (place := _place(sent.get("sheet"), review)) is not None:
        corrected = review.corrected(
            place, sheet_form.edits(sent, reviewing.arrivals(review, context)[place].after)
        )
    done = reviewing.confirm(review, corrected, sent.get("seen", ""), context) if "confirm" in sent else None
    if done:
        return Done("/party", _report(done.blocks()), done.stamp)
    reviewing.keep(corrected, context)
    if "confirm" in sent:
        return Done(address(review, place), [Headline(Phrase("review.someone_else"))])
    return Done(address(review, _place(sent.get("open"), review)))


def _report(blocks: Sequence[Block]) -> list[Block]:
    """The party's own cards take the place of the table."""
    return [block for block in blocks if not isinstance(block, Table)]


def _review(values: Values, visit: Visit) -> Review:
    if review := reviewing.find(values.get("review", ""), visit.context):
        return review
    raise KaradaError("review.gone")


def _place(text: str | None, review: Review) -> int | None:
    return next((n for n in range(len(review.sheets)) if str(n) == text), None)


ROUTES = [PageRoute("GET", "/review", show), PageRoute("POST", "/review", answer)]
