"""Which of the log's entries a role may see, and which it may undo."""

from karada.app.role import Role
from karada.campaign.records import About, Entry
from karada.campaign.store import Campaign
from karada.lazy import cached_property


class LogView:
    def __init__(self, campaign: Campaign, role: Role) -> None:
        self._campaign = campaign
        self._role = role

    @cached_property
    def _npcs(self) -> set[int | str]:
        """Marking someone as an NPC hides their past too."""
        return self._campaign.log.removed_npcs() | {m.id for m in self._campaign.members() if m.npc}

    def may_see(self, about: About) -> bool:
        return self._role.is_gm or (about.exposes is not None and self._npcs.isdisjoint(about.exposes))

    def may_reverse(self, about: About) -> bool:
        """A player cannot take back what anyone else did, even to their own character."""
        theirs = about.by_player and self._role.member in (
            0,
            *((about.player,) if about.player else about.members),
        )
        return self._role.is_gm or (theirs and self.may_see(about))

    def as_seen(self, entry: Entry) -> Entry:
        """Of one that may be seen."""
        if self._role.is_gm or entry.about.redacted is None:
            return entry
        return entry._replace(text=entry.about.redacted, result=None)

    def _is_listed(self, about: About) -> bool:
        return not about.passing and self.may_see(about)

    def total(self) -> int:
        return self._campaign.log.count(self._is_listed)

    def entries(self, most: int | None, before: int | None = None) -> list[Entry]:
        """Newest first."""
        return [self.as_seen(entry) for entry in self._campaign.log.newest(self._is_listed, most, before)]

    def next_to_undo(self) -> Entry | None:
        if self._role.is_gm:
            return self._campaign.log.latest()
        return next(map(self.as_seen, self._campaign.log.newest(self.may_reverse, 1)), None)

    def next_to_redo(self) -> Entry | None:
        theirs = (entry for entry in self._campaign.log.undone() if self.may_reverse(entry.about))
        return next(map(self.as_seen, theirs), None)
