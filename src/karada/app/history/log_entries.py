"""The campaign's log, read back as a role may see it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from karada.app.access.log_view import LogView
from karada.app.answer import Answer
from karada.app.context import Context
from karada.campaign.database import CampaignError
from karada.campaign.records import About, Entry
from karada.campaign.rows import result_of
from karada.inputs.declare import loose, optional
from karada.inputs.kinds import Whole
from karada.report.json import data
from karada.report.text import markdown, plain
from karada.report.text.blocks import Block, Heading, Headline, Line, Verbatim
from karada.words.phrase import Joined, Phrase, Text

LAST = loose("last", optional(Whole(1, 10**9)))
USUAL_ENTRIES = 20
_MOST_AS_JSON = 20_000


class Stored(Phrase):
    """Part of a log entry, which was worded in each language when it was made."""

    def __init__(self, entry: Entry, body: bool) -> None:
        self._text = entry.text
        self._body = body

    def say(self, lang: str) -> str:
        headline, _, body = self._text.get(lang, self._text["en"]).partition("\n")
        return body if self._body else headline

    def made_of(self) -> tuple[object, object]:
        return self._body, self._text


class Reversal(NamedTuple):
    """What an undo or a redo would act on."""

    stamp: str
    what: Text


def entry_data(entry: Entry) -> data.Json:
    return {
        "id": entry.id,
        "at": entry.at,
        "kind": entry.kind,
        "text": entry.text["en"],
        "result": result_of(entry),
        "stamp": entry.stamp,
        "secret": entry.about.secret,
    }


def page(context: Context, before: int | None, count: int) -> list[Entry]:
    """Newest first. `before` is an entry's id."""
    with context.opened() as campaign:
        return LogView(campaign, context.role).entries(count, before)


def undoable(context: Context) -> Reversal | None:
    with context.opened() as campaign:
        return _reversal(LogView(campaign, context.role).next_to_undo())


def redoable(context: Context) -> Reversal | None:
    with context.opened() as campaign:
        return _reversal(LogView(campaign, context.role).next_to_redo())


def _reversal(entry: Entry | None) -> Reversal | None:
    return Reversal(entry.stamp, Stored(entry, body=False)) if entry else None


def _is_preparation(entry: Entry) -> bool:
    return entry.kind in ("add", "notes", "scene")


def folded(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Entries of preparation in a row are shown as the first of them, with only a line for each."""
    for is_preparation, group in groupby(entries, _is_preparation):
        run = list(group)
        if is_preparation and run[1:]:
            heading = Headline(Phrase("log.preparation", count=len(run)))
            text = plain.in_every_language([heading, *(Line(Stored(each, body=False)) for each in run)])
            run = [run[0]._replace(text=text, about=About())]
        yield from run


def _told(number: int, entry: Entry) -> list[Block]:
    mark = Phrase("entry.secret") if entry.about.secret else None
    heading = Joined([f"{number}.", entry.at[:16].replace("T", " "), mark, Stored(entry, body=False)], "  ")
    return [Heading(heading), Verbatim(Stored(entry, body=True))]


def log(last: int | None, context: Context) -> Answer:
    with context.opened() as campaign:
        view = LogView(campaign, context.role)
        entries, total = view.entries(last)[::-1], view.total()

    def document(_: int | None) -> Iterator[Block]:
        if len(entries) < total or not total:
            yield Line(
                Phrase("log.latest", shown=len(entries), total=total) if total else Phrase("log.empty"),
                "quiet",
            )
        # Not by id: ids skip what was undone, single rolls, and what this reader may not see.
        numbers = {entry.id: number for number, entry in enumerate(entries, total - len(entries) + 1)}
        for entry in folded(entries):
            yield from _told(numbers[entry.id], entry)

    def as_json() -> data.Json:
        if len(entries) > _MOST_AS_JSON:
            raise LAST.error("log.too_many", most=_MOST_AS_JSON)
        try:
            return {"total": total, "entries": [entry_data(entry) for entry in entries]}
        except CampaignError as error:
            raise error.about(None, str(context.campaign)) from None

    return Answer(as_json, document)


def play_report(last: int | None, context: Context, lang: str) -> str:
    return markdown.render([Headline(Phrase("log.title")), *log(last, context).blocks()], lang) + "\n"
