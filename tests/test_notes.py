"""Adventure notes: reading them, keeping them, their odds, and who may see them."""

import json
import re
from html import unescape

import pytest
from page_support import Browser
from server_support import client_for, shared

from karada.app.notes import odds
from karada.app.role import Role
from karada.language.adventures import prose_of, scenes_in
from karada.web.http import Upload
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase, say

NOTES = "# Mill\nThe miller did it.\n\n## Plank\n```karada\ncheck dx # a trap\n```\n## Door\n```karada\ncheck st +9\n```\n"


@pytest.fixture
def gm(karada, campaign, tmp_path):
    (tmp_path / "two.csv").write_text("name,ST,DX,IQ,HT\nAda,10,10,10,10\nBo,10,12,10,10\n")
    karada.text("party add", str(tmp_path / "two.csv"))
    odds._remembered.clear()
    return Browser(campaign)


def field(screen, name):
    return re.findall(f'name="{name}" value="([^"]*)"', screen.html)


@pytest.mark.parametrize(
    "notes",
    [
        "## Wall\n```karada\nclimb 3m\n```",
        "\ufeff## Wall\r\n```karada\r\nclimb 3m\r\n```\r\n",
        "## Wall\r```karada\rclimb 3m\r```",
        "## **Wall** ##\n~~~ Karada title\nclimb 3m\n~~~",
        "＃＃　Wall\n｀｀｀ｋａｒａｄａ\nclimb 3m\n｀｀｀",
        "##Wall\n　```KARADA\nclimb 3m\n　```",
        "## Wall\n1. First\n   - ```karada\n     climb 3m\n     ```",
        "Wall\n----\n> ```karada\n> climb 3m\n> ```",
        "## Wall\n\n    ```karada\n    climb 3m\n    ```",
        "## Wall\n```python\n# Not a heading\n```\n````\n```karada\nrun 1m\n```\n````\n```karada\nclimb 3m",
    ],
)
def test_a_scene_however_it_is_typed(notes):
    assert [(each.name, each.text.strip()) for each in scenes_in(notes)] == [("Wall", "climb 3m")]
    assert len(prose_of(notes)) == 2


def test_the_limit_on_scenes():
    block = "```karada\ncheck dx\n```\n"
    assert len(scenes_in(block * 200)) == 200
    with pytest.raises(KaradaError, match="201 scenes, and up to 200"):
        scenes_in(block * 201)


def test_notes_stay_text():
    (html,) = prose_of(
        "<script>x</script> [a](javascript:x) [b](JaVa&#x73;cript:x) <data:x> [c](/undo) \0 &#0;\n"
        "![<i>map](https://example.com/m.png) [![d](https://example.com/d.png)](https://example.com/)"
    )
    assert set(re.findall(r"<(\w+)", html)) == {"p", "br", "a"}
    assert re.findall('href="([^"]*)"', html) == ["https://example.com/"]


def test_the_odds_follow_the_party(gm, karada):
    assert "Plank 37.0% Hard Door 96.3% Trivial" in gm.post("/notes", notes=NOTES).text  # 108 and 160 in 216
    karada.text("party set Ada --dx 12")
    assert "Plank 54.9% Fair" in gm.get("/notes").text


def test_a_likely_scene_can_be_deadly(gm):
    assert (
        "Deadly"
        in gm.post("/notes", notes="```karada\ncheck dx +4\nelse hit 30\n```").text.split("What the")[0]
    )


@pytest.mark.parametrize(("modifier", "graded"), [(4, "98.4% Fair"), (6, ">99.9% Trivial")])
def test_a_real_chance_of_drowning_is_not_trivial(gm, karada, modifier, graded):
    karada.text("party remove Bo")
    notes = f"## River\n```karada\nswim 30m +{modifier}\n```"
    assert f"River {graded}" in gm.post("/notes", notes=notes).text


def test_a_mistake_has_its_line_in_the_notes_and_stops_no_other(gm):
    wrong = "## Wall\n```karada\nwithin 1min\nwithin 2min\n```\n```karda\ncheck dx\n```\n"
    for above in 0, 3:
        screen = gm.post("/notes", notes="\n" * above + wrong + NOTES)
        first, second = map(unescape, re.findall('<p class="error">(line.*)</p>', screen.html))
        assert re.findall(r"line (\d+)", first.lower()) == [str(4 + above), str(3 + above)]
        assert second.startswith(f"line {6 + above}") and "Write karada" in second
        assert "Plank 37.0%" in screen.text


def test_long_notes_wait_for_a_tap_and_are_remembered(gm, monkeypatch):
    monkeypatch.setattr(odds, "WORK_A_SCREEN", 0)
    screen = gm.post("/notes", notes=NOTES)
    assert "Plank Not yet Door Not yet" in screen.text
    gm.get(re.search(r'href="(/notes\?solve=\w+)"', screen.html)[1])
    assert "Plank 37.0% Hard Door Not yet" in gm.get("/notes").text


def test_a_slow_scene_waits_for_its_own_tap(gm, monkeypatch):
    monkeypatch.setattr(odds, "WORK_A_SCENE", 0)
    screen = gm.post("/notes", notes=NOTES)
    assert screen.text.count("takes a while") == 2
    assert "Plank 37.0% Hard Door Not yet" in gm.get("/notes?solve=" + field(screen, "scene")[0]).text


def test_a_scene_starts_under_its_name_and_not_twice_unawares(gm, karada):
    plank = field(gm.post("/notes", notes=NOTES), "scene")[0]
    assert "Plank" in gm.post("/notes/start", scene=plank).text
    refused = gm.post("/notes/start", scene=plank)
    assert refused.status == 400 and "Ada, Bo are still in “Plank”" in refused.text
    (despite,) = field(refused, "despite")
    assert [gm.post("/notes/start", scene=plank, despite=despite).status for _ in "12"] == [200, 400]
    karada.text("resume 1 --seed 1")
    assert "Plank" in karada.text("log")
    gm.post("/notes", notes=NOTES.replace("check dx", "check iq"))
    assert "just been changed" in gm.post("/notes/start", scene=plank).text


def test_two_phones_saving_and_undo(gm, karada):
    over = field(gm.get("/notes"), "over")[0]
    gm.post("/notes", notes=NOTES, over=over)
    late = gm.post("/notes", notes="My own words", over=over)
    assert late.status == 400 and "My own words</textarea>" in late.html
    assert gm.get("/notes/file").html == NOTES
    karada.text("undo")
    assert gm.get("/notes/file").html == ""


def test_a_file_goes_in_and_out(gm):
    text = "# 水車小屋\n粉ひきの姿を見た者はいない。\n"
    gm.post("/notes/file", uploads=(Upload("file", "a.md", text.replace("\n", "\r\n").encode("cp932")),))
    assert gm.post("/notes/file", uploads=(Upload("file", "empty.md", b""),)).status == 400
    assert gm.get("/notes/file").html == text


def test_a_player_never_sees_them(gm, campaign):
    plank = field(gm.post("/notes", notes=NOTES), "scene")[0]
    playing = gm.post("/notes/start", scene=plank).address
    player, api = Browser(campaign, role=Role(is_gm=False, member=1)), client_for(shared(campaign), "players")
    refused = [player.get(path) for path in ("/notes", "/notes?edit=on", "/notes/file", "/campaign")]
    refused += [player.post("/notes", notes="x"), player.post("/notes/start", scene=plank)]
    assert {each.status for each in refused} | {api.post("/api/v1/adventure", json={}).status_code} == {403}
    seen = [each.html for each in (*refused, *map(player.get, ("/", "/log", playing)))]
    seen += [api.get(f"/api/v1/{path}").text for path in ("log", "log.md", "rules", "pauses", "revision")]
    assert not re.search("miller|a.trap|Door|Notes saved", "".join(seen))


def test_the_command_and_the_api_give_each_scenes_odds(gm, karada, campaign, tmp_path):
    (notes := tmp_path / "notes.md").write_text(NOTES)
    (scene := tmp_path / "scene.txt").write_text("check dx")
    report = json.loads(karada.text("adventure --exact --json", str(notes)))
    assert report["scenes"][0] == {
        "name": "Plank",
        **json.loads(karada.text("play --odds --exact --json", str(scene))),
    }
    assert report["scenes"][0]["all_succeed"] == "10/27"
    gm.post("/notes", notes=NOTES)
    api = client_for(shared(campaign), "master")
    assert api.post("/api/v1/adventure", json={"exact": True}).json() == report
    wrong, *others = api.post("/api/v1/adventure", json={"notes": "```karada\nclimb\n```\n" + NOTES}).json()[
        "scenes"
    ]
    assert (wrong["name"], wrong["error"][:6], len(others)) == ("Scene 1", "line 2", 2)


def test_every_scene_says_where_it_goes_wrong_and_why_adds_the_working(gm, karada, tmp_path):
    (notes := tmp_path / "notes.md").write_text(NOTES * 4)
    short, whole = (karada.text(line, str(notes)) for line in ("adventure", "adventure --why"))
    assert short.count("Check DX") == whole.count("Check DX") == 4
    assert "Where it goes wrong" in whole and "Where it goes wrong" not in short


def test_long_notes_are_saved_through_the_server(gm, campaign):
    text = "\n" + "粉ひきの姿を見た者はいない。" * 3000 + "\n"  # too large for a usual form
    sent = {"notes": (None, text.replace("\n", "\r\n") * 3)}
    assert client_for(shared(campaign), "master").post("/notes", files=sent).status_code == 200
    assert gm.get("/notes/file").html == text * 3


def test_a_scene_opens_in_the_editor(gm):
    address = re.search(r'href="([^"]*)">Try changes', gm.post("/notes", notes=NOTES).html)[1]
    editor = gm.get(unescape(address))
    assert "37.0%" in editor.text and "a trap" in editor.html and 'value="Plank"' in editor.html


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_example_on_the_empty_screen_runs(gm, campaign, lang):
    reader = Browser(campaign, lang=lang)
    example = unescape(re.search("<pre>(.*?)</pre>", reader.get("/notes").html, re.S)[1])
    assert reader.post("/notes", notes=example).html.count('class="chance') == 1


def test_a_grade_says_the_risk_to_life_beside_it(gm, karada, tmp_path):
    notes = "## Blade\n```karada\ncheck dx +4\nelse hit 30\n```\n## Lock\n```karada\ncheck dx\n```"
    risk = "9.3% that Ada loses every hit point"  # 15 or more: 20 in 216
    assert re.search(rf"Deadly {risk} Lock \S+ Hard What", gm.post("/notes", notes=notes).text)
    (tmp_path / "notes.md").write_text(notes)
    assert f"Deadly  {risk}" in karada.text("adventure", str(tmp_path / "notes.md"))


def test_a_mistake_is_worded_for_where_it_is_read(gm):
    shown = gm.post("/notes", notes="```karada\ncheck basketry\n```").text
    assert "Other skills" in shown
    assert "--skill" not in shown
    assert "--skill" in say(Phrase("skill.unknown", word="basketry", hint=""), "en")


@pytest.mark.parametrize("address", ["/scene", "/?feat=play", "/?feat=route"])
def test_the_editor_is_under_its_own_tab(gm, address):
    assert re.findall(r"aria-current=page>(\w+)", gm.get(address).html) == ["Scene"]


@pytest.mark.parametrize(
    "chase",
    [
        "quarry: Ada\npursuer: Bo  # the watch\nlead: 20m\nrun 300m",
        "走る 300m\n逃げる側：Ada\n追う側：Bo\n最初の差: 20m",
    ],
)
def test_a_chase_has_its_odds_and_can_be_started(gm, karada, tmp_path, chase):
    (path := tmp_path / "notes.md").write_text(f"# Alley\n```karada\n{chase}\n```", encoding="utf-8")
    (noted,) = karada.json("adventure", path)["scenes"]
    assert (
        noted["outcomes"] == karada.json("chase 300m --quarry Ada --pursuer Bo --lead 20m --odds")["outcomes"]
    )
    gm.post("/notes", notes=path.read_text("utf-8"))
    screen = gm.get("/notes")
    assert "To escape" in screen.text and "all succeed" not in screen.text
    assert "Ada flees Bo" in gm.post("/notes/start", scene=field(screen, "scene")[0]).text


def test_preparation_is_folded_in_the_log_and_the_report(gm, karada):
    gm.post("/notes", notes=NOTES)
    karada.text("scene save river swim 9m")
    karada.text("check dx --who Ada --dice 9")
    headings = re.findall(r"^## (\d)\..*(Preparation|Ada)", karada.text("log --markdown"), re.M)
    assert headings == [("1", "Preparation"), ("4", "Ada")]
    assert "Scene saved: river" in karada.text("log --markdown")
    for shown in karada.text("log"), gm.get("/log").html:
        assert "Preparation (3 entries)" in shown and "Scene saved: river" in shown
    assert [each["kind"] for each in karada.json("log")["entries"]][:3] == ["add", "notes", "scene"]
    karada.text("undo")
    assert "river" in karada.text("undo")
