"""One character's attempt at one feat: its schedule, and the reasons for every number in it."""

from collections.abc import Callable
from itertools import chain
from math import ceil, floor

from karada.engine.dice import Check, Term
from karada.engine.schedule import Actor, End, Schedule, at_once, beat
from karada.rules import book
from karada.rules.book import Origin, Rule
from karada.rules.character import Character
from karada.rules.house import SWITCHES, HouseRules
from karada.rules.load import LOAD_LEVEL, OVERLOADED, most_at, move_at
from karada.words.numbers import Exact
from karada.words.phrase import Joined, Phrase, Text

LOWEST_TARGET = 3
EXHAUSTED = End("exhausted")
FAILURE = End("failure")
IMPOSSIBLE = End("impossible")
_NOTHING = at_once()


class Impossible(Exception):
    """Raised while planning: why the feat cannot be tried, and what could be."""

    def __init__(self, why: Phrase, remedy: Phrase) -> None:
        self.reason = Joined([why, remedy])


class Plan:
    """A feat fills this in as it works out its schedule, so that the explanation cannot drift from it."""

    def __init__(self, who: Character, house: HouseRules, modifier: int = 0) -> None:
        self.who = who
        self.modifier = modifier
        self.load_level = who.load_level
        self._house = house
        self.schedule = _NOTHING
        self.checks: list[Check] = []
        self.facts: list[Text] = []
        self.warnings: list[Text] = []
        self.cited: list[Rule] = []
        self.figures: dict[str, Exact | str | None] = {}
        self.obstacle: Text | None = None

    def lay_out(
        self, schedule_of: Callable[["Plan"], Schedule], when_spent: End | None = EXHAUSTED
    ) -> "Plan":
        """Work out the schedule. An empty pool ends it as `when_spent` before anything else can."""
        try:
            schedule = schedule_of(self)
        except Impossible as impossible:
            self.obstacle = impossible.reason
            schedule = at_once(beat(_end, IMPOSSIBLE))
        opening = [(0, beat(_begin, when_spent))]
        self.schedule = Schedule(lambda: chain(opening, schedule.ticks()), schedule.length, schedule.place)
        return self

    def cite(self, rule: Rule) -> None:
        if rule not in self.cited:
            self.cited.append(rule)

    def plays(self, switch: str, value: str) -> bool:
        """Whether a house rule is on, citing it if so. Ask only where it would make a difference."""
        on: bool = getattr(self._house, switch) == value
        if on:
            self.cite(Rule(SWITCHES[switch].choices[value], Origin.HOUSE))
        return on

    def check(self, base: Term, *terms: Term, name: Text | None = None, main: bool = True) -> Check:
        """A roll that may be needed. Only the feat's `main` roll takes the situational modifier."""
        if main and self.modifier:
            terms = (*terms, Term(Phrase("input.modifier"), self.modifier))
        terms = (base, *[term for term in terms if term.value])
        check = Check(name or base.label, terms, lucky=True)
        if check.target <= LOWEST_TARGET and self.plays("low_target", "fail"):
            check = Check(check.name, terms, lucky=False)
        self.checks.append(check)
        return check

    def require_hope(self, check: Check, remedy: Callable[[], Phrase]) -> Check:
        """A chosen feat cannot be tried at a target below 3."""
        if check.target < LOWEST_TARGET:
            self.cite(book.HOPELESS)
            raise Impossible(Phrase("impossible.hopeless", target=check.target), remedy())
        return check

    def require_unburdened(self) -> None:
        if self.load_level == OVERLOADED:
            self.cite(book.OVERLOADED)
            most = most_at(OVERLOADED - 1, self.who.st)
            raise Impossible(Phrase("impossible.overloaded"), Phrase("remedy.drop_or_haul", most=most))

    def require_strength(self) -> None:
        if not self.who.st:
            raise Impossible(Phrase("impossible.no_strength"), Phrase("remedy.someone_else"))

    def load_term(self, times: int = 1) -> Term:
        return Term(LOAD_LEVEL.show(self.load_level), -self.load_level, times)

    def move(self, level: int) -> int:
        """Move at a load level, explained."""
        unloaded = self.who.unloaded_move
        move = move_at(level, unloaded)
        if level:
            self.facts.append(
                Phrase("fact.move_loaded", move=move, unloaded=unloaded, load=LOAD_LEVEL.show(level))
            )
        else:
            self.facts.append(Phrase("fact.move", move=move))
        return move

    def steps(self, excess: Exact, step: Exact) -> int:
        """How many steps of -1 an excess comes to."""
        partial = excess % step and self.plays("partial_steps", "count")
        return excess // step + bool(partial)

    def most_with_hope(self, free: Exact, step: Exact, target: int) -> Exact:
        """The greatest whole size that can be tried, where `target` holds before any step is counted."""
        spare = target - LOWEST_TARGET
        if spare < 0:
            return free
        if self.plays("partial_steps", "count"):
            return floor(free + spare * step)
        return ceil(free + (spare + 1) * step) - 1


def _end(_actor: Actor, end: End) -> End:
    return end


def _begin(actor: Actor, when_spent: End | None) -> End | None:
    actor.deal(None)  # what an earlier leg of a route dealt is not this one's
    if not (when_spent and actor.spent):
        return None
    actor.note("event.no_fatigue_left")
    return when_spent
