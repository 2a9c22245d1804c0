"""Telling characters apart by name."""

import re
from collections.abc import Sequence

from karada.campaign.records import Member
from karada.characters.character import Character
from karada.words.errors import KaradaError
from karada.words.names import squash, unknown
from karada.words.phrase import quote

EVERYONE = ("all", "全員")


def select(party: Sequence[Member], names: Sequence[str], field: str = "who") -> list[Member]:
    if not party:
        raise KaradaError("party.empty").about(field)
    by_name = {member.who.name: member for member in party}
    if not names:
        raise KaradaError("party.name_someone", names=list(by_name)[:30]).about(field)
    chosen: dict[str, Member] = {}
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
