"""The campaign's log: a page at a time, and as a play report."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from karada.app.context import Context
from karada.app.history import log_entries
from karada.app.play.advancing import visibility_in
from karada.app.play.reporting import title_of
from karada.books.house import SWITCHES
from karada.books.stats import FIELDS
from karada.campaign.records import Entry
from karada.inputs.kinds import Whole
from karada.report.text.characters import ROSTER_FIELDS
from karada.web.forms.form_values import filled_in, link
from karada.web.http import PageRoute, Reply, Visit, download
from karada.web.rendering import render
from karada.words.phrase import Phrase, Text, say

PAGE_SIZE = 20
_ENTRY_ID = Whole(1, 10**12)
_CELL = re.compile(r" *\S+(?: \S+)*")  # of a table that was laid out as text, with its padding
_FIGURE = re.compile(r"-?\d+(/\d+)?")
_SWITCH = re.compile(r"\b([a-z_0-9]+)=([a-z-]+)")


class Shown(NamedTuple):
    entry: Entry
    headline: str
    lines: list[list[str]]  # of the body, in the pieces that a phone keeps whole when it wraps them


def show(visit: Visit) -> Reply:
    context, asked = visit.context, filled_in(visit.query).get("before")
    before = _ENTRY_ID.read(asked) if asked else None
    with context.opened():
        entries = log_entries.page(context, before, PAGE_SIZE + 1)
        names = _scene_names(context, entries)
        return render(
            visit,
            "log.html",
            entries=[
                _shown(entry, names.get(entry.about.play or 0, ""), visit.lang)
                for entry in log_entries.folded(entries[:PAGE_SIZE])
            ],
            scene_names=names,
            older=_address(entries[PAGE_SIZE - 1].id) if entries[PAGE_SIZE:] else None,
            newer=_newer_page(context, before) if before else None,
        )


def _scene_names(context: Context, entries: list[Entry]) -> dict[int, Text]:
    """Of the scenes that these entries belong to, where they have a name."""
    with context.opened() as campaign:
        visibility = visibility_in(context)
        plays = map(campaign.plays.get, {entry.about.play for entry in entries if entry.about.play})
        return {
            play.id: title_of(play, visibility)
            for play in plays
            if play and (play.scene.title or play.scene.label)
        }


def _address(before: int) -> str:
    return link("/log", {"before": before})


def _newer_page(context: Context, first: int) -> str:
    """The address of the page that ends at this id. A role sees only some ids, so it looks ever further."""
    latest = max((entry.id for entry in log_entries.page(context, None, 1)), default=0)
    reach = PAGE_SIZE
    while True:
        reach *= 2
        ids = sorted(
            entry.id for entry in log_entries.page(context, first + reach, reach) if entry.id >= first
        )
        if ids[PAGE_SIZE:]:
            return _address(ids[PAGE_SIZE])
        if first + reach > latest:
            return "/log"


def _shown(entry: Entry, heading: Text, lang: str) -> Shown:
    """A pause is logged with the shell command that goes on from it, which is no use here."""
    command = Phrase("report.resume", command="karada").say(lang)
    body = _rules_in_words(log_entries.Stored(entry, body=True).say(lang), lang).splitlines()
    rows = [_CELL.findall(line.removeprefix("  ")) for line in body if not line.lstrip().startswith(command)]
    headline = log_entries.Stored(entry, body=False).say(lang)
    if heading:  # which stands above it
        headline = headline.removeprefix(f"{say(heading, lang)}: ")
    return Shown(entry, headline, list(_self_explaining(rows, lang)))


def _rules_in_words(text: str, lang: str) -> str:
    """An entry is kept as the command line gave it, with each house rule as it is typed there."""

    def worded(found: re.Match[str]) -> str:
        name, value = found.groups()
        known = name in SWITCHES and value in SWITCHES[name].choices
        return say(SWITCHES[name].kind.show(value), lang).rstrip(".。") if known else found.group()

    return _SWITCH.sub(worded, text)


def _self_explaining(rows: list[list[str]], lang: str) -> Iterator[list[str]]:
    """A wrapped roster no longer lines up with its header, so each figure takes its heading."""
    header = [FIELDS[name].label.say(lang) for name in ROSTER_FIELDS]
    in_roster = False
    for row in filter(None, rows):
        name, *cells = (cell.strip() for cell in row)
        figures = list(takewhile(_FIGURE.fullmatch, cells))
        if [name, *cells][: len(header)] == header:
            in_roster = True
        elif in_roster and len(figures) == len(header[1:-1]):
            labelled = map(" ".join, zip(header[1:], figures, strict=False))
            yield [name, *(f"  {cell}" for cell in (*labelled, *cells[len(figures) :]))]
        else:
            yield row


def send_report(visit: Visit) -> Reply:
    return download(log_entries.play_report(None, visit.context, visit.lang), "karada-log.md")


ROUTES = [PageRoute("GET", "/log", show), PageRoute("GET", "/log.md", send_report)]
