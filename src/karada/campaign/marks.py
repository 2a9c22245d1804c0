"""What a campaign keeps outside its log, so that no undo changes it."""

import os
import sqlite3
from typing import NamedTuple

MOST_RECEIPTS = 500


class Receipt(NamedTuple):
    asked: str
    reply: str


class Marks:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._changes_before = db.total_changes

    def get(self, name: str) -> str:
        found = self._db.execute("SELECT value FROM marks WHERE name = ?", [name]).fetchone()
        return str(found[0]) if found else ""

    def put(self, name: str, value: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?)", [name, value])

    def revision(self) -> str:
        """Differs after every change. It is random, since one file may be put in the place of another."""
        return self.get("revision")

    def revise(self) -> None:
        self.put("revision", os.urandom(6).hex())

    def anything_changed(self) -> bool:
        """In this transaction."""
        return self._db.total_changes != self._changes_before

    def receipt(self, key: str) -> Receipt | None:
        found = self._db.execute("SELECT asked, reply FROM receipts WHERE key = ?", [key]).fetchone()
        return Receipt(*map(str, found)) if found else None

    def keep_receipt(self, key: str, receipt: Receipt) -> None:
        kept = self._db.execute("INSERT INTO receipts (key, asked, reply) VALUES (?, ?, ?)", [key, *receipt])
        self._db.execute("DELETE FROM receipts WHERE id <= ? - ?", [kept.lastrowid, MOST_RECEIPTS])
