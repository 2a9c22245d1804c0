"""The scenes that have been rolled, finished or not, kept so that every screen can show them.

Each of the cast has a row of their own in `parts`, so that one player's undo touches nobody else's.
"""

import sqlite3
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count, takewhile
from typing import Any, NamedTuple

from karada.campaign import rows
from karada.campaign.journal import Journal, PartRow, PlayRow
from karada.characters.character import Character
from karada.characters.stored import stored_form
from karada.records import replace
from karada.scenes.moves import Move, Restart
from karada.scenes.play import Bill, CastMember, Play, Sheets
from karada.scenes.playthrough import Playthrough
from karada.scenes.scene import Scene
from karada.scenes.stored import Form, move_form, move_of, scene_form, scene_of

_Cells = tuple[Any, ...]


class _Kept(NamedTuple):
    play: Play
    numbers: list[int]  # of its moves
    part_ids: dict[int, int]  # by place


class Plays:
    def __init__(self, db: sqlite3.Connection, journal: Journal, sheets: Callable[[], Sheets]) -> None:
        self._db = db
        self._journal = journal
        self._sheets = sheets

    def as_kept(self, key: int) -> Play | None:
        """Its `places` leave out the parts that have been abandoned. With none left, it is None."""
        kept = self._kept(key)
        return kept.play if kept else None

    def get(self, key: int) -> Play | None:
        """With what has changed on its members' sheets since it was kept."""
        play = self.as_kept(key)
        return self._up_to_date(play) if play and play.pauses else play

    def unfinished(self) -> list[Play]:
        """Oldest first."""
        return [play for key in self.with_a_pause() if (play := self.get(key))]

    def with_a_pause(self) -> list[int]:
        query = "SELECT DISTINCT play FROM parts WHERE pause IS NOT NULL"
        return sorted(rows.numbers([key for (key,) in self._db.execute(query)]))

    def _up_to_date(self, play: Play) -> Play:
        """Reading ends no try: an ending has to be charged and recorded."""
        sheets = self._sheets()
        later = play.following(sheets)
        if ended := set(chain(*later.parts_that_wait_otherwise(play))):
            return play.only(set(play.places) - ended).following(sheets).only(play.places)
        return later

    def new_pause(self) -> int:
        """A number that no pause has had, even one that was undone."""
        self._db.execute("UPDATE counters SET value = value + 1 WHERE name = 'pause'")
        with rows.trusting():
            return int(self._db.execute("SELECT value FROM counters WHERE name = 'pause'").fetchone()[0])

    def keep(self, play: Play) -> Play:
        """Writes only the rows of its `places`, and only those that differ."""
        play = play if play.id else replace(play, id=self._journal.add("plays", _play_row(play)))
        kept, moves = self._kept(play.id), {place: list[Any]() for place in play.places}
        for number, move in zip(_numbers_for(play, kept), play.moves, strict=False):
            moves[move.place].append([number, *move_form(move)[1:]])
        for place, its_moves in moves.items():
            row = _part_row(play, place) | {"moves": rows.dump(its_moves)}
            if not kept:
                self._journal.add("parts", row)
            elif row != self._journal.get("parts", kept.part_ids[place]):
                self._journal.put("parts", kept.part_ids[place], row)
        return play

    def drop(self, play: Play) -> None:
        """The parts at its `places`."""
        if kept := self._kept(play.id):
            for place in play.places:
                self._journal.put("parts", kept.part_ids[place], None)

    def keep_hidden(self, npc: int) -> None:
        """Notes an NPC who is leaving the party in each play that has them, as no mark will be left."""
        query = "SELECT id, scene, id IN (SELECT play FROM parts WHERE member = ?) FROM plays"
        for key, form, is_in_cast in self._db.execute(query, [npc]).fetchall():
            with rows.trusting():
                if (is_in_cast or npc in _scene(form).others) and (row := self._journal.get("plays", key)):
                    npcs = rows.decoded(row["npcs"], tuple[int, ...])
                    if npc not in npcs:
                        self._journal.put("plays", key, row | {"npcs": rows.dump((*npcs, npc))})

    def latest(self, most: int, member: int | None = None) -> list[int]:
        """The ids of all plays, or of those that have this member in their cast. Newest first."""
        query = (
            "SELECT DISTINCT play FROM parts WHERE member = coalesce(?, member) ORDER BY play DESC LIMIT ?"
        )
        return list(rows.numbers([key for (key,) in self._db.execute(query, [member, most])]))

    def latest_by_address(self) -> dict[str, int]:
        """For each address that plays were asked at, the id of the latest that was not abandoned."""
        query = "SELECT asked, max(id) FROM plays WHERE id IN (SELECT play FROM parts) GROUP BY asked"
        return dict(self._db.execute(query).fetchall())

    def _kept(self, key: int) -> _Kept | None:
        query = f"SELECT {', '.join(PartRow._fields)} FROM parts WHERE play = ? ORDER BY place"
        if not (parts := tuple(self._db.execute(query, [key]))):
            return None
        query = f"SELECT {', '.join(PlayRow._fields)} FROM plays WHERE id = ?"
        return _read(key, self._db.execute(query, [key]).fetchone(), parts)


def _numbers_for(play: Play, kept: _Kept | None) -> Iterable[int]:
    """The moves that were there already keep theirs."""
    if not kept:
        return count(1)
    places = set(play.places)
    were = [each for each in zip(kept.numbers, kept.play.moves, strict=True) if each[1].place in places]
    same = takewhile(lambda pair: pair[0][1] == pair[1], zip(were, play.moves, strict=False))
    return chain((number for (number, _), _ in same), count(max(kept.numbers, default=0) + 1))


def _play_row(play: Play) -> dict[str, Any]:
    form, seed = rows.dump(scene_form(play.scene)), play.playthrough.seed
    return PlayRow(form, seed, play.asked, play.secret, play.by_player, rows.dump(play.npcs))._asdict()


def _part_row(play: Play, place: int) -> dict[str, Any]:
    member, pause, billed, paid, sheet, statuses = play.cast[place]
    return {
        "play": play.id,
        "place": place,
        "member": member,
        "pause": pause or None,
        "stopped": place in play.playthrough.stopped,
        "billed": rows.dump(billed),
        "paid": rows.dump(paid),
        "sheet": rows.dump(stored_form(sheet)) if sheet else None,
        "statuses": rows.dump(statuses),
    }


@lru_cache(maxsize=64)
def _scene(form: str) -> Scene:
    return scene_of(rows.decoded(form, Form))


@lru_cache(maxsize=64)  # every phone reads it again after each change
@rows.trusting()
def _read(key: int, cells: _Cells, part_cells: tuple[_Cells, ...]) -> _Kept:
    row, parts = rows.shaped(cells, PlayRow), rows.shaped(part_cells, list[PartRow])
    scene = _scene(row.scene)
    cast, numbered = [CastMember()] * len(scene.cast), list[tuple[int, Move]]()
    for part in parts:
        cast[range(len(cast)).index(part.place)] = _cast_member(part)
        for number, *form in rows.decoded(part.moves, list[list[Any]]):
            numbered.append((int(number), move_of([part.place, *form], scene)))
    numbered.sort(key=lambda each: each[0])
    stopped = frozenset(part.place for part in parts if part.stopped)
    playthrough = Playthrough(scene, tuple(move for _, move in numbered), stopped, row.seed)
    places, npcs = tuple(part.place for part in parts), rows.decoded(row.npcs, tuple[int, ...])
    play = Play(playthrough, places, tuple(cast), row.asked, bool(row.secret), bool(row.by_player), npcs, key)
    if not _is_in_step(play):
        raise ValueError(key)
    return _Kept(play, [number for number, _ in numbered], {part.place: part.id for part in parts})


def _cast_member(part: PartRow) -> CastMember:
    billed, paid = rows.decoded(part.billed, Bill), rows.decoded(part.paid, Bill)
    sheet = Character(**rows.decoded(part.sheet, Form)) if part.sheet else None
    statuses = rows.decoded(part.statuses, tuple[int, ...])
    return CastMember(part.member, part.pause or 0, billed, paid, sheet, statuses)


def _is_in_step(play: Play) -> bool:
    """Its parts are whole, and each roll that waits has a number. A restart may have left no roll."""
    waiting, numbered = {each.place for each in play.result.waiting}, set(play.pauses)
    restarted = {move.place for move in play.moves if isinstance(move, Restart)}
    whole = set(chain(*set(map(play.scene.part_of, play.places))))
    return waiting <= numbered <= waiting | restarted and whole == set(play.places)
