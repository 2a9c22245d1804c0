"""Reads and changes a campaign. Every change is one log entry, which also holds how to take it back."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zlib import crc32

from karada.books.house import HouseRules
from karada.campaign.database import CampaignError, transaction
from karada.campaign.journal import Journal
from karada.campaign.records import Entry, Member, Pause, Scene, Share
from karada.characters.character import Character
from karada.characters.stored import stored_form
from karada.scenes.attempt import Terms
from karada.scenes.play import Play
from karada.scenes.play_form import form_of, play_of
from karada.words.errors import KaradaError


@contextmanager
def _trusting() -> Iterator[None]:
    """Only Karada writes here, so what it cannot read has been damaged."""
    try:
        yield
    except (KaradaError, TypeError, LookupError):
        raise CampaignError("campaign.damaged") from None


class Campaign:
    """Make any changes, and then `record` them as one entry."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._journal = Journal(db)

    def members(self) -> list[Member]:
        rows = self._db.execute("SELECT id, sheet, npc, unread FROM members ORDER BY position").fetchall()
        with _trusting():
            return [
                Member(key, Character(**json.loads(sheet)), bool(npc), json.loads(unread or "{}"))
                for key, sheet, npc, unread in rows
            ]

    def party(self) -> list[Character]:
        return [member.who for member in self.members()]

    def save(self, member: Member) -> None:
        """A newcomer goes last."""
        row = {"sheet": _dump(stored_form(member.who)), "npc": member.npc, "unread": _dump(member.unread)}
        if before := self._journal.get("members", member.id):
            self._journal.put("members", member.id, before | row)
        else:
            (last,) = self._db.execute("SELECT coalesce(max(position), 0) FROM members").fetchone()
            self._journal.add("members", row | {"position": last + 1})

    def remove(self, member: Member) -> None:
        self._journal.put("members", member.id, None)

    def terms(self) -> Terms:
        saved = dict(self._db.execute("SELECT name, value FROM settings"))
        book = saved.pop("book", None)
        with _trusting():
            return Terms.read(HouseRules(**saved), 0, book)

    def save_settings(self, settings: Mapping[str, str]) -> None:
        """House rules by name, and the `book`."""
        for name, value in settings.items():
            self._journal.put("settings", name, {"value": value})

    def pauses(self) -> list[Pause]:
        numbers = self._db.execute("SELECT id FROM pauses ORDER BY id").fetchall()
        return [self.pause(number) for (number,) in numbers]

    def pause(self, number: int) -> Pause:
        if not (row := self._journal.get("pauses", number)):
            raise KaradaError("pause.gone", number=number)
        with _trusting():
            shares = tuple(Share(*share) for share in json.loads(row["shares"]))
            return Pause(number, play_of(json.loads(row["play"])), shares)

    def keep_pause(self, play: Play, shares: Iterable[Share]) -> int:
        return self._journal.add("pauses", {"play": _dump(form_of(play)), "shares": _dump(list(shares))})

    def drop_pause(self, number: int) -> None:
        self._journal.put("pauses", number, None)

    def scenes(self) -> list[Scene]:
        rows = self._db.execute("SELECT id, name, question FROM scenes ORDER BY id").fetchall()
        with _trusting():
            return [Scene(key, name, **json.loads(question)) for key, name, question in rows]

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
        rows = self._db.execute(query, [-1 if last is None else last]).fetchall()
        return [
            Entry(number, at, kind, json.loads(text), result)
            for number, at, kind, text, result in reversed(rows)
        ]

    def latest_stamp(self) -> str:
        """Tells the latest change from any other. A number alone would not, since undoing frees it."""
        latest = self._db.execute("SELECT id, at, undo FROM entries ORDER BY id DESC LIMIT 1").fetchone()
        return str(crc32(_dump(latest).encode()))

    def record(self, kind: str, text: Mapping[str, str], result: object = None) -> None:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        self._db.execute(
            "INSERT INTO entries (at, kind, text, result, undo) VALUES (?, ?, ?, ?, ?)",
            [now, kind, _dump(text), None if result is None else _dump(result), _dump(self._journal.close())],
        )
        self._db.execute("DELETE FROM undone")

    def undo(self) -> Entry:
        """Take back the latest change, and remove it from the log."""
        latest = self.entries(1)
        if not latest:
            raise KaradaError("campaign.nothing_to_undo")
        (entry,) = latest
        self._reverse(entry.id, "entries", "undone")
        return entry

    def redo(self) -> Entry:
        """Put back what was undone last, in the log too."""
        (number,) = self._db.execute("SELECT min(id) FROM undone").fetchone()
        if number is None:
            raise KaradaError("campaign.nothing_to_redo")
        self._reverse(number, "undone", "entries")
        return self.entries(1)[0]

    def _reverse(self, number: int, source: str, target: str) -> None:
        """Restore an entry's rows, and move it to the other table with the rows that would reverse that."""
        *entry, rows = self._db.execute(f"SELECT * FROM {source} WHERE id = ?", [number]).fetchone()
        with _trusting():
            self._journal.restore(json.loads(rows))
        self._db.execute(f"DELETE FROM {source} WHERE id = ?", [number])
        self._db.execute(
            f"INSERT INTO {target} VALUES (?, ?, ?, ?, ?, ?)", [*entry, _dump(self._journal.close())]
        )


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def open_campaign(path: Path, write: bool = False) -> Iterator[Campaign]:
    with transaction(path, write) as db:
        yield Campaign(db)
