"""Reads and changes a campaign. Every change is one log entry, which also holds how to take it back."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from karada.campaign.database import CampaignError, transaction
from karada.rules.character import Character
from karada.rules.house import HouseRules
from karada.rules.stored import stored_form
from karada.words.errors import KaradaError


class Entry(NamedTuple):
    id: int  # counts up from 1, with no gaps
    at: str  # ISO 8601, in the local time of the table
    kind: str
    text: dict[str, str]  # by language
    result: str | None  # JSON, left unparsed: a long log is read mostly for its text


class Campaign:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def party(self) -> list[Character]:
        sheets = self._db.execute("SELECT sheet FROM characters ORDER BY position").fetchall()
        try:
            return [Character(**json.loads(sheet)) for (sheet,) in sheets]
        except (KaradaError, TypeError):
            raise CampaignError("campaign.damaged") from None

    def house_rules(self) -> HouseRules:
        try:
            return HouseRules(**dict(self._db.execute("SELECT name, value FROM house_rules")))
        except (KaradaError, TypeError):
            raise CampaignError("campaign.damaged") from None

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

    def record(
        self,
        kind: str,
        text: Mapping[str, str],
        *,
        result: object = None,
        save: Iterable[Character] = (),
        remove: Iterable[str] = (),
        rules: Mapping[str, str] | None = None,
    ) -> None:
        undo: dict[str, dict[str, Any]] = {"characters": {}, "house_rules": {}}
        changes: dict[str, Character | None] = {**dict.fromkeys(remove), **{who.name: who for who in save}}
        end = self._db.execute("SELECT coalesce(max(position), 0) FROM characters").fetchone()[0]
        for position, (name, who) in enumerate(changes.items(), end + 1):
            before = self._db.execute(
                "SELECT position, sheet FROM characters WHERE name = ?", [name]
            ).fetchone()
            undo["characters"][name] = before
            row = (before[0] if before else position, _dump(stored_form(who))) if who else None
            self._put("characters", name, row)
        for name, value in (rules or {}).items():
            undo["house_rules"][name] = self._db.execute(
                "SELECT value FROM house_rules WHERE name = ?", [name]
            ).fetchone()
            self._put("house_rules", name, (value,))
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        self._db.execute(
            "INSERT INTO entries (at, kind, text, result, undo) VALUES (?, ?, ?, ?, ?)",
            [now, kind, _dump(text), None if result is None else _dump(result), _dump(undo)],
        )

    def undo(self) -> Entry:
        """Take back the latest change, and remove it from the log."""
        latest = self.entries(1)
        if not latest:
            raise KaradaError("campaign.nothing_to_undo")
        (entry,) = latest
        undo = json.loads(self._db.execute("SELECT undo FROM entries WHERE id = ?", [entry.id]).fetchone()[0])
        for table in ("characters", "house_rules"):
            for name, row in undo[table].items():
                self._put(table, name, row)
        self._db.execute("DELETE FROM entries WHERE id = ?", [entry.id])
        return entry

    def _put(self, table: str, name: str, row: tuple[object, ...] | None) -> None:
        self._db.execute(f"DELETE FROM {table} WHERE name = ?", [name])
        if row:
            self._db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", [name, *row])


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def open_campaign(path: Path, write: bool = False) -> Iterator[Campaign]:
    with transaction(path, write) as db:
        yield Campaign(db)
