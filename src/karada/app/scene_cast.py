"""Ties the names in a saved scene to members, so that a rename does not break it.

A name may stand inside a leg or a list of runners. So the text stays as typed, and only the look-up changes.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from karada.app.choosing import each_name, means_everyone, same_as
from karada.app.setting import Selector
from karada.campaign.records import Member, Scene
from karada.words.errors import KaradaError
from karada.words.names import fold, squash

Cast = Mapping[str, Mapping[str, int]]
_IN_LEGS = ("against", "victim")


def noting(select: Selector, cast: dict[str, dict[str, int]]) -> Selector:
    """Fills `cast` with whom each name led to."""

    def noted(party: Sequence[Member], names: Sequence[str], field: str) -> list[Member]:
        known = {member.who.name for member in party}
        for name in each_name(names, known):
            if not means_everyone(name, known):
                cast.setdefault(field, {})[name] = select(party, [name], field)[0].id
        return select(party, names, field)

    return noted


def recalling(select: Selector, cast: Cast) -> Selector:
    def recalled(party: Sequence[Member], names: Sequence[str], field: str) -> list[Member]:
        ids, current = cast.get(field, {}), {member.id: member.who.name for member in party}

        def as_now_called(name: str) -> str:
            if name not in ids:
                return name
            if ids[name] in current:
                return current[ids[name]]
            for namesake in same_as(name, current.values()):  # removed and added again, or on a sheet
                return namesake
            raise KaradaError("scene.member_gone", name=name).about(field)

        return select(
            party, [as_now_called(name) for name in each_name(names, {*ids, *current.values()})], field
        )

    return recalled


def still_cast(cast: Cast, replaced: Mapping[str, Any]) -> Cast:
    """Names that are typed anew mean whoever has them today."""
    gone = {*replaced, *(_IN_LEGS if "legs" in replaced else ())}
    return {field: ids for field, ids in cast.items() if field not in gone}


def with_current_names(scene: Scene, party: Sequence[Member]) -> dict[str, Any]:
    """Its values, to be shown."""
    current = {member.id: member.who.name for member in party}

    def renamed(key: str, text: Any) -> Any:
        if isinstance(text, list):
            return [renamed(key, each) for each in text]
        names = {
            fold(name): current[member]
            for field in (_IN_LEGS if key == "legs" else [key])
            for name, member in scene.cast.get(field, {}).items()
            if member in current and squash(current[member]) != squash(name)
        }
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        if not (names and re.search(pattern := f"(?<![a-z])(?:{either})(?![a-z0-9])", fold(text))):
            return text
        return re.sub(pattern, lambda found: names[found[0]], fold(text))

    return {key: renamed(key, value) for key, value in scene.values.items()}
