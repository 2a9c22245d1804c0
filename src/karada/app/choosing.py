"""Telling characters apart by name."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, count

from karada.campaign.records import Member
from karada.characters.character import Character
from karada.characters.people import EVERYONE
from karada.inputs.kinds import NAME
from karada.words.errors import KaradaError
from karada.words.names import squash, unknown
from karada.words.phrase import quote


def select(
    party: Sequence[Member], names: Sequence[str], field: str = "who", in_full: bool = False
) -> list[Member]:
    """By a name, or unless `in_full` by its unique start or part. "all" is everyone but the NPCs."""
    if not party:
        raise KaradaError("party.empty").about(field)
    by_name = {member.who.name: member for member in party}
    if not names:
        raise KaradaError("party.name_someone", names=shortened(list(by_name))).about(field)
    chosen: dict[str, Member] = {}
    for name in each_name(names, by_name):
        if means_everyone(name, by_name):
            chosen |= {known: member for known, member in by_name.items() if not member.npc}
        else:
            found = find(name, by_name, field, "party.unknown", in_full)
            chosen[found] = by_name[found]
    if not chosen:
        raise KaradaError("party.all_is_nobody", names=shortened(list(by_name))).about(field)
    return list(chosen.values())


def each_name(typed: Sequence[str], known: Collection[str]) -> list[str]:
    """One word may list several."""
    return [part for word in typed for part in ([word] if word in known else re.split("[,、，]", word))]


def means_everyone(name: str, known: Collection[str]) -> bool:
    return squash(name) in EVERYONE and len(same_as(name, known)) != 1


def same_as(name: str, known: Collection[str]) -> list[str]:
    """The name itself, or else those that differ from it only in width, case or spacing."""
    if name in known:
        return [name]
    form = squash(name[: NAME.longest + 1])
    return [each for each in known if squash(each) == form]


def find(name: str, known: Collection[str], field: str, missing: str, in_full: bool = False) -> str:
    """The one that is meant. `missing` is the key of the error if there is none."""
    found = same = same_as(name, known)
    if not same:
        from karada.language.name_parts import called_by  # a whole name should not wait for the language

        found = called_by(name[: NAME.longest + 1], known)
    if not found:
        raise KaradaError(missing, **unknown(name, known).problem.values).about(field)
    if in_full and not same:
        raise KaradaError("name.in_full", word=quote(name), names=shortened(found)).about(field)
    if found[1:]:
        raise KaradaError("name.ambiguous", word=quote(name), names=shortened(found)).about(field)
    return found[0]


def shortened(names: Sequence[str], most: int = 30) -> list[str]:
    return [*names[:most], *(["..."] if names[most:] else [])]


def _numbered(name: str, number: int) -> str:
    return f"{name[:190]} ({number})"


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or else with the first number that is free."""
    candidates = chain([name], (_numbered(name, number) for number in count(2)))
    return next(each for each in candidates if each not in taken)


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
                name = _numbered(who.name, counts[who.name])
            taken.add(name)
        counts.setdefault(name, 1)
        unique.append(who if name == who.name else who.but(name=name))
    return unique
