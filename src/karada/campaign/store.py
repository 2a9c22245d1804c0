"""Reads and changes a campaign. Every change is one log entry, which also holds how to take it back."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from karada.campaign import rows
from karada.campaign.database import transaction
from karada.campaign.goes import Goes
from karada.campaign.journal import Journal
from karada.campaign.marks import Marks
from karada.campaign.records import About, Entry, Member, Pause, Scene, Share
from karada.characters.character import Character
from karada.characters.stored import stored_form
from karada.scenes.attempt import Terms
from karada.scenes.play import Play
from karada.scenes.play_form import form_of
from karada.words.errors import KaradaError


class Campaign:
    """Make any changes, and then `record` them as one entry."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._journal = Journal(db)
        self.goes = Goes(db, self._journal)
        self.marks = Marks(db)

    def members(self) -> list[Member]:
        query = "SELECT id, position, sheet, npc, unread FROM members ORDER BY position"
        return [rows.member(cells) for cells in self._all(query)]

    def party(self) -> list[Character]:
        return [member.who for member in self.members()]

    def save(self, member: Member) -> None:
        """A newcomer goes last."""
        row = {"sheet": _dump(stored_form(member.who)), "npc": member.npc, "unread": _dump(member.unread)}
        if before := self._journal.get("members", member.id):
            self._journal.put("members", member.id, before | row)
        else:
            (position,) = self._db.execute("SELECT coalesce(max(position), 0) + 1 FROM members").fetchone()
            self._journal.add("members", row | {"position": position})

    def remove(self, member: Member) -> None:
        self._journal.put("members", member.id, None)

    def terms(self) -> Terms:
        return rows.terms(self._all("SELECT name, value FROM settings"))

    def save_settings(self, settings: Mapping[str, str]) -> None:
        """House rules by name, and the `book`."""
        for name, value in settings.items():
            self._journal.put("settings", name, {"value": value})

    def pauses(self) -> list[Pause]:
        return [rows.pause(cells) for cells in self._all("SELECT id, play, shares FROM pauses ORDER BY id")]

    def pause(self, number: int) -> Pause:
        if not (found := self._all("SELECT id, play, shares FROM pauses WHERE id = ?", number)):
            raise KaradaError("pause.gone", number=number)
        return rows.pause(found[0])

    def keep_pause(self, play: Play, shares: Iterable[Share]) -> int:
        return self._journal.add("pauses", {"play": _dump(form_of(play)), "shares": _dump(list(shares))})

    def drop_pause(self, number: int) -> None:
        self._journal.put("pauses", number, None)

    def scenes(self) -> list[Scene]:
        return [rows.scene(cells) for cells in self._all("SELECT id, name, question FROM scenes ORDER BY id")]

    def save_scene(self, scene: Scene) -> None:
        question = {key: value for key, value in scene._asdict().items() if key not in ("id", "name")}
        row = {"name": scene.name, "question": _dump(question)}
        if scene.id:
            self._journal.put("scenes", scene.id, row)
        else:
            self._journal.add("scenes", row)

    def remove_scene(self, scene: Scene) -> None:
        self._journal.put("scenes", scene.id, None)

    def entries(self, last: int | None) -> list[Entry]:
        """The latest so many, or all, oldest first."""
        query = "SELECT id, at, kind, text, result FROM entries ORDER BY id DESC LIMIT ?"
        return [rows.entry(cells) for cells in reversed(self._all(query, -1 if last is None else last))]

    def latest_stamp(self) -> str:
        """Tells the latest change from any other. A number alone would not, since undoing frees it."""
        latest = self._db.execute("SELECT id, at, undo FROM entries ORDER BY id DESC LIMIT 1").fetchone()
        with rows.trusting():
            return str(crc32(_dump(latest).encode()))

    def record(
        self, kind: str, text: Mapping[str, str], result: object = None, about: About | None = None
    ) -> None:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        with rows.trusting():
            undo = _dump(self._journal.close())
        self._db.execute(
            "INSERT INTO entries (at, kind, text, result, undo, about) VALUES (?, ?, ?, ?, ?, ?)",
            [
                now,
                kind,
                _dump(text),
                None if result is None else _dump(result),
                undo,
                _dump((about or About())._asdict()),
            ],
        )
        self._db.execute("DELETE FROM undone")

    def undo(self) -> Entry:
        """Take back the latest change, and remove it from the log."""
        latest = self.entries(1)
        if not latest:
            raise KaradaError("campaign.nothing_to_undo")
        return self._reverse(latest[0].id, "entries", "undone")

    def redo(self) -> Entry:
        """Put back what was undone last, in the log too."""
        (number,) = self._db.execute("SELECT min(id) FROM undone").fetchone()
        if number is None:
            raise KaradaError("campaign.nothing_to_redo")
        return self._reverse(number, "undone", "entries")

    def _reverse(self, number: int, source: str, target: str) -> Entry:
        """Restore an entry's rows, and move it to the other table with the rows that would reverse that."""
        with rows.trusting():
            ((*cells, earlier, about),) = self._all(f"SELECT * FROM {source} WHERE id = ?", number)
            self._journal.restore(rows.earlier(earlier))
            reverse = _dump(self._journal.close())
        self._db.execute(f"DELETE FROM {source} WHERE id = ?", [number])
        self._db.execute(f"INSERT INTO {target} VALUES (?, ?, ?, ?, ?, ?, ?)", [*cells, reverse, about])
        return rows.entry(cells)

    def check(self) -> None:
        """Reads all that may be shown after a change, while the change can still be refused."""
        self.members()
        self.terms()
        self.pauses()
        self.scenes()
        self.entries(1)
        self.latest_stamp()

    def _all(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def open_campaign(path: Path, write: bool = False) -> Iterator[Campaign]:
    with transaction(path, write) as db:
        campaign, changes = Campaign(db), db.total_changes
        yield campaign
        if db.total_changes != changes:
            campaign.check()
            campaign.marks.revise()
