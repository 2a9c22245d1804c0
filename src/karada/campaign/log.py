"""The log's two tables: the changes that stand, and those that were taken back."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice

from karada.campaign import rows
from karada.campaign.journal import Earlier, Journal
from karada.campaign.records import About, Entry

# It is asked once for all entries that are alike, and so is not told `redacted` or `play`.
Wanted = Callable[[About], bool]

_COLUMNS = "id, at, kind, text, result, about, redacted, play, nonce"


class Log:
    def __init__(self, db: sqlite3.Connection, journal: Journal) -> None:
        self._db = db
        self._journal = journal

    def append(self, kind: str, text: object, result: object, about: About) -> str:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        shared = {key: value for key, value in about._asdict().items() if key not in ("redacted", "play")}
        with rows.trusting():
            undo = rows.packed(self._journal.close())
        told = [rows.packed(text), rows.packed(result), rows.dump(shared), rows.packed(about.redacted)]
        self._db.execute(
            f"INSERT INTO entries ({_COLUMNS}, undo) VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [now, kind, *told, about.play, os.urandom(4).hex(), undo],
        )
        self._db.execute("DELETE FROM undone")
        return next(self._read("entries ORDER BY id DESC LIMIT 1")).stamp

    def latest(self) -> Entry | None:
        return next(self._read("entries ORDER BY id DESC LIMIT 1"), None)

    def has_rest_since(self, play: int) -> bool:
        """Since that play began."""
        query = (
            "SELECT 1 FROM entries WHERE id > (SELECT min(id) FROM entries WHERE play = ?) AND kind = 'rest'"
        )
        return self._db.execute(query, [play]).fetchone() is not None

    def ending(self, play: int, members: tuple[int, ...]) -> int:
        """The id of the last entry that tells how that play went for just these members, or 0."""
        told = self._read("entries WHERE play = ? ORDER BY id DESC", play)
        return next((each.id for each in told if each.about.members == members and not each.about.passing), 0)

    def _current(self) -> str:
        """The entries that no later one replaces, as SQL. It takes a pass over the log."""
        kinds = self._db.execute("SELECT DISTINCT about FROM entries")
        return (
            f"entries WHERE id NOT IN ({', '.join({str(rows.about(about).replaces) for (about,) in kinds})})"
        )

    def count(self, wanted: Wanted) -> int:
        return sum(count for count, _, _ in self._alike(wanted, self._current()).values())

    def newest(self, wanted: Wanted, most: int | None, before: int | None = None) -> list[Entry]:
        """Newest first."""
        current = self._current()
        if not (alike := self._alike(wanted, current)):
            return []
        _, firsts, lasts = zip(*alike.values(), strict=True)
        last = max(lasts) if before is None else max(0, min(before - 1, max(lasts)))
        query = f"SELECT about, {_COLUMNS} FROM {current} AND id BETWEEN ? AND ? ORDER BY id DESC"
        found = (cells for about, *cells in self._db.execute(query, [min(firsts), last]) if about in alike)
        return [rows.entry(cells) for cells in islice(found, most)]

    def _alike(self, wanted: Wanted, current: str) -> dict[str, tuple[int, int, int]]:
        """For each stored `about`, the number of its entries, the first and the last."""
        groups = self._db.execute(f"SELECT about, count(*), min(id), max(id) FROM {current} GROUP BY about")
        return {about: rows.span(figures) for about, *figures in groups if wanted(rows.about(about))}

    def undone(self) -> Iterator[Entry]:
        """The last to be undone comes first."""
        return self._read("undone ORDER BY turn DESC")

    def standing(self, stamp: str) -> Entry | None:
        number = stamp.partition("-")[0]
        found = self._read("entries WHERE id = ?", number) if number.isdecimal() else ()
        return next((entry for entry in found if entry.stamp == stamp), None)

    def in_the_way(self, entry: Entry, undone: bool) -> Entry | None:
        """The last change since that touched the same rows or played on from it. That is reversed first."""
        if undone:
            table, query = "undone", "SELECT id, redo, about, play FROM undone ORDER BY turn DESC"
        else:
            table, query = "entries", "SELECT id, undo, about, play FROM entries ORDER BY id DESC"
        own = _touched(self._reversing(entry, undone))
        for number, earlier, about, play in self._db.execute(query):
            if number == entry.id:
                break
            other = rows.about(about)._replace(play=play)
            in_order = (other, entry.about) if undone else (entry.about, other)
            if own & _touched(rows.earlier(earlier)) or _goes_on_from(*in_order):
                return next(self._read(f"{table} WHERE id = ?", number))
        return None

    def reverse(self, entry: Entry, undone: bool) -> Earlier:
        """Restore its rows, and move it to the other table. Gives those rows, as they were and are."""
        with rows.trusting():
            self._journal.restore(restored := self._reversing(entry, undone))
            reversing = rows.packed(replaced := self._journal.close())
        if undone:
            move = f"INSERT INTO entries ({_COLUMNS}, undo) SELECT {_COLUMNS}, ? FROM undone"
        else:
            turn = "(SELECT coalesce(max(turn), 0) + 1 FROM undone)"
            move = f"INSERT INTO undone ({_COLUMNS}, redo, turn) SELECT {_COLUMNS}, ?, {turn} FROM entries"
        self._db.execute(f"{move} WHERE id = ?", [reversing, entry.id])
        self._db.execute(f"DELETE FROM {'undone' if undone else 'entries'} WHERE id = ?", [entry.id])
        return replaced + restored

    def removed_npcs(self) -> set[int | str]:
        removals = self._db.execute("SELECT undo FROM entries WHERE kind = 'remove'")
        return {key for (undo,) in removals for _, key, row in rows.earlier(undo) if row and row.get("npc")}

    @rows.trusting()
    def _reversing(self, entry: Entry, undone: bool) -> Earlier:
        query = f"SELECT {'redo FROM undone' if undone else 'undo FROM entries'} WHERE id = ?"
        return rows.earlier(self._db.execute(query, [entry.id]).fetchone()[0])

    def _read(self, source: str, *values: object) -> Iterator[Entry]:
        return map(rows.entry, self._db.execute(f"SELECT {_COLUMNS} FROM {source}", values))


def _goes_on_from(first: About, then: About) -> bool:
    """A scene's ending rests on each of its rolls, and its members' later play rests on its ending."""
    is_later = then.play == first.play and not then.passing if first.passing else then.play >= first.play
    return bool(first.play) and is_later and not set(first.members).isdisjoint(then.members)


def _touched(earlier: Earlier) -> set[tuple[str, int | str]]:
    return {(table, key) for table, key, _ in earlier}
