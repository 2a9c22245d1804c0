"""Where a question's characters and house rules come from."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from karada.engine.sources import Wanted
from karada.rules.character import Character
from karada.rules.house import STANDARD, HouseRules, amended
from karada.words.errors import KaradaError
from karada.words.names import squash, unknown
from karada.words.phrase import quote

if TYPE_CHECKING:
    from karada.campaign.store import Campaign

EVERYONE = ("all", "全員")


class NoCampaign(KaradaError):
    """The caller has not been let into the campaign."""


class Setting:
    """`campaign` is None for a caller who may not use it. With `sheets`, the characters are those."""

    def __init__(
        self,
        campaign: Path | None = None,
        sheets: Sequence[Character] = (),
        rules: Mapping[str, str] | None = None,
        ask: Callable[[Wanted], int | None] | None = None,
        on_progress: Callable[[float], None] | None = None,
        arguments: Sequence[str] = (),
    ) -> None:
        self.campaign = campaign
        self.sheets = with_unique_names(sheets)
        self.rules = dict(rules or {})
        self.ask = ask
        self.on_progress = on_progress
        self.arguments = arguments  # that lead a later command to the same campaign or sheets
        self._open: Campaign | None = None

    @contextmanager
    def opened(self, write: bool = False) -> Iterator["Campaign"]:
        """The campaign in a transaction. Inside another, it is that one."""
        from karada.campaign.store import open_campaign  # a plain feat should not wait for SQLite to load

        if self.campaign is None:
            raise NoCampaign("campaign.needs_token")
        if self._open:
            yield self._open
            return
        with open_campaign(self.campaign, write) as self._open:
            try:
                yield self._open
            finally:
                self._open = None

    def house_rules(self) -> HouseRules:
        """The campaign's, under any that were given for this question."""
        saved = STANDARD
        if self.campaign and self.campaign.exists():
            with self.opened() as campaign:
                saved = campaign.house_rules()
        return amended(saved, self.rules) if self.rules else saved

    def choose(self, names: Sequence[str], field: str = "who") -> list[Character]:
        """By name, from the sheets or else the campaign. No name means all the sheets."""
        if self.sheets:
            return select(self.sheets, names, field) if names else list(self.sheets)
        with self.opened() as campaign:
            return select(campaign.party(), names, field)


def select(party: Sequence[Character], names: Sequence[str], field: str = "who") -> list[Character]:
    if not party:
        raise KaradaError("party.empty").about(field)
    by_name = {who.name: who for who in party}
    if not names:
        raise KaradaError("party.name_someone", names=list(by_name)[:30]).about(field)
    chosen: dict[str, Character] = {}
    listed = (part for name in names for part in ([name] if name in by_name else re.split("[,、，]", name)))
    for name in listed:
        alike = (
            [name]
            if name in by_name
            else [known for known in by_name if squash(known) == squash(quote(name))]
        )
        if len(alike) == 1:
            chosen[alike[0]] = by_name[alike[0]]
        elif squash(name) in EVERYONE:
            chosen |= by_name
        else:
            raise KaradaError("party.unknown", **unknown(name, by_name).problem.values).about(field)
    return list(chosen.values())


def with_unique_names(party: Sequence[Character]) -> list[Character]:
    """The second Goblin becomes "Goblin (2)"."""
    taken = {who.name for who in party}
    counts: dict[str, int] = {}
    unique = []
    for who in party:
        name = who.name
        if name in counts:
            while name in taken:
                counts[who.name] += 1
                name = f"{who.name[:190]} ({counts[who.name]})"
            taken.add(name)
        counts.setdefault(name, 1)
        unique.append(who if name == who.name else who.but(name=name))
    return unique
