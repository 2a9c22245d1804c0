"""The words that a line may use, gathered from the declarations and their translations."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from karada.feats import Activity
from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Choice
from karada.words.names import fold, hiragana, spellings, squash

JAPANESE = re.compile("[ぁ-ヶ一-龠]")


class Meaning(NamedTuple):
    """A word names an input, or with `choice`, one of that input's values."""

    field: Input[Any]
    choice: str | None = None


class Opening(NamedTuple):
    """A line's first word names an activity, or a choice that stands for one, as 絶壁 does for a climb."""

    activity: type[Activity]
    meaning: Meaning | None = None


class Words:
    """Finds the longest known word at a place in a folded line."""

    def __init__(self, spelt: Iterable[str]) -> None:
        self.spellings = list(dict.fromkeys(spelt))
        forms = sorted({hiragana(fold(word)) for word in self.spellings}, key=len, reverse=True)
        # A word in Latin letters must end where the letters do; Japanese runs on without spaces.
        patterns = (
            r"[\s_-]*".join(map(re.escape, re.split(r"[\s_-]+", form)))
            + ("(?![a-z])" if form.isascii() else "")
            for form in forms
        )
        self._pattern = re.compile("|".join(patterns))

    def at(self, line: str, position: int) -> re.Match[str] | None:
        return self._pattern.match(hiragana(line), position)


def _choices(field: Input[Any]) -> Iterator[tuple[str, Meaning]]:
    for choice, key in field.choices.items():
        yield from ((word, Meaning(field, choice)) for word in (choice, *spellings(key)))


@cache
def vocabulary(fields: tuple[Input[Any], ...]) -> tuple[Words, dict[str, list[Meaning]]]:
    entries = [(word, Meaning(field)) for field in fields for word in (field.flag[2:], *spellings(field.key))]
    entries += [entry for field in fields for entry in _choices(field)]
    meanings: dict[str, list[Meaning]] = {}
    for word, meaning in entries:
        if meaning not in meanings.setdefault(squash(word), []):
            meanings[squash(word)].append(meaning)
    return Words(word for word, _ in entries), meanings


@cache
def openings(activities: tuple[type[Activity], ...]) -> tuple[Words, dict[str, list[Opening]]]:
    entries = [
        (word, Opening(each)) for each in activities for word in (each.name, *spellings(f"feat.{each.name}"))
    ]
    for activity in activities:
        declared: type = activity
        for field in inputs_of(declared).values():
            if isinstance(field.kind, Choice):
                entries += [(word, Opening(activity, meaning)) for word, meaning in _choices(field)]
            elif field.opens_a_line:
                entries += [
                    (word, Opening(activity, Meaning(field))) for word in (field.name, *spellings(field.key))
                ]
    found: dict[str, list[Opening]] = {}
    for word, opening in entries:
        if opening not in found.setdefault(squash(word), []):
            found[squash(word)].append(opening)
    return Words(word for word, _ in entries), found
