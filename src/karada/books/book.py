"""A rulebook as an object."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, Self

from karada.books.chapter import Chapter, RuleTable
from karada.books.formula import Formula
from karada.engine.actor import Beat
from karada.engine.course import Course
from karada.engine.dice import Damage, SuccessRoll
from karada.feats import Activity
from karada.lazy import deferred
from karada.records import record, replace
from karada.tuples import NamedTuple
from karada.words.measures import Measures
from karada.words.phrase import Figure, Text


class Ability(NamedTuple):
    """A line of a character's card: a free limit, or a roll with the load counted."""

    key: str  # in JSON
    label: Text
    value: Figure | SuccessRoll | Damage | None  # None has no limit


class FeatRules(NamedTuple):
    """One feat in one book. Its functions take a `Plan`, and may raise `Impossible`."""

    lay_out: Callable[[Any, Any], Course]
    chapter: Chapter | None = None
    abilities: Callable[[Any], Iterable[Ability]] = lambda plan: ()
    tables: Callable[[], Iterable[RuleTable]] = tuple


def rules_in(module: str, card: str = "", table: str = "") -> Callable[[], FeatRules]:
    """Loads a module's `lay_out` and `RULES`. The others name functions in `cards` and `tables` beside it."""

    def load() -> FeatRules:
        found, folder = import_module(module), module.rpartition(".")[0]
        rules = FeatRules(found.lay_out, getattr(found, "RULES", None))
        rules = rules._replace(abilities=deferred(f"{folder}.cards", card)) if card else rules
        return rules._replace(tables=deferred(f"{folder}.tables", table)) if table else rules

    return load


@record(eq=False)
class Book:
    """`book.<name>` is its wording."""

    name: str
    characters: Sequence[Chapter]
    teams: Chapter  # its first rule is cited for any team
    formulas: Mapping[Formula, Formula]  # for the names in `terms`, and any other that it changes
    feats: Mapping[type[Activity], FeatRules]
    landing: Callable[..., Beat | None]  # for every fall: from the plan, the feat and the height
    rolled_on: Callable[[str | int], Formula]  # for a check
    weakens: Callable[[Any], bool]  # for a scope: whether fatigue and wounds tell before a pool is empty
    skills: frozenset[str]  # those that it uses
    switches: frozenset[str]  # the house rules that apply
    lacks: frozenset[str]  # the inputs that it has no rule for
    units: Measures
    about: Sequence[Text]  # at the head of its reference
    examples: Mapping[
        str, Mapping[str, str]
    ]  # by subject, where the usual values to start a form do not suit
    summary: Callable[[Any], Iterable[Ability]] = lambda plan: ()  # at the head of a card

    def but(
        self,
        name: str,
        formulas: Mapping[Formula, Formula] = {},
        feats: Mapping[type[Activity], FeatRules] = {},
        **others: Any,
    ) -> Self:
        """Another book, which differs from this one only in these."""
        formulas = {**self.formulas, **formulas}
        feats = ChainMap(feats, self.feats)  # type: ignore[arg-type]  # only read; a copy would load them all
        return replace(self, name=name, formulas=formulas, feats=feats, **others)
