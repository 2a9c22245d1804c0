"""After bad odds: what the party could do about it, and then what the character could."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from karada.books.stats import LEVEL
from karada.books.terms import GEAR, LOAD_LIMITS, level_of
from karada.characters.character import Character
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.survey import Solver
from karada.feats import Activity, Bearing, Check, Climb, Fall, Feat, Haul, Hoist, Route
from karada.feats.kinds import Hand, Other
from karada.inputs.declare import Input, inputs_of
from karada.inputs.kinds import Flag
from karada.records import replace
from karada.scenes.attempt import Attempt, Subject, Terms, legs_of
from karada.scenes.solved import Odds, solve
from karada.words.errors import KaradaError
from karada.words.phrase import Joined, Phrase, Text

BAD_ODDS = Fraction(3, 4)
_WORTH_SAYING = Fraction(1, 20)
_PATIENCE = LIMIT / 40  # for each kind of advice, since nobody asked for it
_MOST_ASKED = 6  # of a party, the strongest
_MOST_GIVEN = 4
_RETRIES = 3

_Tried = TypeVar("_Tried")
_Changes = Iterator[tuple[Text, Attempt]]


class Advice(NamedTuple):
    change: Text
    success: Fraction


def advice_for(odds: Odds, party: Sequence[Character] = ()) -> Sequence[Advice]:
    """The party's own means come first, and within each sort the best."""
    attempt = odds.attempt
    if odds.success >= BAD_ODDS or not attempt.can_succeed:
        return ()
    playing = {who.name for who in attempt.who.members}
    others = helpers_among((who for who in party if who.name not in playing), attempt.terms)
    return _better_than(odds.success, attempt, others)


def helpers_among(party: Iterable[Character], terms: Terms) -> tuple[Character, ...]:
    able = (who for who in party if not who.status and terms.scope(who).hit_points.left > 0)
    return tuple(sorted(able, key=terms.strength, reverse=True)[:_MOST_ASKED])


@lru_cache(maxsize=128)  # an open page asks its question again after every change at the table
def _better_than(success: Fraction, attempt: Attempt, others: tuple[Character, ...]) -> Sequence[Advice]:
    def among(kinds: Iterable[_Changes]) -> list[Advice]:
        def best(changes: _Changes) -> Advice | None:
            solver = Solver(Budget(limit=_PATIENCE), in_full=False)
            return best_of(changes, lambda each: solve(each, solver).success)

        return worth_saying(map(best, kinds), success)

    together = among(
        [
            *(_with_help(attempt, others, means) for means in (HAND, BELAY)),
            *_moved(attempt, others),
            _lucky(attempt),
        ]
    )
    return (*together, *among(kind(attempt) for kind in (_lighter, _rested, _other_ways)))


def worth_saying(found: Iterable[Advice | None], success: Fraction) -> list[Advice]:
    helpful = [each for each in found if each and each.success >= success + _WORTH_SAYING]
    return sorted(helpful, key=lambda each: -each.success)[:_MOST_GIVEN]


def best_of(changes: Iterable[tuple[Text, _Tried]], chance: Callable[[_Tried], Fraction]) -> Advice | None:
    """The first of equals, which is the smallest change."""
    tried = []
    for change, changed in changes:
        try:
            tried.append(Advice(change, chance(changed)))
        except TooMuchWork:  # the best of a few would mislead
            return None
        except KaradaError:  # the book does not allow it
            continue
    return max(tried, key=lambda each: each.success, default=None)


class Help(NamedTuple):
    """A way to help with a feat. `given` returns the feat as it was if that does not fit it."""

    said: Callable[[str], Text]
    given: Callable[[Activity, Other], Activity]

    def on(self, subject: Subject, helper: Other) -> Subject | None:
        legs = tuple(leg._replace(activity=self.given(leg.activity, helper)) for leg in legs_of(subject))
        if legs == legs_of(subject):
            return None
        return subject.with_legs(legs) if isinstance(subject, Route) else legs[0].activity


def _hand(feat: Activity, helper: Other) -> Activity:
    if not isinstance(feat, Feat) or isinstance(feat, Fall):
        return feat
    is_helping = any(hand.other.name == helper.name for hand in feat.helped_by)
    return feat if is_helping else feat.but(helped_by=(*feat.helped_by, Hand(helper)))


def _belay(feat: Activity, helper: Other) -> Activity:
    """Being caught only helps one to get through if one can then go on."""
    if isinstance(feat, Climb) and not feat.belayed_by:
        return feat.but(belayed_by=helper, retries=max(_RETRIES, feat.retries))
    return feat


HAND = Help(lambda name: Phrase("advice.hand", name=name), _hand)
BELAY = Help(lambda name: Phrase("advice.belay", name=name, retries=_RETRIES), _belay)


def carried(subject: Subject, passenger: Other) -> Subject | None:
    """The same ground, with a passenger. A check or a haul is no way of getting somewhere."""
    legs = []
    for leg in legs_of(subject):
        feat = leg.activity
        if not isinstance(feat, Bearing) or isinstance(feat, Check | Haul | Fall) or feat.carrying:
            return None
        legs.append(leg._replace(activity=feat.but(carrying=passenger)))
    return subject.with_legs(legs) if isinstance(subject, Route) else legs[0].activity


def hoisted(subject: Subject, passenger: Other) -> Subject | None:
    first, *others = legs_of(subject)
    if others or not isinstance(climb := first.activity, Climb) or climb.carrying:
        return None
    hoist = Hoist(climb.height, passenger, climb.goes_down, climb.soft, climb.water, within=climb.within)
    return (
        subject.with_legs([first._replace(activity=hoist, modifier=None)])
        if isinstance(subject, Route)
        else hoist
    )


def _as_other(who: Character, terms: Terms) -> Other:
    return Other(who.name, terms.strength(who), 0, who)


def _with_help(attempt: Attempt, others: Sequence[Character], means: Help) -> _Changes:
    for who in others:
        if helped := means.on(attempt.subject, _as_other(who, attempt.terms)):
            yield means.said(who.name), replace(attempt, subject=helped)


def _moved(attempt: Attempt, others: Sequence[Character]) -> Iterator[_Changes]:
    if others and not attempt.is_team:
        passenger = _as_other(attempt.who, attempt.terms)
        for key, means in ("advice.carry", carried), ("advice.hoist", hoisted):
            if subject := means(attempt.subject, passenger):
                yield iter(
                    [
                        (
                            Phrase(key, name=who.name, other=passenger.name),
                            replace(attempt, subject=subject, who=who),
                        )
                        for who in others
                    ]
                )


def has_luck(who: Character) -> bool:
    return "luck" in who.traits.applied


def _lucky(attempt: Attempt) -> _Changes:
    if not (attempt.terms.luck or attempt.is_team) and has_luck(attempt.who):
        yield Phrase("advice.luck"), replace(attempt, terms=attempt.terms._replace(luck=True))


def _lighter(attempt: Attempt) -> _Changes:
    who, scope = attempt.who, attempt.terms.scope(attempt.who)
    if attempt.is_team:
        return
    own, feats = who.load or 0, (leg.activity for leg in attempt.legs)
    laden = [
        plan[GEAR]
        for feat, plan in zip(feats, attempt.plans, strict=True)
        if isinstance(feat, Bearing) and feat.carrying and feat.feels_load
    ]
    passenger = max(laden, default=own) - own  # who counts toward the level, and cannot be dropped
    for level in reversed(range(level_of(own + passenger, scope) if laden else scope.load_level)):
        if (most := scope[LOAD_LIMITS[level]] - passenger) < 0:
            return
        if who.load:
            change = Phrase("advice.drop", drop=who.load - most, level=LEVEL.show(level))
        else:
            change = Phrase("advice.lighten", level=LEVEL.show(level))
        yield change, replace(attempt, who=who.but(load=Fraction(most)))


def _rested(attempt: Attempt) -> _Changes:
    if attempt.who.fatigue:
        yield Phrase("advice.rest"), replace(attempt, who=attempt.who.but(fatigue=0))


def _other_ways(attempt: Attempt) -> _Changes:
    feat = attempt.subject
    if isinstance(feat, Feat):
        declared: type = type(feat)
        for changes in feat.other_ways():
            other = feat.but(**changes)
            shown = [_in_words(inputs_of(declared)[name], getattr(other, name)) for name in changes]
            yield Joined([shown]), replace(attempt, subject=other)


def _in_words(field: Input[Any], value: object) -> Text:
    if isinstance(field.kind, Flag):
        return field.label
    return Joined([None if field.choices else field.label, field.kind.show(value)])
