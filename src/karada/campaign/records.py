"""What a campaign holds."""

from collections.abc import Iterable, Mapping
from typing import Any

from karada.characters.character import Character
from karada.tuples import NamedTuple


class Member(NamedTuple):
    """`id` outlasts a rename. A character who is in no campaign has 0."""

    id: int
    who: Character
    npc: bool = False
    unread: Mapping[str, str] = {}  # for each value that their sheet seemed to give, the skipped heading

    def unread_after(self, fields: Iterable[str]) -> dict[str, str]:
        """Once these values have been given."""
        given = {"load" if field == "encumbrance" else field for field in fields}
        return {field: heading for field, heading in self.unread.items() if field not in given}


class SavedScene(NamedTuple):
    """A question that is kept for later. One that has not been saved yet has the `id` 0."""

    id: int
    name: str
    subject: str
    values: Mapping[str, Any]  # as their inputs read them, with members by id
    newest: int  # the id of the last to have joined the party when it was saved
    rules: Mapping[str, str]
    book: str | None
    secret: bool = False


class About(NamedTuple):
    """Whose an entry is, and how much of it the players may see."""

    members: tuple[int, ...] = ()  # who acted, or was changed
    secret: bool = False
    redacted: dict[str, str] | None = None  # the players' text, where the whole has an NPC's numbers
    play: int = 0  # the rolled scene that it is part of
    passing: bool = False  # one roll of a scene in play: it can be undone, but the log leaves it out
    by_player: bool = False
    # The PCs of whom the players' text tells, or None if there is no such text. Recording works it out.
    exposes: tuple[int, ...] | None = None
    player: int = 0  # the member whose player made a roll, if they had picked one
    replaces: int = 0  # the id of an ending that Luck has overturned, which the log then leaves out


class Entry(NamedTuple):
    id: int  # counts up from 1; an undo may leave a gap
    at: str  # ISO 8601, in the local time of the table
    kind: str
    text: dict[str, str]  # by language
    result: str | bytes | None  # as it is stored: a long log is read mostly for its text
    about: About = About()
    stamp: str = ""  # tells it from any other, as an id would not, since undoing frees that
