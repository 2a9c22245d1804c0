"""Reads and changes a campaign. Every change is one log entry, which also holds how to take it back."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from karada.campaign import rows
from karada.campaign.database import content_of, replace_rows, scratch_copy, transaction
from karada.campaign.journal import Journal
from karada.campaign.log import Log
from karada.campaign.marks import Marks
from karada.campaign.plays import Plays
from karada.campaign.records import About, Member, SavedScene
from karada.characters.character import Character
from karada.characters.stored import stored_form, stored_values
from karada.inputs.declare import filled
from karada.scenes.attempt import Terms
from karada.scenes.subjects import all_inputs

_NOTES = "notes"  # among the settings


class Campaign:
    """Make any changes, and then `record` them as one entry."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._journal = Journal(db)
        self.plays = Plays(db, self._journal, self.sheets)
        self.log = Log(db, self._journal)
        self.marks = Marks(db)

    @contextmanager
    def rehearsal(self) -> Iterator["Campaign"]:
        """A copy on which to try a change, which is then thrown away."""
        with scratch_copy(self._db) as db:
            yield Campaign(db)

    def members(self) -> list[Member]:
        query = "SELECT id, position, sheet, npc, unread FROM members ORDER BY position, id"
        return [rows.member(cells) for cells in self._all(query)]

    def sheets(self) -> dict[int, Character]:
        return {member.id: member.who for member in self.members()}

    def save(self, member: Member) -> None:
        """A newcomer goes last."""
        row = {
            "sheet": rows.dump(stored_form(member.who)),
            "npc": member.npc,
            "unread": rows.dump(member.unread),
        }
        if before := self._journal.get("members", member.id):
            self._journal.put("members", member.id, before | row)
        else:
            (position,) = self._db.execute("SELECT coalesce(max(position), 0) + 1 FROM members").fetchone()
            self._journal.add("members", row | {"position": position})

    def remove(self, member: Member) -> None:
        if member.npc:
            self.plays.keep_hidden(member.id)
        self._journal.put("members", member.id, None)

    def terms(self) -> Terms:
        return rows.terms(self._all("SELECT name, value FROM settings WHERE name != ?", _NOTES))

    def save_settings(self, settings: Mapping[str, str]) -> None:
        """House rules by name, and the `book`."""
        for name, value in settings.items():
            self._journal.put("settings", name, {"value": value})

    def notes(self) -> str:
        """The game master's adventure notes, in Markdown."""
        row = self._journal.get("settings", _NOTES)
        return rows.text(row["value"]) if row else ""

    def save_notes(self, text: str) -> None:
        self._journal.put("settings", _NOTES, {"value": text} if text else None)

    def scenes(self) -> list[SavedScene]:
        return [rows.scene(cells) for cells in self._all("SELECT id, name, question FROM scenes ORDER BY id")]

    def save_scene(self, scene: SavedScene) -> None:
        question = {key: value for key, value in scene._asdict().items() if key not in ("id", "name")}
        question["values"] = stored_values(filled(all_inputs(scene.subject), scene.values))
        row = {"name": scene.name, "question": rows.dump(question)}
        if scene.id:
            self._journal.put("scenes", scene.id, row)
        else:
            self._journal.add("scenes", row)

    def remove_scene(self, scene: SavedScene) -> None:
        self._journal.put("scenes", scene.id, None)

    def record(
        self, kind: str, text: Mapping[str, str], result: object = None, about: About | None = None
    ) -> str:
        """Gives the entry's stamp."""
        about = about or About()
        about = about._replace(exposes=self._exposed(about, (about.redacted or text)["en"]))
        return self.log.append(kind, text, result, about)

    def _exposed(self, about: About, players_text: str) -> tuple[int, ...] | None:
        """Whoever was changed counts, named or not, and so does an NPC mark from before the change."""
        before = self._journal.changed("members")
        concerned = {*about.members, *(int(key) for key, _ in before)} - {0}
        now = [(key, self._journal.get("members", key)) for key in concerned]
        npcs = {key for key, row in (*before, *now) if row and row["npc"]}
        if about.secret or (npcs and about.redacted is None):
            return None
        mentioned = {m.id for m in self.members() if not m.npc and m.who.name in players_text}  # an opponent
        return tuple(sorted((concerned | mentioned) - npcs))

    def content(self) -> bytes:
        return content_of(self._db)

    def replace_with(self, content: bytes) -> None:
        """Everything, the log too, so it cannot be undone."""
        replace_rows(self._db, content)
        self.marks.revise()
        self.check()

    def check(self) -> None:
        """Reads all that may be shown after a change, while the change can still be refused."""
        self.members()
        self.terms()
        self.plays.unfinished()
        self.scenes()
        self.notes()
        self.log.latest()

    def _all(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()


@contextmanager
def open_campaign(path: Path, write: bool = False) -> Iterator[Campaign]:
    with transaction(path, write) as db:
        campaign, changes = Campaign(db), db.total_changes
        yield campaign
        if db.total_changes != changes:
            campaign.check()
            campaign.marks.revise()
