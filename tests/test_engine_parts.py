"""The engine's small parts, each against counting or a sum done by hand."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction as F
from itertools import product
from math import isqrt
from random import Random

import pytest
from test_engine import BODY, TEST, at_once, check, just_roll, played

from karada import KaradaError
from karada.engine.actor import PAST, Body, Carried, Condition, End, State, beat
from karada.engine.budget import (
    LIMIT,
    Budget,
    TooMuchWork,
    between_steps,
    meeting,
    on_charge,
    reducing,
    rounded_short,
    stepping,
)
from karada.engine.course import Course, Cue, Place, Ruler
from karada.engine.dice import Damage, ways_to_roll
from karada.engine.events import Event
from karada.engine.roller import Roller
from karada.engine.sources import MOST_EVENTS, Given, Scripted, Seeded, TooFewDice
from karada.engine.trail import Trail
from karada.engine.trailed_roller import TrailedRoller
from karada.engine.weights import WHOLE, Tally, Weights
from karada.words.phrase import say


@pytest.mark.parametrize(
    ("target", "grades"),
    [
        (2, "CCfffffffFFFFFFF"),
        (6, "CCssfffffffffFFF"),
        (14, "CCssssssssssffFF"),
        (15, "CCCssssssssssfFF"),
        (16, "CCCCssssssssssfF"),
        (30, "CCCCssssssssssfF"),
    ],
)
def test_the_grade_of_every_total(target, grades):
    letters = {"critical": "C", "success": "s", "failure": "f", "fumble": "F"}
    assert "".join(letters[check(target).graded(total)] for total in range(3, 19)) == grades
    assert [check(target).passed(total) for total in range(3, 19)] == [each in "Cs" for each in grades]


def test_without_luck_a_three_must_meet_the_target():
    assert [[check(target, lucky=False).passed(total) for total in (3, 4)] for target in (2, 3, 4)] == [
        [False, False],
        [True, False],
        [True, True],
    ]


@pytest.mark.parametrize("dice", range(6))
def test_the_ways_to_each_total(dice):
    assert ways_to_roll(dice) == Counter(map(sum, product(range(1, 7), repeat=dice)))


@pytest.mark.parametrize(
    ("damage", "text", "points"),
    [
        (Damage.written("1D"), "1D", [1, 2, 3, 4, 5, 6]),
        (Damage.written("1D-3"), "1D-3", [0, 0, 0, 1, 2, 3]),
        (Damage(1, 1, armor=4), "1D+1", [0, 0, 0, 1, 2, 3]),
        (Damage(1, 0, times=2), "1Dx2", [2, 4, 6, 8, 10, 12]),
        (Damage(1, 0, armor=10, bruises_each=5, times=2), "1Dx2", [0, 0, 1, 1, 2, 2]),
        (Damage(1, 0, armor=4, bruises_each=2), "1D", [0, 1, 1, 2, 1, 2]),
    ],
)
def test_damage_for_each_face(damage, text, points):
    assert (str(damage), [damage.of(face) for face in range(1, 7)]) == (text, points)


def test_damage_with_no_dice_asks_for_none():
    roller = played([at_once(beat(lambda actor: actor.hurt(actor.throws(Damage(0, 4, 1)))))], BODY, Given([]))
    assert (roller.damage, str(Damage(0, 4))) == (3, "4")


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_seeded_dice_are_fair(dice):
    source, times = Seeded(dice), 3000
    throws = [source.throw(Damage(dice, 0)) for _ in range(times)]
    assert all(total == sum(faces) and len(faces) == dice for total, faces in throws)
    for place in range(dice):
        seen = Counter(faces[place] for _, faces in throws)
        assert sorted(seen) == [1, 2, 3, 4, 5, 6]
        assert all(abs(count - times // 6) < 4 * isqrt(times * 5 // 36) for count in seen.values())


@pytest.mark.parametrize("source_of", [Given, lambda totals: Scripted((total, ()) for total in totals)])
def test_totals_are_used_in_order_and_must_be_possible(source_of):
    source = source_of([2, 12, 7, 8])
    assert [source.throw(Damage(2, 0))[0] for _ in range(2)] == [2, 12]
    assert source.spare() == [7, 8]
    for total in 1, 13:
        with pytest.raises(KaradaError, match=r"2.*12"):
            source_of([total]).throw(Damage(2, 0))


def test_running_out_of_totals_says_which_is_missing():
    with pytest.raises(TooFewDice) as missing:
        played([at_once(*[beat(just_roll)] * 3)], BODY, Given([9, 9]))
    assert (missing.value.problem.values["number"], missing.value.roll.target) == (3, 9)
    assert Given([None, 5]).spare() == [5]


def test_a_body_weakens_at_its_thresholds():
    body = Body(5, 4, tired_at=3, wounded_at=2)
    states = [Condition(body, State(points, points)) for points in range(6)]
    firsts = [
        [getattr(each, name) for each in states].index(True) for name in ("tired", "wounded", "spent", "down")
    ]
    assert firsts == [3, 2, 5, 4]
    assert not Condition(Body(0, 4, tires=False), State()).spent


def test_clocks_run_down_to_the_second():
    clocks = Carried(time_left=5, leg_time_left=3)
    left = [(each.time_left, each.leg_time_left) for each in map(clocks.after, (2, 3, 4, 6))]
    assert left == [(3, 1), (2, 0), (1, PAST), (PAST, PAST)]
    for running in Carried(time_left=5), Carried(leg_time_left=5), Carried():
        roller = Roller([at_once(beat(lambda actor: actor.wait(2)))], BODY, State(carried=running))
        roller.play(Given([]))
        assert roller.carried == running.after(2)


def test_a_trail_knows_where_one_was_at_every_moment():
    trail = Trail().waiting(1).moving(4, 2).moving(2, 2).going(2, 0).going(2, 2).moving(0, 9).moving(3, 1)
    metres = [0, 0, 2, 4, 6, 6, 6, 8, 9, 10, 11]
    assert (trail.metres, trail.seconds, len(trail.moves)) == (11, 10, 3)
    assert [trail.metres_at(second) for second in range(12)] == [*metres, 11]
    cut = [trail.until(second) for second in range(11)]
    assert [(each.seconds, each.metres) for each in cut] == list(enumerate(metres))
    assert (len(cut[6].moves), trail.until(99)) == (1, trail)


def test_a_cost_that_is_paid_by_the_second_can_be_cut_short():
    def gasp(actor):
        actor.wait(2)
        actor.hold_out(4, TEST)
        actor.wait(1)
        actor.tire(3)

    roller = TrailedRoller([at_once(beat(gasp))], BODY, State())
    roller.play(Given([]))
    until = [roller.events_until(roller.laps[0], second) for second in range(8)]
    assert [sum(event.fatigue for event in events) for events in until] == [0, 0, 0, 1, 2, 3, 4, 7]
    assert [[event.seconds for event in events] for events in until[2:7]] == [[], [3], [4], [5], [6]]


def test_sums_of_weights_are_those_of_fractions():
    random = Random(1)
    for _ in range(50):
        parts = [
            (random.randrange(9), random.randint(1, 12), random.choice([WHOLE, F(2, 3), F(5, 7)]))
            for _ in range(6)
        ]
        assert Tally.of(parts).value == sum(F(weight, out_of) * factor for weight, out_of, factor in parts)
        summed = Weights.of(({0: weight, 1: 1}, out_of) for weight, out_of, _ in parts)
        assert summed.gathered(bool).chances()[False] == sum(F(weight, out_of) for weight, out_of, _ in parts)
    assert Tally().value == 0


def test_a_budget_allows_its_limit_and_no_more():
    budget = Budget(limit=10)
    budget.charge(4, reserve=6)
    budget.charge(6)
    budget.apart().charge(10)
    for refused in lambda: budget.charge(0, reserve=1), lambda: budget.apart().charge(11):
        with pytest.raises(TooMuchWork):
            refused()


def test_a_server_hears_of_every_step_and_charge():
    heard = []
    steps, charges = between_steps.set(lambda: heard.append("step")), on_charge.set(heard.append)
    try:
        Budget().charge(7)
        Budget().done(7)
    finally:
        between_steps.reset(steps)
        on_charge.reset(charges)
    assert heard == ["step", 7, "step"]


def test_a_size_that_is_offered_is_round_and_a_little_short():
    assert [rounded_short(size) for size in (1, 2, 10, 100, 137, 1000, 54_321)] == [
        1,
        1,
        9,
        90,
        120,
        900,
        48_000,
    ]


def noting(name):
    return beat(lambda actor: actor.note(name))


def due(cue, length, speed):
    """The metres, or with no speed the seconds, at which it falls due, by stepping along."""
    scale = speed if speed and cue.timed else 1
    if cue.first is None:
        return [length]
    counts = [cue.first + n * cue.every for n in range(200 if cue.every else 1)]
    places = [count * scale for count in counts if not cue.but_not_every or count % cue.but_not_every]
    return [place for place in places if place < length or (place == length and cue.at_finish)]


def test_cues_fall_due_where_stepping_along_finds_them():
    for seed in range(150):
        random = Random(seed)
        speed, length = random.choice([0, 1, 2, F(3, 2)]), random.choice([6, 12, F(15, 2)])
        cues = tuple(
            Cue(
                noting(str(n)),
                first := random.choice([0, 1, 3, F(3, 2), 6, None]),
                0 if first is None else random.choice([0, 1, 3, F(3, 2)]),
                not speed or random.random() < 0.5,
                random.random() < 0.5,
                0 if first is None else random.choice([0, 0, 3]),
            )
            for n in range(3)
        )
        lap = played(
            [Course(cues, length, speed) if speed else Course(cues, seconds=length)], BODY, Given([])
        ).laps[0]
        expected = sorted((place, str(n)) for n, cue in enumerate(cues) for place in due(cue, length, speed))
        assert [(event.place[not speed], event.what) for event in lap.events] == expected, seed
        assert lap.seconds == F(length) / (speed or 1)


@pytest.mark.parametrize("cuts", [[4], [6], [5, 6], [3, 9]])
def test_a_feat_that_is_cut_into_legs_keeps_its_marks_and_timers(cuts):
    cues = (
        Cue(noting("mark"), 3, 3, at_finish=True, but_not_every=9, runs_on=True),
        Cue(noting("timer"), 1, 1, timed=True, runs_on=True),
        Cue(noting("once"), 6, runs_on=True),
    )
    starts, ends = [0, *cuts], [*cuts, 12]
    legs = [
        Course(cues, end - start, 2, behind=start or None, goes_on=end < 12)
        for start, end in zip(starts, ends, strict=True)
    ]
    laps = played(legs, BODY, Given([])).laps
    found = [
        (start + event.place.metres, event.what)
        for start, lap in zip(starts, laps, strict=True)
        for event in lap.events
    ]
    assert found == [
        (event.place.metres, event.what)
        for event in played([Course(cues, 12, 2)], BODY, Given([])).laps[0].events
    ]


def test_a_beat_can_go_by_its_place():
    cue = Cue(lambda place: noting(f"{place.metres} m, {place.seconds} s"), 0, 2, timed=True)
    events = played([Course((cue,), 12, 3)], BODY, Given([])).laps[0].events
    assert [event.what for event in events] == ["0 m, 0 s", "6 m, 2 s"]


def stagger(actor):
    actor.tire(1)
    actor.wait(2)
    if not actor.passes(check(10)):
        actor.hurt(1)
    actor.passes(check(10))


def paused(courses, *totals, state=State()):  # noqa: B008
    roller = Roller(courses, BODY, state, Trail())
    roller.play(Given([*totals, None]))
    return roller


def test_each_lap_has_its_own_costs_and_time():
    course = Course((Cue(beat(stagger), 4),), 10, 2)
    laps = paused([course, course], 15, 9, 9, state=State(2, 3)).laps
    assert [lap[:1] + lap[2:] for lap in laps] == [
        ("success", 10, 7, 1, 1, 0, 2),
        ("stopped", 4, 4, 1, 0, 0, 2),
    ]
    assert [lap.place for lap in laps] == [(10, 5), (4, 2)]
    assert [event.seconds for event in laps[0].events] == [2, 4, 4, 4]


def test_what_is_lost_elsewhere_during_a_pause_is_no_part_of_the_cost():
    roller = paused([at_once(beat(stagger))], 15)
    roller.lose(3, 2)
    assert (roller.fatigue, roller.damage, roller.laps[0][4:6]) == (4, 3, (1, 1))
    roller.play(Given([9]))
    assert (roller.fatigue, roller.damage, roller.laps[0][4:6], roller.trail.seconds) == (4, 3, (1, 1), 2)


def test_what_is_lost_at_the_start_is_the_first_legs_cost():
    roller = Roller([at_once()], BODY, State(1, 1))
    roller.lose_at_the_start("earlier", 3, 2)
    roller.play(Given([]))
    assert (roller.fatigue, roller.damage, roller.laps[0][4:6]) == (4, 3, (3, 2))
    assert [event[6:] for event in roller.laps[0].events] == [("earlier", 3, 2)]


def test_a_rest_during_a_pause_can_repay_what_the_waiting_beat_has_cost():
    roller = paused([at_once(beat(stagger))], 9)
    roller.lose(-1, 0)
    assert roller.start.state.fatigue == 0
    roller.play(Given([9]))
    assert roller.fatigue == 0


def test_an_amended_course_changes_the_rolls_to_come_and_not_those_made():
    roller = paused([at_once(beat(stagger))], 12)
    roller.amend([at_once(beat(stagger))._replace(checks={TEST: check(14)})])
    roller.play(Given([9]))
    assert ([event.roll.target for event in roller.laps[0].events if event.roll], roller.damage) == (
        [10, 14],
        1,
    )


def test_a_halt_ends_the_route_where_it_waits():
    roller = paused([Course((Cue(beat(stagger), 4),), 10, 2)] * 2)
    assert not roller.is_falling
    roller.halt("caught")
    assert (roller.outcome, roller.waiting, [lap.metres for lap in roller.laps]) == ("caught", None, [4])


def test_a_landing_or_damage_that_waits_is_a_fall():
    landing = beat(lambda actor: End("fell", beat(stagger), 3))
    for totals in (), (9,):
        roller = paused([Course((Cue(landing, 4),), 10, 2)], *totals)
        assert (roller.is_falling, roller.place) == (True, (7, F(7, 2)))
    assert paused([at_once(beat(lambda actor: actor.deal(Damage(2, 0))))]).is_falling


def test_a_leg_that_ended_as_it_began_can_be_taken_back():
    roller = paused([at_once(), at_once(beat(lambda actor: End("impossible")))])
    roller.take_back_the_last_leg()
    roller.amend([at_once(), at_once()])
    roller.play(Given([]))
    assert [lap.outcome for lap in roller.laps] == ["success", "success"]


def test_a_change_of_speed_is_logged_unless_it_comes_at_the_finish():
    cues = (Cue(beat(lambda actor: actor.tire(1)), 4, 4, at_finish=True),)
    slowing = Course(cues, 8, lambda body: 4 - body.fatigue)
    eased = [Course(cues, 8, 4 - used) for used in range(3)]
    use_luck = (Cue(beat(lambda actor: actor._use_luck()), 4, 4, at_finish=True),)
    eased = [each._replace(cues=use_luck) for each in eased]
    for course in slowing, eased[0]._replace(instead=lambda carried: eased[carried.luck_used]):
        lap = played([course], BODY, Given([])).laps[0]
        assert ([say(event.what, "en") for event in lap.events if event.what], lap.seconds) == (
            ["now 3 m/s"],
            F(7, 3),
        )
    assert not any(
        event.what for event in played([slowing._replace(tells_speed=False)], BODY, Given([])).laps[0].events
    )


@pytest.mark.parametrize("graded", [False, True])
def test_luck_takes_the_best_of_three_for_a_failure_while_it_lasts(graded):
    def leap(actor):
        roll = check(10, luck=1)
        actor.hurt(actor.tries(roll) != "success" if graded else not actor.passes(roll))

    courses = [at_once(*[beat(leap)] * 3)]
    for further, damage in ([10, 15], 1), ([15, 10], 1), ([11, 12], 2):
        roller = paused(courses, 10, 11, *further, 11)
        assert (roller.outcome, roller.damage, roller.carried.luck_used, roller.in_luck) == (
            "success",
            damage,
            1,
            False,
        )
    assert [paused(courses, *totals).in_luck for totals in ([], [11], [11, 9])] == [False, True, True]
    chosen = Roller(courses[:1], BODY, State(carried=Carried(luck_used=1)))
    chosen.luck_throws = [(12, ()), (9, ())]
    chosen.play(Given([11, 9, 9]))
    assert ([event.total for event in chosen.laps[0].events if event.roll], chosen.damage) == (
        [11, 12, 9, 9, 9],
        0,
    )


@pytest.mark.parametrize(
    ("cost", "power"),
    [
        (lambda bits: stepping(1, 9, bits, 8), 1),  # a long number times a short one
        (lambda bits: stepping(1, 9, bits, bits), 2),
        (lambda bits: reducing(9, bits), 2),  # Euclid's algorithm
        (lambda bits: meeting(bits, 2), 2),
    ],
)
def test_the_cost_of_arithmetic_grows_as_long_multiplication_does(cost, power):
    assert cost(2 * 10**8) / cost(10**8) == pytest.approx(2**power, rel=0.01)
    assert 0 < cost(0) < cost(60) < 1.2 * cost(0)  # with short numbers, the interpreter is all of it
    assert cost(600) < 3 * cost(0)


def test_each_further_step_row_or_pursuer_costs_as_much_again():
    for cost in (
        lambda n: stepping(n, 0, 90, 8),
        lambda n: stepping(0, n, 90, 8),
        lambda n: reducing(n, 90),
        lambda n: meeting(90, n) - meeting(90, 0),
    ):
        assert cost(6) == pytest.approx(3 * cost(2))
        assert cost(2) > 0


def test_a_passed_deadline_stays_passed_and_a_second_left_is_not():
    late = Carried(time_left=1).after(2)
    assert late == late.after(0) == late.after(1) != Carried(time_left=1)
    assert late != Carried(time_left=1).after(1)


def test_a_tally_starts_at_nothing_for_each_feat_but_not_for_each_of_its_legs():
    def count(actor):
        actor.hurt(actor.tally)
        actor.tally += 1

    leg = Course((Cue(beat(count)),), 5, 1)
    legs = [leg._replace(goes_on=True), leg._replace(behind=5), leg]
    assert [lap.damage for lap in played(legs, BODY, Given([])).laps] == [0, 1, 0]


@pytest.mark.parametrize("skipping", [0, 99])
@pytest.mark.parametrize(
    ("metres", "goes_on", "outcome"), [(4, False, "success"), (4, True, "fell"), (5, False, "fell")]
)
def test_what_falls_due_at_the_very_finish_cannot_end_the_feat(skipping, metres, goes_on, outcome):
    def trip(actor):
        actor.tally += 1
        return End("fell") if actor.tally == 2 else None

    cue = Cue(beat(trip), 2, 2, at_finish=True, but_not_every=skipping)
    assert played([Course((cue,), metres, 1, goes_on=goes_on)], BODY, Given([])).outcome == outcome
    assert played([Course((cue._replace(first=1, every=1),), 4, 1)], BODY, Given([])).outcome == "fell"


def test_a_cue_at_the_end_of_a_leg_is_played_only_if_it_and_the_feat_both_go_on():
    for runs_on, goes_on in product((False, True), repeat=2):
        course = Course((Cue(noting("mark"), 4, runs_on=runs_on),), 4, 1, goes_on=goes_on)
        assert len(played([course], BODY, Given([])).laps[0].events) == (runs_on and goes_on)


def test_events_are_equal_wherever_their_stretch_began():
    whole = Event(Ruler(Place(), 2, 2), 8, 0, None, what="slips")
    after_a_pause = whole._replace(ruler=Ruler(Place(3, F(3, 2)), 2), at=1)
    assert len({whole, after_a_pause}) == 1
    assert not any(whole == other for other in (whole._replace(at=9), whole._replace(waited=1), "slips"))
    assert (whole.total, whole.fatigue, whole.damage) == (0, 0, 0)


@pytest.mark.parametrize(("more", "room"), [(2, 2), (50, 6)])
def test_a_budget_can_be_cut_down_but_not_raised(more, room):
    budget = Budget(limit=10)
    budget.survey(4)
    budget.allow_only(more)
    budget.charge(room)
    with pytest.raises(TooMuchWork):
        budget.charge(0.1)


def surveyed(costs, limit=LIMIT, closing=0):
    """How many of a party are got through, and how many could be asked about. Costs are in limits."""
    budget, done = Budget(limit=limit), []
    with suppress(TooMuchWork):
        budget.for_each(
            costs, lambda cost: done.append(budget.survey(cost * limit)), lambda _: closing * limit
        )
    return len(done), budget.fitting


def test_a_party_may_pass_the_limit_for_surveying_which_takes_a_third_of_its_charge():
    assert surveyed([1 / 8] * 20) == (20, 8)
    assert surveyed([1 / 8] * 20, closing=1 / 4) == (20, 6)
    assert surveyed([1 / 8] * 40) == surveyed([1 / 8] * 20, limit=LIMIT / 2) == (8, 8)
    assert surveyed([1 / 8] * 10 + [1] * 10) == (13, 8)  # those who come later cost far more than foreseen
    assert surveyed([1.5]) == (0, 0)


def test_a_timer_that_rings_as_one_leg_joins_the_next_is_not_lost_by_a_pause():
    """On the spot, where the place has a clock and no metres."""
    cues = (Cue(beat(just_roll), 2, timed=True), Cue(noting("rings"), 2, 9, timed=True, runs_on=True))
    courses = [at_once()._replace(goes_on=True), Course(cues, seconds=5, behind=0)]
    roller = paused(courses)
    roller.amend(courses)
    roller.play(Given([9]))
    assert [event.what for event in roller.laps[1].events] == [None, "rings"]


def test_a_load_that_is_put_back_at_a_pause_brings_back_the_first_course():
    def shed(actor):
        actor.carried = actor.carried._replace(load=F(0))

    laden = Course((Cue(beat(shed)), Cue(beat(stagger), 4)), 8, 1)
    light = laden._replace(speed=4)
    courses = [laden._replace(instead=lambda carried: laden if carried.load is None else light)]
    for puts_it_back, seconds in (False, 1 + 2 + 1), (True, 1 + 2 + 4):
        roller = paused(courses, 9)
        if puts_it_back:
            roller.forget_shedding()
            assert roller.carried.load is None
        roller.play(Given([9]))
        assert roller.laps[0].seconds == seconds


def test_an_amended_target_holds_for_what_the_waiting_beat_hands_on_to():
    def slip(actor):
        actor.passes(check(10))
        actor.passes(check(10))
        return beat(tumble)

    def tumble(actor):
        actor.passes(check(10))
        return End("fell", beat(stagger))

    roller = paused([at_once(beat(slip))], 9)
    roller.amend([at_once(beat(slip))._replace(checks={TEST: check(14)})])
    roller.play(Given([9, 9, 12, None]))
    assert roller.is_falling
    roller.play(Given([9]))
    assert [event.roll.target for event in roller.laps[0].events if event.roll] == [10, 14, 14, 14, 14]


def test_pauses_change_no_log_and_each_entry_is_counted():
    courses, straight, halting = (
        [at_once(*[beat(stagger)] * 3)] * 2,
        Given([9] * 12),
        Given([9, None] * 11 + [9]),
    )
    roller = played(courses, BODY, straight)
    again = played(courses, BODY, halting)
    while again.waiting:
        again.play(halting)
    logged = sum(len(lap.events) for lap in roller.laps)
    assert (again.laps, again.trail) == (roller.laps, roller.trail)
    assert logged < MOST_EVENTS - straight.events_left < 3 * logged


def test_a_refused_total_says_which_it_was_and_what_was_wanted():
    with pytest.raises(KaradaError, match=r"roll 2: 19 .*3D6<=9"):
        played([at_once(*[beat(just_roll)] * 2)], BODY, Given([9, 19]))
    with pytest.raises(KaradaError, match="2D6"):
        Given([]).throw(Damage(2, 0))


def test_points_lost_during_a_pause_go_each_to_its_own_pool():
    roller = paused([at_once(beat(stagger))], 15, state=State(1, 4))
    roller.lose(2, 1)
    assert (roller.fatigue, roller.damage, roller.laps[0][4:6]) == (4, 6, (1, 1))


def test_a_log_is_cut_off_as_soon_as_it_is_too_long_and_counts_over_legs():
    source = Given([9] * 100)
    source.events_left = 30
    with pytest.raises(KaradaError, match="entries"):
        played([at_once(*[beat(just_roll)] * 100)], BODY, source)
    assert len(source.spare()) > 60

    def spent(rolls):
        source = Seeded(1)
        played([at_once(*[beat(just_roll)] * rolls)] * 3, BODY, source)
        return MOST_EVENTS - source.events_left

    assert spent(20) - spent(10) == 3 * 10


def test_a_roller_that_has_not_set_off_stands_at_the_start():
    roller = Roller([Course((), 9, 3)], BODY, State(), Trail())
    roller.halt("caught")
    assert (roller.laps[0][2:], roller.trail) == ((0,) * 6, Trail())
    assert Ruler(Place(2, 3)).place(4) == (2, 7)
