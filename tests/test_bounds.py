"""Large questions are answered, or refused for the work that they would take. benchmarks/ times them."""

import io
import re
import zipfile
from contextlib import suppress
from fractions import Fraction
from functools import cache

import pytest

from karada import (
    Character,
    Chase,
    Climb,
    HouseRules,
    March,
    Rest,
    Route,
    Run,
    Swim,
    chase_odds,
    greatest,
    odds,
    party_odds,
    scene_odds,
)
from karada.engine.budget import LIMIT, Budget, TooMuchWork
from karada.engine.sources import MOST_EVENTS
from karada.engine.survey import Solver
from karada.scenes.attempt import Attempt, Terms
from karada.scenes.sample_size import SampleSize
from karada.scenes.solved import solve


@pytest.mark.parametrize(
    "line",
    [
        "run 42.195km --fp 300 --odds --exact",
        "swim 10km --fp 60 --odds --exact",
        "swim 10km --fp 60 --swimming 12 --rule drowning=per-roll --odds --exact",
        "climb 1000m --surface cliff --climbing 16 --odds --exact",
        "fall 1000km --odds",
        "haul 120kg 1000km --by back --odds",
        "haul 160kg 1000km --by back --hp 10000 --fp 10000 --odds",
        "run 1000km --odds",
        "throw 5kg --st 10000 --odds",
    ],
)
def test_answered(karada, line):
    assert karada.json(line)["outcomes"]


def test_a_week_of_treading_water():
    assert 0 < odds(Swim(tread="7d"), Character(swimming=14)).success < 1


def test_how_far_a_champion_swims():
    champion = Character(st=30, ht=16, swimming=18)
    assert 135_000 < greatest(Swim, champion, "50%").size < 135_200


@pytest.fixture
def six(tmp_path):
    rows = "".join(f"C{n},{10 + n},{10 + n % 4},{11 + n}\n" for n in range(6))
    (tmp_path / "six.csv").write_text("name,st,ht,swimming\n" + rows, encoding="utf-8")
    return tmp_path / "six.csv"


@pytest.mark.parametrize("line", ["swim --tread 2d --odds", "swim --tread 24h --vary load"])
def test_a_party_adrift(karada, six, line):
    assert len(karada.json(line, "--sheet", six)["characters"]) == 6


def test_a_party_is_told_what_would_fit(karada, six):
    line = "swim --vary load --book gurps4 --sheet"
    fits = re.search(r"Up to (.*) would fit", karada.refusal(line, six, "--tread", "7d"))[1]
    assert len(karada.json(line, six, "--tread", fits)["characters"]) == 6


@pytest.mark.parametrize("rules", [{}, {"weakening": "book"}, {"drowning": "per-roll"}])
@pytest.mark.parametrize(
    "subject", [Swim(tread="3h"), Swim("3km"), Route([Swim("1km"), Rest("10min"), Run("2km"), Swim("500m")])]
)
def test_setting_a_common_factor_aside_changes_no_figure(monkeypatch, subject, rules):
    def figures(short_bits):
        monkeypatch.setattr("karada.engine.pushing.SHORT_BITS", short_bits)
        found = odds(subject, Character(swimming=14), rules=HouseRules(**rules))
        return found.outcomes, found.fatigue, found.mean_time_s, found.lasts(700), found.lasts(2500)

    assert figures(1) == figures(10**9)


def test_a_march_of_many_days_at_two_speeds():
    """Each day is 1 mile, or 1.2 with a chance of 10 in 216, which gives the mean time from each place."""
    day, night, good = 16 * 3600, 8 * 3600, Fraction(10, 216)

    @cache
    def mean_seconds(fifths):
        return sum(
            chance
            * (Fraction(day * fifths, step) if fifths <= step else day + night + mean_seconds(fifths - step))
            for step, chance in ((5, 1 - good), (6, good))
        )

    march = March(60 * 1760, terrain="very-bad", rain=True)
    assert odds(march, Character(encumbrance=4), book="gurps4").mean_time_s == mean_seconds(60 * 5)


def test_those_who_tire_at_different_times_share_the_rest_of_a_marathon():
    solver = Solver(Budget(limit=LIMIT / 10))
    attempt = Attempt(Run("42.195km"), Character(fp=60, running=14), Terms(book_name="gurps4"))
    assert sum(solve(attempt, solver).outcomes.values()) == 1


def test_a_route_of_a_hundred_legs():
    route = Route([Run(500), Swim(200), Rest("30min"), Climb(20, "tree")] * 25)
    assert 0 < odds(route, Character(swimming=12, climbing=13, fp=20)).success < 1


def test_a_party_of_five_hundred():
    party = [Character(ht=8 + n % 7, swimming=8 + n % 8) for n in range(500)]
    assert 0 < party_odds(Swim("300m"), party).all_succeed < 1


def test_a_marathon_chase():
    found = chase_odds(Chase("42km", "50m"), Character(fp=200), Character(fp=200))
    assert found.outcomes.keys() == {"caught", "escaped", "stalemate"}


def test_a_rolled_thousand_kilometres(karada):
    assert len(karada.json("run 1000km --fp 10000 --ht 12")["rolls"]) == 10_000


def test_a_refusal_says_what_would_fit(karada):
    message = karada.refusal("climb 1000km --surface cliff --climbing 16 --odds")
    fits = re.search(r"Up to (.*) would fit", message)[1]
    assert karada.json("climb --surface cliff --climbing 16 --odds", fits)["outcomes"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "unit"),
    [
        ("climb {1000km} --surface cliff --climbing 16 --book gurps4 --odds", "km"),
        ("climb {900000} --surface cliff --climbing 16 --book gurps4 --odds", "yd"),
        ("climb {500mi} --surface cliff --climbing 16 --odds", "mi"),
        ("climb {900000ft} --surface cliff --climbing 16 --odds", "ft"),
        ("route 'run 50m' 'climb {1000km} cliff' --climbing 16 --odds", "km"),
        (
            "march {500mi} --forced --fp 999 --encumbrance 4 --rain --terrain very-bad --book gurps4 --odds",
            "mi",
        ),
        (
            "chase {42km} --lead 50m --quarry HT12 --pursuer HT13 --fp 200 --rule weakening=book --odds --exact",
            "km",
        ),
        ("swim {600mi} --swimming 3 --ht 10000 --fp 10000 --rule low_target=fail", "mi"),
        ("chase {999km} --lead 1km --quarry move6 --pursuer HT9 --pursuer HT11 --fp 10000", "km"),
    ],
)
def test_what_would_fit_is_a_whole_number_of_the_unit_typed(karada, asked, unit):
    before, size, after = re.split("[{}]", asked)
    fits = re.search(rf"Up to (\d+) {unit} ", karada.refusal(f"{before}{size}{after}"))[1]
    assert karada.json(f"{before}{fits}{unit}{after}")


@pytest.mark.parametrize(
    ("typed", "book", "offer"),
    [
        ("1000km", "gurps4", "34 km"),
        ("1000km", "page", "34 km"),
        ("500mi", "gurps4", "19 mi"),
        ("600mi", "page", "22 mi"),
        ("900000", "gurps4", "34000 yd"),
    ],
)
def test_an_offer_is_in_the_unit_typed_whatever_the_book(karada, monkeypatch, typed, book, offer):
    def surveyed(*_, **__):
        raise TooMuchWork("work.too_far", most=34_000)

    monkeypatch.setattr("karada.app.questions.solving.scene_odds", surveyed)
    assert f"Up to {offer} would fit" in karada.refusal(f"swim {typed} --book {book} --odds")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "offer"),
    [
        (
            "climb 1km --surface cliff --safety-rope 3m --retries {100} --hp 200 --climbing 14 --odds",
            "Retries of up to",
        ),
        ("swim 100m --fp {10000} --rule drowning=per-roll --odds", "FP of"),
        ("swim --chance {0.0001}% --swimming 16 --ht 16 --fp 60", "A chance of"),
    ],
)
def test_where_no_length_would_fit_something_else_is_offered(karada, asked, offer):
    before, size, after = re.split("[{}]", asked)
    fits = re.search(rf"{offer} (\d+)", karada.refusal(f"{before}{size}{after}"))[1]
    assert karada.json(f"{before}{fits}{after}")


def test_a_large_party_on_a_long_route_is_refused_before_all_of_it_is_laid_out(karada, tmp_path, monkeypatch):
    (tmp_path / "many.csv").write_text("name,dx\n" + "".join(f"C{n},14\n" for n in range(200)))
    monkeypatch.setattr("karada.app.questions.asking.play_for", None)
    legs = "'check dx --times 40 --fail-delay 1s' " * 20
    message = karada.refusal(f"route {legs} --sheet", tmp_path / "many.csv")
    members = int(re.search(r"The first (\d+) characters would fit", message)[1])
    assert MOST_EVENTS / 2 < members * 20 * (40 + 10) < MOST_EVENTS


def test_a_party_is_given_up_as_soon_as_its_first_members_show_that_it_cannot_fit():
    def surveyed(costs):
        budget = Budget()
        with suppress(TooMuchWork):
            budget.for_each([cost * LIMIT for cost in costs], budget.charge)
        return budget.fitting, round(budget.charged / LIMIT, 2)

    assert surveyed([1 / 128] * 500) == (10, 0.11)
    assert surveyed([1 / 256] * 100 + [1 / 1024] * 400) == (500, 0.78)  # the dearest come first
    budget, costs = Budget(), [LIMIT / 50] * 20 + list(range(480))
    assert budget.for_each(costs, lambda cost: budget.charge(cost) or cost) == costs
    assert budget.charged == sum(costs)
    assert surveyed([1 / 256] * 288) == (256, 1.12)


@pytest.mark.parametrize(("first", "later", "done"), [(LIMIT / 100, LIMIT / 100, 20), (LIMIT / 2, 1, 1000)])
def test_work_that_cannot_fit_is_given_up_early_but_not_for_a_costly_start(first, later, done):
    budget, seen = Budget(), []
    with suppress(TooMuchWork):
        for item in budget.foreseeing(range(1000)):
            budget.charge(later if item else first)
            seen.append(item)
    assert len(seen) == done


def test_a_party_goes_past_the_limit_only_if_its_first_members_show_that_all_will_fit():
    def surveyed(members):
        budget = Budget()
        with suppress(TooMuchWork):
            budget.for_each([LIMIT / 10] * members, budget.survey)
        return budget.charged / LIMIT, budget.fitting

    assert surveyed(25) == (2.5, 10)
    assert surveyed(40) == (1.1, 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "run 1000km --fp 10000 --odds",
        "swim 1km --ht 10000 --fp 10000 --odds",
        "swim --tread 7d --fp 300 --odds",
        "haul 500kg 1000km --by drag --st 16 --fp 10000 --rule overload=borne-only --odds",
        "run --chance 50% --fp 10000",
        "swim 1000km --swimming 3 --ht 10000 --fp 10000 --rule low_target=fail --seed 1",
    ],
)
def test_refused(karada, line):
    assert re.search("too long|entries", karada.refusal(line))


def zip_of(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.xml", content)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"name,st\n" + b"a,10\n" * 6_000_000, "20 MB"),
        (lambda: b"name,st\n" + b"a,10\n" * 501, "500 members"),
        (lambda: b"[" * 200_000 + b"]" * 200_000, "nested"),
        (lambda: b'{"a":' * 200_000 + b"1" + b"}" * 200_000, "nested"),
        (lambda: zip_of(b" " * 100_000_000), "20 MB"),
        (lambda: b"version = 1\nst = " + b"[" * 100_000, "TOML"),
        (lambda: b'<!DOCTYPE x [<!ENTITY a "aaaa">]><character>&a;</character>', "XML"),
    ],
)
def test_files_past_the_limits(karada, tmp_path, make, cause):
    (tmp_path / "sheet").write_bytes(make())
    assert cause in karada.refusal("sheet", tmp_path / "sheet")


def sampled_from(costs):
    """How many plays are left after stages that cost so much for each play."""
    size, spent = SampleSize(len(costs)), 0
    for cost in costs:
        spent += cost * size.count
        size.spend(cost * size.count)
        size.go_on()
    assert spent < 1.3 * LIMIT
    return size.count


def test_an_estimate_keeps_as_many_plays_as_its_budget_allows():
    assert sampled_from([4] * 100) == sampled_from([12] * 10 + [1] * 90) == 9604
    assert 800 < sampled_from([20] * 100) < 2400
    assert 80 < sampled_from([2] * 10_000) < 240


def test_an_estimate_that_could_keep_too_few_plays_is_refused():
    with pytest.raises(TooMuchWork):
        sampled_from([20] * 10 + [100] * 100_000)


def test_an_estimate_that_drops_plays_on_the_way_is_within_the_margin_that_it_gives(monkeypatch):
    scene, cast = "anyone: check dx\ncheck dx +4\n" * 3, [Character(name=name) for name in "AB"]
    exact = scene_odds(scene, cast).all_succeed
    monkeypatch.setattr("karada.scenes.solving.cast._WORK", 0)
    monkeypatch.setattr("karada.scenes.sample_size._WORK", 40_000)
    monkeypatch.setattr("karada.scenes.sample_size._BETWEEN_JUDGINGS", 2000)
    found = scene_odds(scene, cast).cast
    assert 100 < found.plays < 5000
    assert abs(found.all_succeed - exact) < found.margin
    assert all(sum(each.outcomes.values()) == 1 for each in found.characters)
