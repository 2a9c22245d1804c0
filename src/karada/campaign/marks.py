"""What a campaign keeps outside its log, so that no undo changes it."""

import os
import sqlite3


class Marks:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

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
