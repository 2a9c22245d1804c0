"""The API, the BCDice routes and the guard, in this process."""

import base64
import json
import re
import shutil
import socket
import subprocess

import msgspec
import pytest
from server_support import StandInPage, client_for
from support import DATA, need

from karada import Character, Swim, roll
from karada.server import replies
from karada.server.access import Access
from karada.web import static_files
from karada.web.routes import ROUTES

ROLL = "/v2/game_system/Karada/roll"
REPLIES = vars(replies) | {
    "Party": replies.Roster,
    "Scenes": replies.Scenes,
}


@pytest.fixture
def client(campaign):
    return client_for(Access(campaign))


def test_one_seed_gives_one_result_everywhere(client, karada):
    command = "swim 400m --swimming 9 --seed 11"
    body = {"distance": "400m", "swimming": 9, "seed": 11}
    assert client.post("/api/v1/feats/swim", json=body).json() == karada.json(command)
    assert roll(Swim("400m"), Character(swimming=9), seed=11).rolls == karada.json(command)["rolls"]


@pytest.mark.parametrize(
    ("path", "body", "command", "shape"),
    [
        ("feats/throw", {"weight": 4, "odds": True, "exact": True}, "throw 4 --odds --exact", "Answer"),
        ("feats/jump", {"kind": "高跳び", "distance": "9m", "seed": 1}, "jump high 9m --seed 1", "Answer"),
        ("feats/swim", {"distance": 99, "who": "all", "odds": True}, "swim 99 --who all --odds", "Answer"),
        ("feats/swim", {"distance": 99, "dice": [17, None]}, "swim 99 --dice 17,stop", "Answer"),
        ("feats/run", {"who": ["all"], "chance": "50%"}, "run --who all --chance 50%", "Answer"),
        (
            "feats/run",
            {"distance": 999, "vary": "load", "rules": {"run_500m": "replaces"}},
            "run 999 --vary load --rule run_500m=replaces",
            "Answer",
        ),
        (
            "feats/lift",
            {"weight": 600, "who": "all", "together": True, "seed": 2},
            "lift 600 --who all --together --seed 2",
            "Answer",
        ),
        (
            "route",
            {"legs": ["run 200m", "rest 1h"], "odds": True},
            "route 'run 200m' 'rest 1h' --odds",
            "Answer",
        ),
        (
            "route",
            {"legs": ["lift 130kg", "throw 1kg"], "who": "all", "seed": 3},
            "route 'lift 130kg' 'throw 1kg' --who all --seed 3",
            "Answer",
        ),
        (
            "chase",
            {"distance": 300, "lead": 5, "quarry": "ドナ", "pursuer": "アキラ", "seed": 1},
            "chase 300 --lead 5 --quarry ドナ --pursuer アキラ --seed 1",
            "Answer",
        ),
        (
            "chase",
            {"distance": 300, "lead": 5, "quarry": "ドナ", "pursuer": "アキラ", "odds": True},
            "chase 300 --lead 5 --quarry ドナ --pursuer アキラ --odds",
            "Answer",
        ),
        ("feats/run", {"distance": 200, "book": "page", "seed": 1}, "run 200 --book page --seed 1", "Answer"),
        ("rules", {"book": "page"}, "rules --book page --save", "Rules"),
        (
            "chase",
            {"distance": 300, "lead": 5, "quarry": ["ドナ", "ベルタ"], "pursuer": "アキラ", "seed": 1},
            "chase 300 --lead 5 --quarry ドナ --quarry ベルタ --pursuer アキラ --seed 1",
            "Answer",
        ),
        (
            "chase",
            {
                "legs": ["run 90m", "check dx"],
                "lead": 5,
                "quarry": "ド",
                "pursuer": ["ア", "Dog ST9"],
                "seed": 1,
            },
            "chase --leg 'run 90m' --leg 'check dx' --lead 5 --quarry ド --pursuer ア --pursuer 'Dog ST9' --seed 1",
            "Answer",
        ),
        (
            "feats/check",
            {"what": 12, "against": 11, "fail_damage": "1d-2", "odds": True},
            "check 12 --against 11 --fail-damage 1d-2 --odds",
            "Answer",
        ),
        (
            "feats/check",
            {"what": "ht", "against": "ドナ", "traits": ["fit"], "odds": True},
            "check ht --against ドナ --trait fit --odds",
            "Answer",
        ),
        ("feats/rescue", {"victim": 9, "seed": 1}, "rescue --victim 9 --seed 1", "Answer"),
        (
            "feats/rescue",
            {"victim": "ドナ", "who": "ア", "seed": 1},
            "rescue --victim ドナ --who ア --seed 1",
            "Answer",
        ),
        (
            "feats/march",
            {"distance": "90km", "traits": {"enhanced-move": 2}, "seed": 1},
            "march 90km --trait enhanced-move:2 --seed 1",
            "Answer",
        ),
        ("limits", {"traits": "fat", "trait": ["lame"]}, "limits --trait fat --trait lame", "Limits"),
        (
            "party/set",
            {"who": "ドナ", "npc": True, "trait": "fit"},
            "party set ドナ --npc --trait fit",
            "Party",
        ),
        (
            "scenes/save",
            {"scene": "川", "feat": "swim", "distance": "9m", "fell_in": True, "who": "all"},
            "scene save 川 swim 9m --fell-in --who all",
            "Scenes",
        ),
        ("limits", {"who": "ドナ"}, "limits --who ドナ", "Limits"),
        ("say", {"line": "3d6<=9", "seed": 1}, "say 3d6<=9 --seed 1", "Said"),
        ("hurt", {"points": 2, "who": "all"}, "hurt 2 --who all", "Party"),
        ("rest", {"time": "1h"}, "rest 1h", "Party"),
        (
            "party/set",
            {"who": "ドナ", "load": "1kg", "clear": ["swimming"]},
            "party set ドナ --load 1kg --clear swimming",
            "Party",
        ),
        ("party/remove", {"who": ["ドナ"]}, "party remove ドナ", "Party"),
        ("rules", {"rules": {"overload": "fatigue"}}, "rules --rule overload=fatigue --save", "Rules"),
    ],
)
def test_the_api_gives_the_command_lines_json(client, karada, party, campaign, path, body, command, shape):
    copy = shutil.copy(campaign, campaign.with_name("copy"))
    response = client.post(f"/api/v1/{path}", json=body)
    assert response.json() == karada.json(command, *([] if path == "say" else ["--campaign", copy]))
    assert msgspec.json.decode(response.content, type=REPLIES[shape])


def test_a_scene_a_drowning_and_a_revival(client, party):
    def post(path, **body):
        return client.post(f"/api/v1/{path}", json=body).json()

    def status(reply):
        return {who["name"]: who["status"] for who in reply["characters"]}["ドナ"]

    post("scenes/save", scene="river", feat="swim", distance=50, who="ドナ", rules={"drowning": "per-roll"})
    assert client.get("/api/v1/scenes").json()["scenes"][0]["rules"] == {"drowning": "per-roll"}
    assert post("scenes/play", scene="riv", lead=5)["field"] == "lead"
    assert post("scenes/play", scene="riv", fatigue=8, dice=[17])["characters"][0]["outcome"] == "drowned"
    assert [status(post("revive", who="ドナ")), status(post("undo")), status(post("redo"))] == [
        None,
        "drowned",
        None,
    ]
    assert post("scenes/remove", scene="river") == {"scenes": []}
    assert post("party/add", sheets=[{"text": "Name: Guard\nST 12"}], npc=True)["characters"][-1]["npc"]


def test_a_chat_line_may_name_a_member(client, karada, party):
    client.post("/api/v1/say", json={"line": "走る 200m アキラ", "dice": [17, 17]})
    assert karada.party()["アキラ"]["fatigue"] == 2


@pytest.mark.parametrize(
    "paused", ["run 400m --who アキラ", "chase 400m --lead 50m --quarry アキラ --pursuer ドナ"]
)
@pytest.mark.parametrize(
    ("body", "flags"),
    [
        ({"seed": 1}, "--seed 1"),
        ({"odds": True, "load": "30kg"}, "--odds --load 30kg"),
        ({"load": 0, "keep_load": True, "seed": 2}, "--load 0 --keep-load --seed 2"),
        ({"abandon": True}, "--abandon"),
    ],
)
def test_a_pause_is_listed_and_taken_up(client, karada, party, paused, body, flags):
    karada.text(paused, "--dice", "15,stop")
    listed = client.get("/api/v1/pauses")
    assert listed.json() == karada.json("resume")
    (pause,) = msgspec.json.decode(listed.content, type=replies.Pauses).pauses
    response = client.post("/api/v1/resume", json={"pause": pause.pause, **body})
    assert msgspec.json.decode(response.content, type=replies.Answer)
    if "odds" not in body:
        karada.text("undo")
    assert response.json() == karada.json(f"resume {pause.pause} {flags}")


def test_sheets_in_and_out(client):
    excel = {
        "name": "party.csv",
        "base64": base64.b64encode((DATA / "typed/party_excel.csv").read_bytes()).decode(),
    }
    assert len(client.post("/api/v1/party/add", json={"sheets": [excel]}).json()["characters"]) == 4
    piece = client.post("/api/v1/export", json={"to": "udonarium", "who": "ドナ"}).json()
    assert (
        client.post("/api/v1/sheet", json={"sheets": [{"base64": piece["base64"]}]}).json()["characters"][0][
            "st"
        ]
        == 9
    )
    assert client.get("/api/v1/log").json()["entries"][0]["kind"] == "add"
    assert client.get("/api/v1/log.md").text.startswith("# Play report")
    assert client.post("/api/v1/undo").json()["characters"] == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"distance": "5kg"}, "distance"),
        ({}, "distance"),
        ({"distance": 5, "st": [1]}, "st"),
        ({"distance": 5, "swiming": 1}, "swiming"),
        ({"distance": 5, "who": "Zed"}, "who"),
        ({"distance": 5, "rules": {"drowning": "no"}}, "drowning"),
        ({"distance": 5, "sheets": [{"text": "ST:x"}]}, "sheets"),
        ({"distance": 5, "book": "nonesuch"}, "book"),
        ({"distance": 5, "dice": []}, "dice"),
    ],
)
def test_bad_input_names_its_field(client, body, field):
    response = client.post("/api/v1/feats/swim?lang=ja", json=body)
    assert (response.status_code, response.json()["field"]) == (400, field)
    assert not response.json()["error"].isascii()


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff", b"[]", b"null", b"[" * 200_000, b'{"distance": 1e999}', b'{"distance": "\\ud800"}'],
    ids=len,
)
def test_a_broken_body_is_a_400(client, body):
    assert (
        client.post(
            "/api/v1/feats/swim", content=body, headers={"content-type": "application/json"}
        ).status_code
        == 400
    )


def test_bodies_are_capped(client):
    assert client.post("/api/v1/say", json={"line": "x" * 300_000}).status_code == 413
    assert client.post(ROLL, data={"command": "x" * 300_000}).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "evil.example:8000"}, 403),
        ({"host": "127.0.0.1.evil.example"}, 403),
        ({"origin": "http://evil.example"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:8000", "sec-fetch-site": "same-origin"}, 200),
        ({"host": "[::1]:8000"}, 200),
    ],
)
def test_foreign_hosts_and_cross_site_writes(client, karada, party, headers, status):
    assert client.post("/api/v1/undo", headers=headers).status_code == status
    assert bool(karada.party()) == (status == 403)


def test_what_the_dice_clients_ask_at_start_up(client):
    assert client.get("/v2/version").json().keys() == {"api", "bcdice"}
    assert client.get("/v2/admin").json().keys() == {"name", "url", "email"}
    systems = client.get("/v2/game_system").json()["game_system"]
    assert [system["id"] for system in systems[:3]] == ["DiceBot", "GURPS", "Karada"]
    for system in systems:
        assert client.get(f"/v2/game_system/{system['id']}").json().keys() == {
            "ok",
            *system,
            "command_pattern",
            "help_message",
        }
    unknown = client.get("/v2/game_system/Cthulhu/roll?command=1d6")
    assert (unknown.status_code, unknown.json()) == (400, {"ok": False, "reason": "unsupported game system"})


@pytest.mark.parametrize(
    "send",
    [
        lambda client, line: client.get(
            ROLL, params={"command": line}, headers={"origin": "https://table.example"}
        ),
        lambda client, line: client.post(ROLL, data={"command": line}),
        lambda client, line: client.post(
            ROLL, files={"command": (None, line)}, headers={"origin": "https://table.example"}
        ),
    ],
)
def test_a_roll_for_a_dice_client(client, campaign, send):
    campaign.write_text("damaged, and never read")
    response = send(client, "S3D6<=12 水泳")
    answer = response.json()
    assert response.headers["access-control-allow-origin"] == "*"
    assert answer.keys() == {"ok", "text", "secret", "success", "failure", "critical", "fumble", "rands"}
    assert answer["secret"]
    assert answer["success"] != answer["failure"]
    assert f"[{','.join(str(die['value']) for die in answer['rands'])}]" in answer["text"]
    assert send(client, "走る 50m").json()["text"].startswith("走る 50m: 成功")


def test_cors_is_for_the_dice_routes_alone(client):
    preflight = {"origin": "https://table.example", "access-control-request-method": "POST"}
    assert client.options(ROLL, headers=preflight).headers["access-control-allow-origin"] == "*"
    for response in (
        client.options("/api/v1/undo", headers=preflight),
        client.get("/api/v1/party"),
        client.get("/"),
    ):
        assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize(
    "chatter",
    [
        "",
        "こんにちは",
        "run away!",
        "走るのは疲れる",
        "木曜日は20時から",
        "木曜の30分前に集合",
        "fall 2026 plans",
        "3Dプリンタ",
        "12",
        "high five",
        "x" * 2000,
    ],
    ids=lambda line: line[:20],
)
def test_chatter_is_unsupported(client, chatter):
    response = client.post(ROLL, data={"command": chatter})
    assert (response.status_code, response.json()) == (400, {"ok": False, "reason": "unsupported command"})


def test_a_mistyped_feat_gets_its_error_and_no_roll(client):
    answer = client.get(ROLL, params={"command": "swim 200m <img@everyone"}).json()
    assert (answer["text"][:6], answer["rands"], answer["success"]) == ("Error:", [], False)
    assert not re.search("[<@]", answer["text"])


def test_the_command_pattern_means_the_same_in_javascript(client):
    need(shutil.which("node"), "Node.js")
    pattern = client.get("/v2/game_system/Karada").json()["command_pattern"]
    lines = {
        "泳ぐ 200m": True,
        "ＳＷＩＭ 5": True,
        "ﾋﾞﾙの壁 3m": True,
        " s2d6": True,
        "Rope Up 3m": True,
        "hello": False,
        "こんばんは": False,
    }
    program = "const [p, lines] = JSON.parse(require('fs').readFileSync(0)); console.log(JSON.stringify(lines.map(l => new RegExp(p, 'i').test(l))))"
    ran = subprocess.run(
        ["node", "-e", program],
        input=json.dumps([pattern, list(lines)]),
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(ran.stdout) == list(lines.values()) == [bool(re.match(pattern, line)) for line in lines]


def test_a_port_in_use(karada):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in karada.refusal("serve --port", taken.getsockname()[1])


def test_static_files_pass_through_unchanged(client):
    script, head = client.get("/static/karada.js?1"), client.head("/static/karada.js")
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"
    assert script.content == static_files.content_of("karada.js")
    assert (head.status_code, head.headers["content-length"]) == (200, str(len(script.content)))
    assert client.get("/static/missing.js").status_code == 404


def test_only_a_form_with_files_takes_a_large_body(client):
    for route in (route for route in ROUTES if route.method == "POST"):
        status = client.post(route.path, data={"padding": "x" * 300_000}).status_code
        assert (status == 413) != (route.takes_uploads or route.takes_a_campaign), route.path


def test_the_page_gets_a_query_in_order_and_with_its_repeats(client, monkeypatch):
    page = StandInPage(monkeypatch)
    client.get("/?feat=run&who=b&st=12&who=a")
    assert page.asked.query == (("feat", "run"), ("who", "b"), ("st", "12"), ("who", "a"))
