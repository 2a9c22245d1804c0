"""One character's or team's feat or route, while it is being played."""

from collections.abc import Sequence

from karada.books.common import OPPONENTS_ROLL
from karada.books.plan import Plan
from karada.characters.character import Character, after_cost
from karada.characters.team import Team
from karada.engine.dice import LUCKY_THROWS, SuccessRoll
from karada.engine.outcomes import Outcome
from karada.engine.roller import Roller
from karada.engine.sources import Source, Throw, TooFewDice, accept
from karada.engine.trail import Trail
from karada.feats import Route, Swim
from karada.records import fields_of, record, replace
from karada.scenes.attempt import Attempt, Subject, Terms
from karada.scenes.moves import Change, Ending, Restart, SheetChange
from karada.scenes.rolled import Result
from karada.scenes.standing import TryEnd
from karada.words.errors import KaradaError
from karada.words.numbers import simplest
from karada.words.phrase import Phrase


@record()
class _Amended(Attempt):
    """The legs that were over before a change keep the plans that they were played by."""

    finished: tuple[Attempt, ...] = ()  # as it stood on each of them

    def plan_of_leg(self, number: int) -> Plan:
        if number < len(self.finished):
            return self.finished[number].plan_of_leg(number)
        return super().plan_of_leg(number)


class LiveAttempt:
    def __init__(
        self, attempt: Attempt, restart: Restart | None = None, roller: type[Roller] = Roller
    ) -> None:
        if restart:
            left = Route(attempt.legs[restart.leg :]) if restart.leg else attempt.subject
            attempt = _changed(
                Attempt(left, attempt.who, attempt.terms, attempt.first_leg_as), restart.change
            )
        self.attempt = attempt
        first = attempt.plans[0]
        self.roller = roller(attempt.courses, first.body, attempt.state)
        self._meanwhile = 0, 0  # fatigue and damage from elsewhere
        if restart:
            why = Phrase("event.starts_again" if restart.again else "event.earlier_legs")
            self.roller.lose_at_the_start(why, restart.fatigue, restart.damage)
            if restart.outcome:
                self.roller.halt(restart.outcome)

    @property
    def trail(self) -> Trail:
        assert self.roller.trail is not None
        return self.roller.trail

    def play(self, source: Source) -> None:
        try:
            self.roller.play(source)
        except TooFewDice as error:
            raise error.about("dice", self.attempt.who.name or None) from None
        if self.roller.luck_throws:  # the roll that they were for has passed
            raise KaradaError("luck.not_now")

    @property
    def luck_left(self) -> int:
        """A team has none."""
        level = 0 if self.attempt.is_team else self.attempt.who.traits.get("luck", 0)
        return max(0, level - self.roller.carried.luck_used)

    def may_spend_luck(self, total: int | None = None) -> bool:
        """Whether the player can choose to, if the roll that is waiting comes to `total`, or else fails."""
        roller, roll = self.roller, self.roller.waiting
        if not isinstance(roll, SuccessRoll) or roll.by or roll.purpose.key == OPPONENTS_ROLL:
            return False
        if roller.in_luck or roller.spends_luck_on(roll):
            return False
        return self.luck_left > 0 and (total is None or not roll.passed(total))

    def spend_luck(self, throws: Sequence[Throw]) -> None:
        """Call it before playing the total that fails."""
        roll = self.roller.waiting
        if not (roll and self.may_spend_luck() and len(throws) == LUCKY_THROWS):
            raise KaradaError("luck.not_now")
        self.roller.luck_throws = [(accept(roll, total), faces) for total, faces in throws]

    def amend(self, change: Change, paused_leg: int) -> None:
        """Refused, with nothing changed, if it would make what is left impossible.

        In a chase, the `paused_leg` may be one that another runner is on.
        """
        before, leg = self.attempt, self.roller.start.leg
        after = _changed(before, change, leg, paused_leg, has_begun=True)
        carried = self.roller.carried
        onward = carried._replace(load=None) if change.burden else carried
        waiting = before.plans[leg].for_one(carried), after.plans[leg].for_one(onward)
        if change.shed_to is not None and not after.plans[leg].for_one(onward).sheds:
            raise KaradaError("pause.nothing_to_shed").about("shed_to")
        for old, new in [waiting, *zip(before.plans[leg + 1 :], after.plans[leg + 1 :], strict=True)]:
            if new.obstacle and not old.obstacle:
                raise KaradaError("pause.impossible", why=new.obstacle).about(
                    next(iter(change.burden), "modifier")
                )
        self.attempt = after
        self.roller.amend(after.courses)
        if change.burden:
            self.roller.forget_shedding()

    def undergo(self, news: SheetChange | Ending, member: int) -> None:
        """What has happened elsewhere to one of its members. It cannot be refused, and may end the feat."""
        roller = self.roller
        if roller.outcome:
            return
        if isinstance(news, Ending):
            roller.halt(news.outcome)
            return
        leg = roller.start.leg
        self.attempt = _changed(self.attempt, news.change, leg, leg, member, has_begun=True)
        roller.amend(self.attempt.courses)
        if news.change.burden:
            roller.forget_shedding()
        self._lose(news, member)
        plan = self.attempt.plans[leg].for_one(roller.carried)
        has_arrived = 0 < plan.course.metres <= roller.place.metres and not plan.course.goes_on
        if plan.obstacle:
            roller.halt(Outcome.IMPOSSIBLE)
        elif plan.when_spent and not roller.is_falling:
            if news.fatigue > 0 and roller.spent and not has_arrived:
                roller.halt(plan.when_spent.outcome)
            elif news.damage > 0 and roller.down:
                roller.halt(Outcome.COLLAPSED)

    def _lose(self, change: SheetChange, member: int) -> None:
        roller = self.roller
        fatigue, damage = self._pass_on(change, member) if self.attempt.is_team else change[2:]
        fatigue = max(-roller.fatigue, min(fatigue, roller.body.fp - roller.fatigue))
        damage = max(-roller.damage, damage)
        roller.lose(fatigue, damage)
        self._meanwhile = self._meanwhile[0] + fatigue, self._meanwhile[1] + damage

    def _pass_on(self, change: SheetChange, place: int) -> tuple[int, int]:
        """A team counts only what all have paid, so one member's points go to their own sheet.

        Gives what they have regained of those common costs. The others still owe that.
        """
        attempt, leg = self.attempt, self.roller.start.leg
        own = attempt.who.members[place]
        fatigue, damage = min(0, own.fatigue + change.fatigue), min(0, own.damage + change.damage)
        members = (
            after_cost(
                attempt.terms.book,
                who,
                *((change.fatigue - fatigue, change.damage - damage) if n == place else (-fatigue, -damage)),
            )
            for n, who in enumerate(attempt.who.members)
        )
        self.attempt = _from_leg(
            attempt, leg, attempt.subject, Team(members), attempt.terms, attempt.loads_from
        )
        self.roller.amend(self.attempt.courses)
        self.roller.body = self.attempt.plans[leg].body
        return fatigue, damage

    def ending(self) -> TryEnd:
        """Once it is over."""
        result, carried = self.result(), self.roller.carried
        seconds = sum(lap.seconds for lap in result.laps) if self.attempt.scene_deadline else 0
        luck_used = carried.luck_used - self.attempt.luck_used
        costs = result.fatigue, result.damage, simplest(seconds)
        return TryEnd(result.outcome, len(result.laps) - 1, *costs, luck_used, carried.load, carried.falls)

    def result(self, seed: int | None = None) -> Result:
        roller = self.roller
        outcome = roller.outcome or Outcome.STOPPED
        return Result(self.attempt, outcome, roller.laps, seed, roller.waiting, *self._meanwhile)


def _changed(
    attempt: Attempt,
    change: Change,
    leg: int = 0,
    paused_leg: int = 0,
    member: int | None = None,
    has_begun: bool = False,
) -> Attempt:
    """From `leg` on. A load is that of one `member`, or else of them all."""
    if change.is_empty:
        return attempt
    who, subject, terms = attempt.who, attempt.subject, attempt.terms
    if change.burden:
        members = [
            each.but(**change.burden) if member in (None, n) else each for n, each in enumerate(who.members)
        ]
        who = Team(members) if attempt.is_team else members[0]
    if change.modifier is not None:
        terms = terms._replace(modifier=change.modifier)
        if isinstance(subject, Route):  # the leg that is waiting takes it, even if it had its own
            legs = list(subject.legs)
            legs[paused_leg] = legs[paused_leg]._replace(modifier=None)
            subject = subject.with_legs(legs)
    if change.shed_to is not None:
        legs = list(subject.legs if isinstance(subject, Route) else attempt.legs)
        if not isinstance(swim := legs[leg].activity, Swim):
            raise KaradaError("pause.not_in_water").about("shed_to")
        legs[leg] = legs[leg]._replace(activity=swim.but(shed_to=change.shed_to))
        subject = subject.with_legs(legs) if isinstance(subject, Route) else legs[leg].activity
    loads_from = leg + has_begun if change.burden else attempt.loads_from
    return _from_leg(attempt, leg, subject, who, terms, loads_from)


def _from_leg(
    attempt: Attempt, leg: int, subject: Subject, who: Character, terms: Terms, loads_from: int
) -> Attempt:
    until_now = Attempt(*(getattr(attempt, name) for name in fields_of(Attempt)))
    later = replace(until_now, subject=subject, who=who, terms=terms, loads_from=loads_from)
    if not leg:
        return later
    finished = attempt.finished if isinstance(attempt, _Amended) else ()
    return _Amended(**vars(later), finished=finished + (until_now,) * (leg - len(finished)))


def play(attempt: Attempt, source: Source) -> Result:
    """A scene of one try, with no record of its moves."""
    live = LiveAttempt(attempt)
    live.play(source)
    return live.result(source.seed)
