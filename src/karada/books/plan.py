"""One character's attempt at one feat: its course, and the reasons for every number in it."""

from collections.abc import Callable
from copy import copy
from fractions import Fraction

from karada.books import common, deadlines, terms
from karada.books.book import Book
from karada.books.figures import Named, called, workings
from karada.books.formula import Formula, Number, as_modifiers
from karada.books.house import HouseRules, LowTarget, PartialSteps
from karada.books.joining import Position
from karada.books.scope import Scope
from karada.books.stats import OVERLOADED, Stats
from karada.engine.actor import Actor, Beat, Carried, Condition, End, Sequel, State, beat
from karada.engine.course import Course, Cue
from karada.engine.dice import SuccessRoll
from karada.engine.outcomes import Outcome
from karada.feats import Activity, Bearing, Falling
from karada.inputs.declare import given_inputs
from karada.lazy import deferred
from karada.records import replace
from karada.words.errors import KaradaError
from karada.words.numbers import Exact, simplest
from karada.words.phrase import Joined, Later, Phrase, Text

_MODIFIER = Phrase("input.modifier")
_HAND = Phrase("term.hand")
_NO_FATIGUE_LEFT = Phrase("event.no_fatigue_left")

# A feat that is done alone does not wait for these to load.
_hands, _take_up, _belayed, _falls_too = (
    deferred("karada.books.helping", name) for name in ("hands", "take_up", "belayed", "falls_too")
)


class Impossible(Exception):
    """Raised while planning: why the feat cannot be tried, and what could be."""

    def __init__(self, why: Phrase, remedy: Phrase) -> None:
        self.why, self.remedy = why, remedy
        self.reason = Joined([why, remedy])


class Target:
    """A roll as a book states it. The modifier for the situation applies if it is `situational`."""

    def __init__(
        self,
        purpose: str | Phrase,
        formula: Formula,
        situational: bool = True,
        name: Text = "",
        aim: str = "",
    ) -> None:
        self.aim = Phrase(aim) if aim else None  # where its purpose does not tell a player why they roll
        self.name = name  # in a log, if not that of its skill or attribute
        self.purpose = Phrase(purpose) if isinstance(purpose, str) else purpose
        self.formula = formula
        self.situational = situational
        self.says = Later(lambda: formula.text(None))


class Plan(Scope):
    """A feat's rules fill this in as they lay out its course, so the explanation cannot drift from it."""

    def __init__(self, book: Book, who: Stats, house: HouseRules, modifier: int = 0) -> None:
        super().__init__(book, who, house)
        self.modifier = modifier
        self.spends_luck = False  # unasked
        self.course = Course()
        self.when_spent: End | None = None
        self.position = Position()
        self.last_cues: list[Cue] = []  # to follow the course's own
        self.metres_a_roll: Exact = 0  # in a climb
        self.modifier_counted = False
        self.ignored: list[Text] = []  # what was given, and makes no difference
        self._hopes: list[SuccessRoll] = []
        self.checks: dict[Phrase, SuccessRoll] = {}
        self._shown: list[Text | tuple[Formula, bool]] = []
        self.warnings: list[Text] = []
        self.figures: dict[str, Exact | str | None] = {}
        self.obstacle: Text | None = None
        self.on_fumble: Beat | None = None  # besides what a roll's own rule says
        self.sheds = False  # whether the load may change in the middle of a cue
        self._takes_modifier = False
        self._hand: int | None = None  # None where there are no helpers' rolls to go by
        self._first: Plan | None = None  # the one that this is a variant of
        self._variants: dict[tuple[Fraction | None, int | None], Plan] = {}
        self._as_begun: tuple[Plan, Activity] | None = None  # if it has variants

    def for_another(self, who: Stats) -> "Plan":
        return Plan(self.book, who, self._house)

    def for_one(self, carried: Carried) -> "Plan":
        """The same leg, laid out for someone who has shed gear or been given a hand."""
        first = self._first or self
        if not first._as_begun:
            return first
        blank, activity = first._as_begun
        load = None if blank.position.lightest is None else carried.load
        hand = carried.hand if getattr(activity, "helped_by", ()) else None
        if load is None and hand is None:
            return first
        if (load, hand) not in first._variants:
            plan = blank._blank_copy()
            if load is not None:
                plan.who = replace(plan.who, load=load, encumbrance=None)
            plan._first, plan._hand = first, hand
            plan.lay_out(activity)
            first._variants[load, hand] = plan
        return first._variants[load, hand]

    def _blank_copy(self) -> "Plan":
        """Of one that is not yet laid out. It shares no list or table with this one."""
        twin = copy(self)
        vars(twin).update(
            {key: copy(its) for key, its in vars(self).items() if type(its) in (list, dict, set)}
        )
        return twin

    def lay_out(self, activity: Activity) -> None:
        is_helped = bool(getattr(activity, "helped_by", ()))
        may_vary = is_helped or self.position.lightest is not None
        if may_vary and not self._first:
            self._as_begun = self._blank_copy(), activity
        hands, most = _hands(self, activity) if is_helped else (None, 0)
        their_rolls = list(self.checks)
        if isinstance(activity, Bearing) and activity.carrying:
            _take_up(self, activity, activity.carrying)
        for field, _ in given_inputs(activity):
            if field.name in self.book.lacks:
                raise field.error("book.lacks_input")
        self.figures = dict.fromkeys(activity.figures)
        self.when_spent = End(activity.when_spent) if activity.when_spent else None
        if len(self.who.members) > 1 and activity.name != "check":  # which has a team rule of its own
            self.cite(self.book.teams.rules[0])
        self.spends_luck &= activity.takes_luck and len(self.who.members) == 1
        if not self.body.tires:
            self.cite(common.NO_POOL)
        try:
            course = self.book.feats[type(activity)].lay_out(self, activity)
        except Impossible as impossible:
            self.obstacle, course = impossible.reason, Course()
        if hands and not self._takes_modifier:  # there is no roll to help with
            hands = None
            self.ignore(activity, "helped_by")
            for purpose in their_rolls:
                del self.checks[purpose]
        opening = Cue(self._opening(activity), timed=True)
        if may_vary and self.obstacle:
            course, opening = self._unless_eased(course, opening, most)
        if self.position.is_joined:
            self.cite(common.IN_A_ROW)
        if self.position.in_route and self.position.may_collapse:
            self.last_cues.append(Cue(beat(_collapse_if_down), first=None))
        cues = (opening, *course.cues, *self.last_cues)
        if is_helped:
            cues = (hands and Cue(hands, timed=True), *cues)
        within = getattr(activity, "within", None)
        if within or self.position.time_allowed is not None:
            if not course.has_a_time:
                raise KaradaError("deadline.needs_speed").about("within")
            self.cite(common.DEADLINE)
            if within:
                self.tell(Phrase("fact.deadline", time=within))
            if self.position.must_be_in_time:
                self.tell(Phrase("fact.route_deadline", time=self.position.time_allowed))
            start, finish = deadlines.cues(self.position, within and simplest(within))
            cues = (start, *cues, finish)
        if is_helped:
            cues = (*cues, Cue(beat(_let_go), first=None))
        if self.position.sets_load:  # the cue stays if it is overridden, since a pause counts cues
            cues = (Cue(beat(_set_load, self.position.load), timed=True), *cues)
            if self.position.load is not None:
                self.tell(Phrase("fact.leg_load", load=self.position.load))
        self.course = course._replace(
            cues=cues,
            checks=self.checks,
            behind=self.position.behind,
            goes_on=self.position.goes_on,
            whole={},
            instead=(lambda carried: self.for_one(carried).course) if may_vary else None,
        )

    def _unless_eased(self, course: Course, opening: Cue, most: int) -> tuple[Course, Cue]:
        """What is impossible as things stand is not so for all, if a hand or a lighter load would do."""
        assert self.obstacle and isinstance(opening.beat, tuple)
        explained = Cue(beat(_explain, opening.beat, self.obstacle), timed=True)
        if self._first:
            return course, explained
        best = self.for_one(Carried(load=self.position.lightest, hand=most))
        if best.obstacle:
            return course, opening
        self.warnings.append(Phrase("warning.only_if_eased", why=self.obstacle))
        self.obstacle, self.metres_a_roll = None, best.metres_a_roll
        return best.course._replace(cues=()), explained

    def with_passenger(
        self, feat: Falling, landing: Beat | None, height: Exact, soft: bool, water: bool
    ) -> Beat | None:
        """Whoever is carried takes each of the carrier's falls."""
        return (
            _falls_too(feat.carrying, height, soft, water, landing) if feat.carrying and height else landing
        )

    def falling(self, feat: Falling, height: Exact) -> End | Beat:
        """The fall that a jump or a check ends in, unless a belayer holds it."""
        fell = End(Outcome.FELL, self.book.landing(self, feat, height, told=True))
        return _belayed(self, feat, fell) if feat.belayed_by else fell

    def _opening(self, activity: Activity) -> Beat:
        if activity.can_succeed and any(member.status for member in self.who.members):
            return beat(_lie_unconscious)
        return beat(_begin, self.when_spent, self.obstacle is not None, tuple(self._hopes))

    def ending(self, outcome: Outcome, landing: Beat | None = None) -> Beat:
        """An outcome that a route goes on after."""
        return beat(_carry_on if self.position.in_route else _finish, outcome, landing)

    def ignore(self, feat: Activity, *names: str) -> None:
        """Say that these inputs, if they were given, make no difference."""
        self.ignored += [field.label for field, _ in given_inputs(feat) if field.name in names]

    def show(self, figure: Named) -> Exact:
        """Its value, with its working among the plan's facts."""
        self._shown.append((figure, True))
        return figure.value(self)

    def tell(self, fact: Text) -> None:
        self._shown.append(fact)

    def facts(self) -> list[Text]:
        """What was shown, and then the figures that those and the targets are made from."""
        asked_for: list[Text] = []
        beneath: list[Text] = []
        for shown in self._shown:
            if isinstance(shown, tuple):
                lines = list(workings(shown[0], self, shown[1]))
                asked_for += lines[: shown[1]]
                beneath += lines
            else:
                asked_for.append(shown)
        return list(dict.fromkeys([*asked_for, *beneath]))

    def check(self, target: Target) -> SuccessRoll:
        """A roll that may be needed."""
        if (key := target.purpose) not in self.checks:
            self.checks[key] = self.rolled_on(target)
            self._shown.append((target.formula, False))
        return self.checks[key]

    def rolled_on(self, target: Target, may_vary: bool = True, by: str = "") -> SuccessRoll:
        formula = target.formula
        if self.modifier and target.situational:
            formula += called(_MODIFIER, self.modifier)
            self.modifier_counted = True
        if target.situational:
            self._takes_modifier = True
            if self._hand:
                formula += called(_HAND, self._hand)
        value, varies = self.varies(formula)
        varies = varies or self.sheds
        if len(self.who.members) > 1 and (target.situational or not isinstance(formula, Number)):
            by = max(self.of_members(), key=formula.value).who.name
        luck = self.trait("luck") if self.spends_luck and target.situational and not by else 0
        if luck:
            self.cite(common.LUCK_UNASKED)
        return SuccessRoll(
            int(value),
            target.purpose,
            target.name or Later(lambda: next(formula.terms(self))[1].label(self) or target.purpose),
            "" if isinstance(formula, Number) else Later(lambda: as_modifiers(formula, self)),
            not (value <= common.LOWEST_TARGET and self.plays(LowTarget.FAIL)),
            (lambda actor: self._as_of(actor).rolled_on(target, False)) if varies and may_vary else None,
            by=by,
            luck=luck,
            aim=target.aim,
        )

    def _as_of(self, actor: Condition) -> "Plan":
        """A working is read later, by when the actor has moved on."""
        return (self.for_one(actor.carried) if self.sheds else self).under(
            Condition(actor.body, self.state._replace(fatigue=actor.fatigue, damage=actor.damage))
        )

    def require_hope(self, check: SuccessRoll, remedy: Callable[[int], Phrase]) -> None:
        """A chosen feat cannot be begun at too low a target. `remedy` is told by how much it falls short."""
        if check.varies and self.position.in_route:  # how tired one is at this leg's start is not known yet
            self._hopes.append(check)
            check = check.varies(Condition(self.body, State()))
        if check.target < common.LOWEST_TARGET:
            self.cite(common.HOPELESS)
            raise Impossible(_hopeless(check), remedy(common.LOWEST_TARGET - check.target))

    @property
    def overloaded(self) -> bool:
        return self.load_level == OVERLOADED

    @property
    def most_load(self) -> Exact:
        """The heaviest that does not overload."""
        return self[terms.LOAD_LIMITS[-1]]

    def forbid_overload(self) -> None:
        if self.overloaded:
            self.cite(common.OVERLOADED)
            raise Impossible(
                Phrase("impossible.overloaded"), Phrase("remedy.drop_or_haul", most=self.most_load)
            )

    def require_strength(self) -> None:
        if not self.who.st:
            raise Impossible(Phrase("impossible.no_strength"), Phrase("remedy.someone_else"))

    def steps(self, excess: Exact, step: Exact) -> int:
        """How many steps of -1 an excess comes to."""
        return Fraction(excess) // step + bool(excess % step and self.plays(PartialSteps.COUNT))


def _hopeless(check: SuccessRoll) -> Phrase:
    return Phrase("impossible.hopeless", target=check.target, least=common.LOWEST_TARGET)


def _lie_unconscious(actor: Actor) -> End:
    actor.note(Phrase("event.still_drowned"))
    return End(Outcome.EXHAUSTED)


def _begin(
    actor: Actor, when_spent: End | None, impossible: bool, hopes: tuple[SuccessRoll, ...]
) -> End | None:
    if when_spent and actor.spent:
        actor.note(_NO_FATIGUE_LEFT)
        return when_spent
    if when_spent and actor.down:
        actor.note(Phrase("event.no_hp_left"))
        return End(Outcome.COLLAPSED)
    if impossible:
        return End(Outcome.IMPOSSIBLE)
    for check in map(actor.as_it_stands, hopes):
        if check.target < common.LOWEST_TARGET:
            actor.note(_hopeless(check))
            return End(Outcome.IMPOSSIBLE)
    return None


def _explain(actor: Actor, opening: Beat, why: Text) -> Sequel:
    ended = opening[0](actor, *opening[1])
    if ended == End(Outcome.IMPOSSIBLE):
        actor.note(why)
    return ended


def _set_load(actor: Actor, load: Fraction | None) -> None:
    if load is not None:
        actor.carried = actor.carried._replace(load=load)
        actor.note(Phrase("fact.leg_load", load=load))


def _let_go(actor: Actor) -> None:
    actor.carried = actor.carried._replace(hand=None)


def _collapse_if_down(actor: Actor) -> End | None:
    return End(Outcome.COLLAPSED) if actor.down else None


def _finish(actor: Actor, outcome: Outcome, landing: Beat | None) -> End:
    return End(deadlines.unless_late(actor, outcome), landing)


def _carry_on(actor: Actor, outcome: Outcome, landing: Beat | None) -> Beat | None:
    actor.carry_on_from(outcome)
    return landing
