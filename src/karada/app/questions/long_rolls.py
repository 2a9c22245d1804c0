"""A question whose dice would fill too long a log is refused, with a size that would not."""

from statistics import mean, median

from karada.app.questions.fitting import Trials, first_members, what_would_fit, with_only
from karada.app.questions.question import Question, scene_for
from karada.engine.sources import MOST_EVENTS, Seeded, TooManyRolls
from karada.scenes.race import MOST_ROLLS
from karada.scenes.scheduler import Scheduler
from karada.words.phrase import Phrase

_SAMPLE, _MOST_FOR_ONE = 10, MOST_EVENTS // 50  # members, by whom a large party is judged, and their events
_SURELY_TOO_LONG, _SURELY_FITS = 1.3, 0.7  # of a log, whatever the dice
_EVENTS_FOR_A_LEG = 7
_MOST_LEGS_TO_TRY = 100  # laying them out for each trial of a shorter course would be slow


def with_what_would_fit(refusal: TooManyRolls, question: Question) -> TooManyRolls:
    if isinstance(question.what, tuple):
        return refusal
    if (members := int(_SURELY_FITS * refusal.members)) > 1:
        offer: Phrase | None = first_members(members)
    else:
        trials = Trials(_share_of_a_log, 1 / 6, growth=1, most_times=10)
        offer = what_would_fit(
            question, trials, by_size=max(len(question.members), question.legs_in_all) <= _MOST_LEGS_TO_TRY
        )
    return TooManyRolls(refusal.problem.key, refusal.most, offer and Phrase("fits.rolled", offer=offer))


def _share_of_a_log(question: Question, allowed: float) -> float:
    scheduler, dice = Scheduler(scene_for(question)), Seeded(0)
    whole = _SURELY_FITS * (MOST_ROLLS if scheduler.race else MOST_EVENTS)
    dice.events_left = most = int(allowed * whole)
    scheduler.roll(dice, scheduler.scene.everyone)
    return max(most - dice.events_left, question.legs_in_all) / whole


def foresee(question: Question) -> None:
    """Laying out a large party's legs is slow, so a few from all through it are rolled aside beforehand."""
    step = len(question.members) // _SAMPLE
    scheduler, events = Scheduler(scene_for(with_only(question, slice(0, step * _SAMPLE, step)))), []
    for part in scheduler.scene.parts:
        (dice := Seeded(part[0])).events_left = _MOST_FOR_ONE
        try:
            scheduler.roll(dice, part)
            events.append(_MOST_FOR_ONE - dice.events_left)
        except TooManyRolls:
            events.append(MOST_EVENTS)
    if len(events) < _SAMPLE:  # they do not roll apart
        return
    # A leg that has no roll is played before the dice are asked for, and so is not in their count.
    laps = (len(each.result.laps) for each in scheduler.result(None).tries)
    events = [max(count, _EVENTS_FOR_A_LEG * legs) for count, legs in zip(events, laps, strict=True)]
    usual = min(_MOST_FOR_ONE, mean(events), median(events))
    if usual * len(question.members) > _SURELY_TOO_LONG * MOST_EVENTS:
        raise TooManyRolls(members=MOST_EVENTS // max(events))
