"""The question screen, filled in and sent as a browser would."""

import json
import re
from fractions import Fraction
from html import unescape
from itertools import combinations
from urllib.parse import parse_qsl

import pytest
from page_support import Browser
from question_support import Page, visit

from karada.app.role import Role
from karada.books.shelf import BOOKS
from karada.feats import Leg, Route
from karada.inputs.declare import inputs_of
from karada.language.legs import read_route
from karada.language.writing import as_listed
from karada.scenes import subjects
from karada.web.forms.form import GROUPS
from karada.words.errors import KaradaError

AKIRA, BERTA, SOLDIER, DONNA = "1234"
SWIM = "/?feat=swim&distance=200m"


@pytest.fixture
def get(campaign):
    return lambda address, **visitor: visit(address, **{"campaign": campaign} | visitor)


@pytest.fixture
def post(campaign):
    return lambda path, form, **more: Page({"campaign": campaign} | more, path, form=parse_qsl(form))


@pytest.fixture
def odds(karada):
    return lambda command, *more: karada.text(command, *more, "--odds").splitlines()[0]


@pytest.fixture
def npc(karada, party):
    karada.text("party add --npc", "Ogre ST23 DX9 HT14")
    return "5"


def player(member):
    return Role(is_gm=False, member=int(member))


def test_every_subject_is_in_one_group():
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(
        {*subjects.SUBJECTS} - {subjects.ROUTE}
    )


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", [*subjects.FEATS, subjects.CHASE])
def test_an_example_is_the_same_from_its_form_its_address_and_its_link(get, npc, name, lang):
    page = get(f"/?feat={name}", lang=lang)
    assert (page.status, len(set(page.fields.ids))) == (200, len(page.fields.ids))
    assert f'data-remember-as="question feat-{name}"' in page.html
    for again in page.type(), page.reloaded():
        assert (again.headline, again.address) == (page.headline, page.address)
    assert get(page.shared, lang=lang).headline == page.headline
    assert not re.search("karada |--", unescape(re.search('data-copy="([^"]*)"', page.html)[1]))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_odds_are_the_command_lines(get, odds, lang):
    page = get(f"{SWIM}&swimming=12&token=secret&lang=ja", lang=lang)
    assert page.headline == odds("swim 200m --swimming 12 --lang", lang)
    assert not re.search("token|lang", page.address + page.shared)


def test_the_character_goes_along_to_another_feat(get, party):
    assert get("/?feat=swim&distance=9m&st=12&switch=run").reply.headers["location"] == "/?feat=run&st=12"
    assert get(f"{SWIM}&member={DONNA}").type(switch="climb").values["member"] == DONNA
    chase = get(f"{SWIM}&member={DONNA}&member={BERTA}").type(switch="chase")
    assert {chase.values["runner1"], chase.values["runner2"]} == {DONNA, BERTA}


@pytest.mark.parametrize(("feat", "field"), [("fall", "height"), ("throw", "weight"), ("rescue", "victim")])
def test_an_emptied_field_is_a_message(get, feat, field):
    emptied = get(f"/?feat={feat}").type(**{field: ""})
    for page in emptied, emptied.reloaded(), emptied.press("/roll", how="auto"):
        assert (page.status, page.fields.wrong, page.values[field]) == (400, {field}, "")


def test_every_wrong_field_is_marked(get):
    page = get("/?feat=climb&height=5kg&surface=ice&down=maybe&st=x&modifier=y")
    assert page.fields.wrong == {"height", "surface", "down", "anyone-st", "modifier"}
    assert page.type().fields.wrong == page.reloaded().fields.wrong == page.fields.wrong
    assert get("/?feat=run&distance=1km&fatigue=40").fields.wrong == {"anyone-fatigue"}


@pytest.mark.parametrize(
    ("query", "command"),
    [
        ("feat=登る&height=５ｍ&surface=絶壁", "climb 5m --surface cliff"),
        ("feat=CLIMB&height=5m&surface=Cliff&encumbrance=1", "climb 5m --surface cliff --encumbrance 1"),
        ("feat=run&distance=900m&fly=false", "run 900m"),
        ("feat=run&distance=900m&fly=True&exact=on", "run 900m --fly --exact"),
        ("feat=check&what=敏捷力&against=12", "check dx --against 12"),
        ("feat=jump&kind=high&chance=50%25", "jump high --chance 50%"),
        ("feat=swim&distance=50m&vary=load", "swim 50m --vary load"),
    ],
)
def test_other_spellings_are_honoured_and_stay(get, odds, query, command):
    page = get(f"/?{query}")
    assert page.headline == page.type().headline == page.reloaded().headline == odds(command)


def test_what_has_no_field_is_reported(get):
    page = get(f"{SWIM}&swiming=14&distance=300m").type()
    assert "distance=200m, swiming=14" in page.text
    unknown = get("/?feat=swimm&st=12")
    assert (unknown.status, "swimm" in unknown.text, "/?feat=run&amp;st=12" in unknown.html) == (
        400,
        True,
        True,
    )


def test_numbers_for_nobody_do_not_override_a_member(get, party, odds):
    typed = get(f"{SWIM}&swimming=18")
    picked = typed.type(member=DONNA)
    assert picked.headline == picked.type().headline == odds("swim 200m --who ドナ")
    assert picked.reloaded().type(member=[]).headline == typed.headline
    assert picked.type(swimming=15).headline == odds("swim 200m --who ドナ --swimming 15")


def test_a_member_is_kept_through_a_rename_and_missed_when_gone(get, karada, party):
    page = get(f"{SWIM}&who=ドナ")
    karada.text("party set ドナ --name Donna")
    assert "Donna" in page.type().headline
    karada.text("party remove Donna")
    assert page.type().status == page.type().type().status == page.press("/roll", how="auto").status == 400


def test_everyone_is_neither_an_npc_nor_the_victim(get, npc):
    page = get("/?feat=rescue&victim=ドナ&who=all&odds=True")
    assert [value for name, value in page.fields.sent if name == "member"] == [AKIRA, BERTA, SOLDIER]
    assert (page.status, page.values["victim-pick"]) == (200, DONNA)


def test_a_player_rolls_only_for_their_own(get, karada, npc):
    own = get("/?feat=fall", role=player(DONNA))
    assert (own.values["member"], 'id="roll"' in own.html) == (DONNA, True)
    assert not re.search('Ogre|name="secret"|/scenes', own.html)
    assert "member" not in own.type(member=[]).reloaded().values
    other, before = own.type(member=AKIRA), karada.party()
    assert 'id="roll"' not in other.html + get(f"{SWIM}&who=ドナ", role=player(0)).html
    refused = [other.press("/roll"), own.press("/roll", secret="on"), own.press("/scenes", scene="x")]
    assert ([page.status for page in refused], karada.party()) == ([403] * 3, before)
    assert own.type(member=npc).status == 400
    own.press("/roll", how="auto", height="20m")
    assert karada.party()["ドナ"]["damage"] > 0


def test_an_opponent_is_picked_or_typed(get, npc, odds):
    page = get(f"/?feat=check&what=st&member={DONNA}")
    assert page.type(against__pick=npc).headline == odds("check st --who ドナ --against Ogre")
    assert page.type(what__pick="", what=13, against=9).headline == odds("check 13 --who ドナ --against 9")


SAMPLES = {
    "flag": [True],
    "length": ["2.5m", "7ft", "3km"],
    "weight": ["2.5kg", "9lb"],
    "time": ["90s", "2h", "0s"],
    "speed": ["1m/3s", "2ft/s"],
    "whole": [0, 3],
    "dice": ["2d-1", "1d", "3", "2dx3"],
    "basis": [12],
    "person": ['sir "run" 2 #1'],
    "helpers": ["edda", ["old tom:dx", "edda:12"]],
    "someone": [11, 'sir "run" 2 #1'],
}


def every_way_to_give(activity):
    """Each value of each input, alone and beside each other input."""
    values = [
        (name, value)
        for name, field in inputs_of(activity).items()
        for value in (*field.choices, *SAMPLES.get(field.kind.name, ()))
    ]
    assert {name for name, _ in values} == inputs_of(activity).keys()
    for given in (*zip(values), *combinations(values, 2)):
        for start in getattr(activity, "example", {}), {}:
            try:
                yield activity(**start | dict(given))
                break
            except KaradaError:
                continue


@pytest.mark.parametrize("name", subjects.LEGS)
def test_a_leg_reads_back_the_same(name):
    for n, activity in enumerate(every_way_to_give(subjects.LEGS[name])):
        leg = Leg(activity, (None, 0, -2)[n % 3])
        route, legs = Route([leg]), subjects.all_inputs("route")["legs"]
        assert read_route(as_listed(legs, route)) == route
        assert legs.read(json.loads(json.dumps(legs.kind.store(route)))) == route


CHASE = "/?feat=chase&distance=500m&lead=20m&quarry=アキラ&pursuer=Ogre"


def test_a_chase_starts_with_the_players_after_an_npc_and_can_be_turned_round(get, npc, odds):
    page = get("/?feat=chase")
    assert page.headline == odds("chase 500m --lead 20m --quarry Ogre --pursuer all")
    assert page.type(add="swap").headline == odds("chase 500m --lead 20m --quarry all --pursuer Ogre")
    picked = get(f"/?feat=chase&member={DONNA}")
    assert picked.headline == odds("chase 500m --lead 20m --quarry Ogre --pursuer ドナ")


def test_several_can_flee(get, npc, odds):
    page = get(CHASE).type(runner1=DONNA, distance="200m", add="quarry").type(runner2=AKIRA)
    both = odds("chase 200m --lead 20m --quarry ドナ --quarry アキラ --pursuer Ogre")
    assert page.headline == get(page.shared).headline == both
    assert get("/?feat=chase&distance=200m&lead=20m&quarry=ドナ&quarry=アキラ&pursuer=Ogre").headline == both
    assert page.type(remove="runner1").headline == odds(
        "chase 200m --lead 20m --quarry アキラ --pursuer Ogre"
    )


def test_a_chase_has_members_and_typed_pursuers(get, npc, odds):
    page = get(CHASE).type(runner1=DONNA, add="pursuer")
    page = page.type(
        runner3__name="Guard", runner3__dx=13, runner3__traits="fit, super-jump:2", runner3__load="9lb"
    )
    runners = ["--quarry", "ドナ", "--pursuer", "Ogre", "--pursuer", "Guard DX13 fit super jump 2 load 9lb"]
    assert page.headline == get(page.shared).headline == odds("chase 500m --lead 20m", *runners)
    with_legs = page.type(add="swim")
    assert (with_legs.status, with_legs.values["leg1-distance"]) == (200, "500m")
    assert "A, B" in page.type(runner3__name="A, B").text
    assert "runner3" not in page.type(remove="runner2").values


def test_how_far_rolls_the_size_that_was_found(get):
    page = get("/?feat=jump").type(question="chance")
    size = re.search(r"up to ([\d.]+) m", page.headline)[1]
    assert Fraction(size) != Fraction("4.5")
    assert f"Roll for {size} m" in page.text
    rolled = page.press("/roll", how="auto")
    assert (rolled.status, f"{size} m" in rolled.text, "4.5 m" in rolled.text) == (200, True, False)
    assert page.type(question="odds").values["distance"] == "4.5m"
    none = get("/?feat=swim&question=chance&chance=100%25")
    assert ('id="roll"' in none.html, "nothing to roll" in none.text) == (False, True)
    assert none.press("/roll", how="auto").status == 400


def test_a_seeded_roll_is_the_command_lines(post, karada):
    rolled = post("/roll", "feat=swim&distance=400m&swimming=9&seed=11", campaign=None)
    assert karada.text("swim 400m --swimming 9 --seed 11").splitlines()[0] in unescape(rolled.html)


def test_a_secret_roll_is_kept_from_the_players(get, party):
    get("/?feat=fall&height=17m&who=ドナ").press("/roll", how="auto", secret="on")
    assert ["17 m" in get("/log", **who).text for who in ({}, {"role": player(DONNA)})] == [True, False]


def test_a_scene_is_saved_opened_played_and_removed(get, post, karada, npc):
    form = get("/?feat=route&legs=fall 20m%0Acheck st vs Ogre")
    nameless = form.press("/scenes", action="save")
    assert (nameless.fields.wrong, nameless.values["script"][:8]) == ({"scene"}, "fall 20m")
    key = form.press("/scenes", action="save", scene="Pit").values["saved"]
    karada.text("party set Ogre --name Troll")
    opened = get(f"/?saved={key}")
    assert (opened.status, opened.values["scene"], opened.values["script"][-5:]) == (200, "Pit", "Troll")
    opened.press("/scenes", action="save", script=opened.values["script"].replace("20m", "30m"))
    assert get(f"/?saved={key}").values["script"].startswith("fall 30m")
    for refused in (
        get(f"/?saved={key}", role=player(DONNA)),
        post("/roll", f"saved={key}", role=player(DONNA)),
    ):
        assert (refused.status, "Pit" in refused.text) == (403, False)
    post("/roll", f"saved={key}&how=auto")
    assert [name for name, who in karada.party().items() if not who["damage"]] == ["Troll"]
    post("/scenes", f"action=remove&saved={key}")
    assert get(f"/?saved={key}").status == 400


def test_a_scene_from_the_command_line_keeps_its_odds(get, karada, party, odds):
    karada.text("scene save river swim 90m --who ドナ --trait fit --fell-in --rule drowning=per-roll")
    assert get("/?saved=1").type().headline == odds("scene play river")


def test_an_address_carries_the_rules(get, karada, tmp_path):
    standard = get(f"{SWIM}&swimming=9")
    karada.text("rules --rule drowning=per-roll --save")
    page = standard.type()
    assert standard.reloaded().headline == page.headline != standard.headline
    assert "other rules" not in page.text
    for elsewhere in None, tmp_path / "another.db":
        for address in page.address, page.shared:
            there = get(address, campaign=elsewhere).type().reloaded()
            assert (there.headline, "other rules" in there.text) == (page.headline, True)
    pinned = get(standard.shared).reloaded()
    assert pinned.headline == standard.headline
    back = unescape(re.search('href="([^"]*)">Use the table', pinned.html)[1])
    assert get(back).headline == page.headline
    assert get(f"{SWIM}&rules=drowning=never").type().status == get(f"{SWIM}&book=none").status == 400


def test_a_player_records_nothing_under_other_rules(get, karada, party):
    page, before = get(f"{SWIM}&rules=drowning=per-roll", role=player(DONNA)), karada.party()
    assert ('id="roll"' in page.html, page.press("/roll").status, karada.party()) == (False, 403, before)


def test_a_link_has_one_player_characters_numbers(get, karada, npc, tmp_path):
    karada.text("tire 2 ドナ")
    page = get(f"{SWIM}&member={DONNA}&load=20kg")
    there = get(page.shared, campaign=None).type()
    assert (page.headline.endswith(there.headline), "ドナ is not in this party" in there.text) == (True, True)
    karada.text("tire 3 ドナ")
    assert get(page.shared).headline == page.type().headline != page.headline
    assert "23" not in get(f"{SWIM}&member={npc}").shared


def test_an_id_is_not_taken_for_another_tables(get, karada, party, campaign, tmp_path):
    (other := tmp_path / "another.db").write_bytes(campaign.read_bytes())
    assert get(get(f"{SWIM}&member={DONNA}").address, campaign=other).type().status == 400


def test_only_the_books_inputs_are_offered(get, monkeypatch):
    monkeypatch.setitem(BOOKS, "page", BOOKS["page"].but("page", skills=frozenset({"swimming"})))
    page = get(f"{SWIM}&running=12")
    assert ("anyone-running" in page.values, "running=12" in page.text) == (False, True)


@pytest.mark.parametrize(
    ("query", "command"),
    [(f"member={DONNA}", "--who ドナ"), ("who=ドナ", "--who ドナ"), ("st=14&metal_armor=on", "--st 14")],
)
def test_the_card(get, karada, party, query, command):
    page = get(f"/card?{query}")
    assert " ".join(karada.text(f"limits {command}").splitlines()[0].split()) in page.text
    assert "data-print" in page.html


@pytest.mark.parametrize("query", ["feat=chase&legs=run+9yd&add=climb"])
def test_new_legs_are_in_the_units_of_the_book(query):
    html = Browser(None).get(f"/?{query}&book=gurps4").html
    assert 'value="30ft"' in html
    assert not re.search(r'value="\d+m"', html)


def test_helpers_are_ticked_and_keep_what_they_roll(get, party):
    alone = get(f"/?feat=climb&height=5m&surface=tree&member={DONNA}")
    helper = re.search(r'name="helped_by-pick" value="(\d+)"', alone.html)[1]
    helped = alone.type(helped_by__pick=helper).type(helped_by__with=f"{helper}:dx")
    assert helped.status == 200 and helped.headline != alone.headline
    for again in (helped.reloaded(), get(helped.shared)):
        assert (again.values["helped_by-with"], again.headline) == (f"{helper}:dx", helped.headline)
    assert helped.type(helped_by__pick=[]).headline == alone.headline


def test_several_lift_together_until_that_is_unticked(get, party):
    team = get("/?feat=lift").type(member=["1", "2", "3"])
    assert "together" in team.values and "100%" in team.headline
    assert "together" not in team.type(together=[]).reloaded().values


def test_a_rescue_opens_on_a_chance(get):
    assert "Success" in get("/?feat=rescue").headline


def test_a_feat_comes_back_as_it_was_left(get, party):
    left = get("/?feat=climb&height=17m&modifier=2").address
    back = get(f"{SWIM}&member={DONNA}").type(switch="climb", earlier=left).values
    assert (back["height"], back["modifier"], back["member"]) == ("17m", "2", DONNA)


def test_the_way_back_from_a_roll_still_asks_how_far(get):
    rolled = get("/?feat=swim&distance=30m&swimming=14&chance=60%25").press("/roll")
    back = get(unescape(re.search(r'href="([^"]*)">Back to the odds', rolled.html)[1])).values
    assert (back["question"], back["chance"], back["distance"]) == ("chance", "60%", "30m")


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_name_with_no_party_is_not_answered_with_a_command(get, lang):
    page = get("/?feat=rescue&victim=Zed", lang=lang)
    assert page.status == 400 and "Zed" in page.headline and not re.search("karada |--", page.headline)


def test_a_player_is_offered_undo_only_while_it_would_be_accepted(get, party, karada):
    def is_offered():
        return 'action="/undo"' in get("/rules", role=player(DONNA)).html

    get(f"/?feat=run&distance=2km&member={DONNA}&seed=1", role=player(DONNA)).press("/roll")
    karada.text("hurt 1 --who", get(f"{SWIM}&member={AKIRA}").headline.split()[0])
    assert is_offered()
    karada.text("hurt 1 --who all")
    assert not is_offered()
