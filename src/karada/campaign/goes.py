"""Each actor's part in a rolled question, kept so that every screen can show it."""

import json
import sqlite3
from dataclasses import replace
from typing import Any, NamedTuple

from karada.campaign import rows
from karada.campaign.go import Go
from karada.campaign.journal import Journal
from karada.scenes.play_form import faces_form, faces_of, form_of, play_of
from karada.words.errors import KaradaError

_IN_A_ROUND = """SELECT goes.id, round, pause, go, pauses.play
    FROM goes LEFT JOIN pauses ON pauses.id = pause WHERE round = ? ORDER BY goes.id"""
_AT_PAUSES = """SELECT goes.id, round, pauses.id, go, play, shares
    FROM pauses LEFT JOIN goes ON pauses.id = pause"""


class _Stored(NamedTuple):
    play: dict[str, Any]
    faces: str
    members: tuple[int, ...]
    seed: int | None
    stopped: bool
    asked: str
    secret: bool
    by_player: bool
    npcs: tuple[int, ...]
    new_statuses: tuple[int, ...]


class Goes:
    def __init__(self, db: sqlite3.Connection, journal: Journal) -> None:
        self._db = db
        self._journal = journal

    def in_round(self, number: int) -> list[Go]:
        return [_go(*cells) for cells in self._db.execute(_IN_A_ROUND, [number]).fetchall()]

    def waiting(self) -> list[Go]:
        """One for each pause, oldest first."""
        return [_paused(*cells) for cells in self._db.execute(f"{_AT_PAUSES} ORDER BY pauses.id").fetchall()]

    def at_pause(self, number: int) -> Go:
        if not (cells := self._db.execute(f"{_AT_PAUSES} WHERE pauses.id = ?", [number]).fetchone()):
            raise KaradaError("pause.gone", number=number)
        return _paused(*cells)

    def new_round(self) -> int:
        """A number that no round has had, even one that was undone."""
        query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'goes'"
        return int(self._db.execute(query).fetchone()[0])

    def keep(self, go: Go) -> Go:
        stored = {name: getattr(go, name) for name in _Stored._fields}
        stored |= {"play": form_of(go.play), "faces": faces_form(go.faces)}
        text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        row = {"round": go.round, "pause": go.pause or None, "go": text}
        if not go.id:
            return replace(go, id=self._journal.add("goes", row))
        self._journal.put("goes", go.id, row)
        return go

    def drop(self, go: Go) -> None:
        if go.id:
            self._journal.put("goes", go.id, None)


def _paused(key: int | None, number: int, pause: int, text: str, play: str, shares: str) -> Go:
    if key is not None:
        return _go(key, number, pause, text, play)
    earlier = rows.pause((pause, play, shares))  # from before goes were kept
    return Go(earlier.play, tuple(share.member for share in earlier.shares), stopped=True, pause=pause)


@rows.trusting()
def _go(key: int, number: int, pause: int | None, text: str, paused_play: str | None) -> Go:
    import msgspec  # a plain feat reads only the settings, and should not wait for this

    stored = msgspec.convert(list(_Stored(**json.loads(text))), _Stored)
    play = play_of(stored.play)
    values: dict[str, Any] = stored._asdict() | {"play": play, "faces": faces_of(stored.faces, play)}
    go = Go(**values, id=key, round=msgspec.convert(number, int), pause=pause or 0)
    in_step = json.loads(paused_play or "null") == stored.play if go.turn else pause is None
    if not in_step or len(go.members) != sum(len(actor.members) for actor in play.actors):
        raise ValueError(text)
    return go
