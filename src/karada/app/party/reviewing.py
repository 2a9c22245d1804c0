"""Sheets that have been read, and wait to be checked and put right before they count."""

import os
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from karada.app.answer import Answer
from karada.app.context import Context
from karada.app.party import adding, editing
from karada.app.party.adding import Arrival
from karada.app.role import Role
from karada.books.book import Book
from karada.campaign.records import Member
from karada.characters.character import changed
from karada.report.text import differences
from karada.scenes.attempt import check_size
from karada.sheets.sheet import Sheet
from karada.words.errors import KaradaError

MOST_WAITING = 8  # for each visitor, so that nobody pushes out another's
Edits = Mapping[str, Any]


class Review(NamedTuple):
    id: str
    sheets: Sequence[Sheet]
    npc: bool | None
    pasted: str
    party: Sequence[Member]  # as it was when the sheets were read
    corrections: Sequence[tuple[int, Edits]] = ()  # in order, each with the place of its sheet

    def corrected(self, place: int, edits: Edits) -> "Review":
        return self._replace(corrections=(*self.corrections, (place, edits))) if edits else self

    def put_right(self, place: int) -> dict[str, Any]:
        """The last correction of each value."""
        return {name: value for n, edits in self.corrections if n == place for name, value in edits.items()}


# Nothing may change before the confirming tap, so they wait here and not in the campaign.
_WAITING: dict[tuple[Path | None, Role], dict[str, Review]] = {}
_LOCK = Lock()


def require_allowed(role: Role, npc: bool | None) -> None:
    """A player may bring the sheet of the character whom they picked."""
    if npc or not role.member:
        role.require_gm()


def begin(sheets: Sequence[Sheet], context: Context, npc: bool | None, pasted: str) -> Review:
    require_allowed(context.role, npc)
    review = Review(os.urandom(9).hex(), sheets, npc, pasted, context.members())
    keep(review, context)
    return review


def keep(review: Review, context: Context) -> None:
    """Refuses one that could not be confirmed."""
    arrivals(review, context)
    with _LOCK:
        theirs = _WAITING.setdefault((context.campaign, context.role), {})
        theirs[review.id] = review
        if len(theirs) > MOST_WAITING:
            del theirs[next(iter(theirs))]


def find(key: str, context: Context) -> Review | None:
    return _WAITING.get((context.campaign, context.role), {}).get(key)


def arrivals(review: Review, context: Context) -> list[Arrival]:
    """What confirming would do to the party as it is now."""
    with context.opened() as campaign:
        party, book = campaign.members(), campaign.terms().book
    names = [review.put_right(n).get("name") for n in range(len(review.sheets))]
    sheets = [_named(sheet.under(book), name) for sheet, name in zip(review.sheets, names, strict=True)]
    if context.role.is_gm:
        arrived = adding.arrivals(sheets, party, book, review.npc)
    else:
        arrived = [_own(sheets, party, book, context.role, names[0])]
    check_size(len(party) + sum(each.before is None for each in arrived))
    for place, edits in review.corrections:
        arrived[place] = arrived[place]._replace(after=_corrected(arrived[place].after, edits, book))
        require_allowed(context.role, edits.get("npc"))
    return arrived


def _named(sheet: Sheet, name: str | None) -> Sheet:
    """A name is put right on the sheet, since it decides whose sheet that is."""
    if name is None:
        return sheet
    return sheet._replace(character=sheet.character.but(name=name), given=sheet.given | {"name"}, title="")


def _own(
    sheets: Sequence[Sheet], party: Sequence[Member], book: Book, role: Role, name: str | None
) -> Arrival:
    """A player's sheet is of their own character, whatever name it has."""
    own = next((member for member in role.sees(party) if member.id == role.member), None)
    if own is None:
        raise KaradaError("page.member_gone")
    if sheets[1:]:
        raise KaradaError("review.own_only", name=own.who.name)
    if name:
        editing.require_free(name, [member.who.name for member in party if member != own])
    return Arrival(sheets[0], own, adding.updated(own, sheets[0], name or own.who.name, book))


def _corrected(member: Member, edits: Edits, book: Book) -> Member:
    values = {name: value for name, value in edits.items() if name not in ("name", "npc")}
    who = changed(book, member.who, values)
    return Member(member.id, who, edits.get("npc", member.npc), member.unread_after(values))


def changed_meanwhile(review: Review, arrived: Sequence[Arrival]) -> list[str]:
    """Those whom someone else has changed since the reading, in a value that confirming would replace."""
    then = {member.id: member for member in review.party}
    return [
        before.who.name
        for _, before, after in arrived
        if before
        and differences.as_json(before, after).keys()
        & differences.as_json(then.get(before.id, after), before).keys()
    ]


def fingerprint(arrived: Sequence[Arrival]) -> str:
    """Of who joins and what changes. Play may go on meanwhile, and leaves it the same."""
    shown = [
        (before.id, differences.as_json(before, after)) if before else after for _, before, after in arrived
    ]
    return sha256(repr(shown).encode()).hexdigest()


def confirm(review: Review, corrected: Review, seen: str, context: Context) -> Answer | None:
    """`seen` is the fingerprint that was shown. None if a last correction makes a sheet someone else's."""
    with context.opened(write=True):
        shown, arrived = arrivals(review, context), arrivals(corrected, context)
        if fingerprint(shown) != seen:
            raise KaradaError("review.overtaken")
        if any(map(_is_someone_else, shown, arrived)):
            return None
        return editing.admit(arrived, context)


def _is_someone_else(shown: Arrival, now: Arrival) -> bool:
    """Another member, or a namesake who was numbered."""
    names = shown.after.who.name, now.sheet.character.name
    return shown.before != now.before or now.after.who.name not in names
