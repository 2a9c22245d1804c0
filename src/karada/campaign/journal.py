"""Changes rows, and remembers them as they were, so that a change can be taken back."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

Row = dict[str, Any]  # without its key
Earlier = list[tuple[str, int | str, Row | None]]  # for each table and key, its row before a change
EarlierInVersion1 = dict[str, dict[str, list[Any] | None]]  # by table, then by name

# Each table that can change, with its key and its other columns.
_TABLES = {
    "members": ("id", "position", "sheet", "npc", "unread"),
    "settings": ("name", "value"),
    "pauses": ("id", "play", "shares"),
    "scenes": ("id", "name", "question"),
    "goes": ("id", "round", "pause", "go"),
}


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._earlier: Earlier = []

    def get(self, table: str, key: int | str) -> Row | None:
        by, *columns = _TABLES[table]
        row = self._db.execute(f"SELECT {', '.join(columns)} FROM {table} WHERE {by} = ?", [key]).fetchone()
        return dict(zip(columns, row, strict=True)) if row else None

    def add(self, table: str, row: Row) -> int:
        """Under a new number."""
        key = self._insert(table, None, row)
        self._earlier.append((table, key, None))
        return key

    def put(self, table: str, key: int | str, row: Row | None) -> None:
        """None removes it."""
        self._earlier.append((table, key, self.get(table, key)))
        self._db.execute(f"DELETE FROM {table} WHERE {_TABLES[table][0]} = ?", [key])
        if row:
            self._insert(table, key, row)

    def _insert(self, table: str, key: int | str | None, row: Row) -> int:
        names = _TABLES[table]
        statement = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        # A row that an earlier version remembered lacks the columns added since.
        return self._db.execute(statement, [key, *map(row.get, names[1:])]).lastrowid or 0

    def changed(self, table: str) -> list[tuple[int | str, Row | None]]:
        """Since the last `close`, each key with its earlier row."""
        return [(key, row) for name, key, row in self._earlier if name == table]

    def close(self) -> Earlier:
        """What would take back all that has changed since the last call."""
        earlier, self._earlier = self._earlier, []
        return earlier

    def restore(self, earlier: Earlier | EarlierInVersion1) -> None:
        for table, key, row in self._from_version_1(earlier) if isinstance(earlier, dict) else earlier[::-1]:
            if key:
                self.put(table, key, row)
            elif row:
                self.add(table, row)

    def _from_version_1(self, earlier: EarlierInVersion1) -> Iterator[tuple[str, int | str, Row | None]]:
        """It knew members by name. Changes go back in order, so the names are again as they were then."""
        ids = {
            json.loads(sheet)["name"]: key for key, sheet in self._db.execute("SELECT id, sheet FROM members")
        }
        for name, row in earlier["characters"].items():
            yield (
                "members",
                ids.get(name, 0),
                {"position": row[0], "sheet": row[1], "npc": 0} if row else None,
            )
        for name, row in earlier["house_rules"].items():
            yield "settings", name, {"value": row[0]} if row else None
