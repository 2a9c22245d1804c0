"""The campaign: what it remembers, and what it survives."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support import DATA

from karada.app.context import Context
from karada.app.history import log_entries
from karada.app.role import Role
from karada.campaign.database import FORMAT
from karada.campaign.migrations import STEPS
from karada.campaign.store import open_campaign


def test_fatigue_is_still_there_in_the_next_scene(karada, party):
    karada.text("run 300m --who アキラ --dice 17,17,17")
    assert karada.party()["アキラ"]["fatigue"] == 3
    assert max(map(int, karada.json("run 5km --who アキラ --odds")["characters"][0]["fatigue"])) == 7
    karada.text("rest 29min")
    assert karada.party()["アキラ"]["fatigue"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "swim 200m --who all --odds",
        "run 500m --who all --dice 17,17",
        "run --who all --chance 50%",
        "tire 2 --who アキラ --who Zed",
        "swim 200m",
    ],
)
def test_odds_errors_and_strangers_store_nothing(karada, party, campaign, line):
    before = campaign.read_bytes()
    karada.run(line)
    assert campaign.read_bytes() == before


def test_looking_creates_no_file(karada, campaign):
    assert karada.json("party") == {"characters": []}
    assert karada.json("log") == {"total": 0, "entries": []}
    assert not campaign.exists()


def test_an_override_is_for_one_feat_and_a_change_is_for_all(karada, party):
    def target(*more):
        return karada.json("swim 10m --who アキラ --dice 3", *more)["characters"][0]["rolls"][0]["target"]

    assert [target(), target("--encumbrance", "2"), target()] == [14, 10, 14]
    karada.text("party set アキラ --load 15kg")
    assert target() == 12
    karada.text("party set アキラ --clear 水泳")
    assert target() == 6


def test_adding_again_keeps_fatigue_and_damage(karada, party):
    karada.text("tire 99 --who アキラ")
    karada.text("hurt 4 --who アキラ")
    karada.text("party add -", stdin="名前:アキラ 体力:8")
    assert {"st": 8, "fatigue": 8, "damage": 4}.items() <= karada.party()["アキラ"].items()
    assert next(iter(karada.party())) == "アキラ"


def test_a_rename_keeps_the_order(karada, party):
    karada.text("party set ベルタ --name Berta")
    assert list(karada.party()) == ["アキラ", "Berta", "兵士-2", "ドナ"]


def test_namesakes_are_numbered(karada):
    karada.text("party add -", stdin="name,st\nOrc,11\nOrc,12\nOrc (2),13\nOrc,14")
    assert list(karada.party()) == ["Orc", "Orc (3)", "Orc (2)", "Orc (4)"]


def test_undo_and_redo_hold_for_every_kind_of_change(karada):
    def state():
        rules = karada.json("rules")["house_rules"]
        return [karada.json("party"), rules, karada.json("scene"), karada.json("resume")], karada.json("log")

    changes = [
        f"party add '{DATA / 'typed/party.csv'}'",
        "swim 300m --who all --seed 1",
        "hurt 3 アキラ、ベルタ ドナ",
        "heal 9 --who ドナ",
        "tire 2 --who ベルタ",
        "rest 1h --who ベルタ",
        "party set ベルタ --name Berta --st 5",
        "rules --rule drowning=per-roll --save",
        "party remove アキラ",
        "party add 'Guard ST12' --npc",
        "swim 9m --who Guard --fatigue 11 --dice 17",
        "revive Guard",
        "run 400m --who Guard --dice 15,stop",
        "scene save river swim 9m",
        "scene save river swim 90m --replace",
        "scene remove river",
    ]
    states = []
    for line in changes:
        states.append(state())
        karada.text(line)
        assert state()[0] != states[-1][0], line
    states.append(state())
    for earlier in states[-2::-1]:
        karada.text("undo --lang ja")
        assert state() == earlier
    assert "nothing to undo" in karada.refusal("undo")
    for later in states[1:]:
        karada.text("redo")
        assert state() == later
    assert "nothing to redo" in karada.refusal("redo")


def test_a_new_change_ends_redo_and_a_refused_one_does_not(karada, party):
    karada.text("tire 2 アキラ")
    karada.text("undo")
    karada.refusal("tire 1 Zed")
    assert karada.json("redo")["redone"]["kind"] == "tire"
    karada.text("undo")
    karada.text("hurt 1 ドナ")
    assert "nothing to redo" in karada.refusal("redo")
    assert karada.party()["アキラ"]["fatigue"] == 0


def test_saving_the_book_in_force_changes_nothing(karada):
    assert karada.text("rules --book page --save").startswith("Nothing changed.")


def test_saved_house_rules_hold_until_a_flag_says_otherwise(karada):
    standard = karada.json("swim 9m --odds")
    karada.text("rules --rule drowning=per-roll --save")
    assert (
        karada.json("swim 9m --odds") != standard == karada.json("swim 9m --odds --rule drowning=suffocation")
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tire 2", "Say who"),
        ("hurt --who all", "Points"),
        ("party set ドナ", "Nothing to change"),
        ("party set ドナ --name アキラ", "of their own"),
        ("party --st 12", "party set"),
        ("party ad x", '"add"'),
        ("rules --save", "nothing to save"),
        ("rest 10", "ambiguous"),
    ],
)
def test_refusals(karada, party, line, cause):
    assert cause in karada.refusal(line)


def test_the_play_report_keeps_names_as_text(karada):
    name = "<b>```*x*"
    karada.text("party add -", stdin=f"name = '{name}'")
    karada.text("lift 130kg --dice 9 --who", name)
    karada.text("tire 1 all")
    report = karada.text("log --markdown --lang ja")
    assert r"&lt;b>\`\`\`\*x\*  持ち上げる 130kg: 成功" in report
    assert "````text\n" in report


def test_the_log_shows_the_latest_entries_and_limits_json(karada, party, monkeypatch):
    karada.text("tire 1 all")
    assert "latest 1 of 2" in karada.text("log --last 1")
    monkeypatch.setattr("karada.app.history.log_entries._MOST_AS_JSON", 1)
    assert "--last" in karada.refusal("log --all --json")


@pytest.mark.slow
def test_eight_processes_lose_nothing(karada):
    karada.text("party add -", stdin="name = 'Ox'\nfp = 500")
    program = "from karada.cli.program import run\nfor _ in range(10): assert run('lift 121kg --who Ox --dice 9'.split()) == 0"
    workers = [subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.DEVNULL) for _ in range(8)]
    assert [worker.wait() for worker in workers] == [0] * 8
    assert (karada.party()["Ox"]["fatigue"], karada.json("log")["total"]) == (80, 81)


def test_a_process_killed_in_mid_write_leaves_the_campaign_whole(karada, party, campaign):
    before, size = karada.party(), campaign.stat().st_size
    program = """
import os, sys, pathlib
from karada.campaign.store import open_campaign
with open_campaign(pathlib.Path(sys.argv[1]), write=True) as campaign:
    for member in campaign.members():
        campaign.save(member._replace(who=member.who.but(damage=5)))
    campaign.record("hurt", {"en": os.urandom(5_000_000).hex()})
    print(flush=True)
    sys.stdin.read()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program, campaign], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        assert campaign.stat().st_size > size  # the unfinished write has reached the file
        writer.kill()
    assert (karada.party(), karada.json("log")["total"]) == (before, 1)


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchone()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer Karada"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a Karada campaign"),
        (lambda path: execute(path, "UPDATE members SET sheet = '{'"), "damaged"),
        (lambda path: execute(path, """UPDATE members SET sheet = '{"st": "x"}'"""), "damaged"),
        (lambda path: path.write_bytes(b"my notes" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_was(karada, party, campaign, spoil, cause):
    spoil(campaign)
    before = campaign.read_bytes()
    for line in ("party", "tire 1 --who all", "run 1km --who all"):
        assert cause in karada.refusal(line)
    assert campaign.read_bytes() == before


def test_a_campaign_that_cannot_be_written(karada, party, campaign, monkeypatch):
    # Root ignores permissions, so SQLite's read-only mode stands in for a read-only folder.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    assert "read-only" in karada.refusal("tire 1 --who all")
    assert len(karada.party()) == 4
    assert "read-only" in karada.refusal("rest 1h --campaign", campaign / "inside-a-file")


def test_a_migration_runs_on_the_first_write(karada, party, campaign, monkeypatch):
    monkeypatch.setattr("karada.campaign.migrations.STEPS", [*STEPS, ("CREATE TABLE later (x)",)])
    monkeypatch.setattr("karada.campaign.database.FORMAT", FORMAT + 1)
    assert len(karada.party()) == 4
    assert execute(campaign, "PRAGMA user_version") == (FORMAT,)
    karada.text("rest 1h")
    assert execute(campaign, "PRAGMA user_version") == (FORMAT + 1,)


class TestFormatVersion1:
    """These files were written by the first release. They must never be changed."""

    FOLDER = DATA / "version1"
    EDDA = ("Edda", 11, 13, 12, 13, 11, 15, {"swimming": 12, "climbing": 14})

    @staticmethod
    def summary(who):
        return tuple(who[key] for key in ("name", "st", "dx", "ht", "fp", "hp", "load_kg", "skills"))

    def test_campaign(self, karada, campaign):
        shutil.copy(self.FOLDER / "campaign.sqlite3", campaign)
        edda = karada.party()["Edda"]
        assert (self.summary(edda), edda["fatigue"], edda["damage"]) == (self.EDDA, 2, 3)
        assert karada.json("rules")["house_rules"]["drowning"] == "per-roll"
        assert [entry["kind"] for entry in karada.json("log")["entries"]] == ["add", "rules", "hurt", "run"]
        assert "走る 200m: 成功" in karada.text("log --lang ja")
        for _ in range(4):
            karada.text("undo")
        assert karada.party() == {}

    def test_a_rename_and_a_removal_of_its_own_are_undone_after_later_changes(self, karada, campaign):
        shutil.copy(self.FOLDER / "renamed.sqlite3", campaign)
        before = campaign.read_bytes()
        assert list(karada.party()) == ["Guard", "エッダ"]
        assert campaign.read_bytes() == before
        karada.text("party set エッダ --name Ed")
        parties = []
        for _ in range(4):
            karada.text("undo")
            parties.append(list(karada.party()))
        assert parties == [["Guard", "エッダ"], ["Bram", "Guard", "エッダ"], ["Edda", "Bram", "Guard"], []]
        for names in [*parties[-2::-1], ["Guard", "Ed"]]:
            karada.text("redo")
            assert list(karada.party()) == names

    def test_characters(self, karada):
        edda, mule = karada.json("sheet", self.FOLDER / "characters.toml")["characters"]
        assert (self.summary(edda), edda["fatigue"], edda["damage"]) == (self.EDDA, 2, 3)
        assert (mule["name"], mule["load_level"], mule["move"]) == ("ラバ", 3, 8)

    def test_house_rules_and_route(self, karada):
        answer = karada.json(
            "route --dice 3,3", self.FOLDER / "route.toml", "--rules", self.FOLDER / "house-rules.toml"
        )
        assert [(leg["feat"], leg["time_s"]) for leg in answer["legs"]] == [
            ("run", 40),
            ("rest", 600),
            ("climb", 30),
        ]


class TestFormatVersion2:
    """These were written by the first release that could pause. They must never be changed."""

    CODE = (
        "eNodyTEOgzAMRuG7_LOHIAYkX6VisKihkZoQxaYMUe4OdHzfa_hptbhn8EBYVRyMemQQYi6HG7jhHc0lL3qvMYSETnCVBF7la0o4Pzv41f"
        "r8eE32DwqEIpviVnMtjw7T3C9QeCTO"
    )

    def test_campaign(self, karada, campaign):
        shutil.copy(DATA / "version2/campaign.sqlite3", campaign)
        assert karada.json("rules")["house_rules"]["drowning"] == "per-roll"
        assert {(who["status"], who["npc"]) for who in karada.party().values()} == {(None, False)}
        assert karada.json("resume エッダ --dice 10")["whole"]["distance_m"] == 50
        assert karada.json("resume Bram --dice 17,10")["whole"]["fatigue"] == 2
        assert karada.party()["Bram"]["fatigue"] == 2
        for _ in range(7):
            karada.text("undo")
        assert karada.party() == {}

    def test_a_code_to_go_on_with(self, karada):
        assert karada.json("resume --dice 17,10", self.CODE)["whole"]["fatigue"] == 2


class TestFormatVersion3:
    """This was written by the first release that kept scenes. It must never be changed."""

    def test_campaign(self, karada, campaign):
        shutil.copy(DATA / "version3/campaign.sqlite3", campaign)
        marks = {name: (who["status"], who["npc"]) for name, who in karada.party().items()}
        assert marks == {"エッダ": (None, False), "Bram": (None, False), "Guard": ("drowned", True)}
        assert karada.party()["Guard"]["traits"] == {"fit": 1}
        with open_campaign(campaign) as opened:
            assert opened.members()[0].unread == {"swimming": "Swiming"}
        (swimmer,) = karada.json("scene play river --seed 1")["characters"]
        assert (swimmer["name"], swimmer["rolls"][0]["target"]) == ("エッダ", 8)
        karada.text("resume Bram --abandon")
        assert karada.party()["エッダ"]["status"] == "drowned"
        for _ in range(9):
            karada.text("undo")
        assert karada.party() == {}

    def test_what_it_undid_can_be_redone(self, karada, campaign):
        shutil.copy(DATA / "version3/campaign.sqlite3", campaign)
        karada.text("redo")
        assert karada.party()["Bram"]["damage"] == 2


class TestFormatVersion4:
    """This was written by the first release that had a players' link. It must never be changed."""

    @pytest.fixture(autouse=True)
    def _copied(self, campaign):
        shutil.copy(DATA / "version4/campaign.sqlite3", campaign)

    def test_campaign(self, karada):
        marks = {name: (who["fatigue"], who["npc"]) for name, who in karada.party().items()}
        assert marks == {"エッダ": (2, False), "Bram": (1, False), "Guard": (1, True)}
        assert karada.json("redo")["redone"]["kind"] == "hurt"
        assert karada.json("resume Bram --dice 15,9,9")["whole"]["fatigue"] == 2
        assert karada.json("scene play river --seed 1")["characters"][0]["name"] == "エッダ"
        for _ in range(9):
            karada.text("undo")
        assert karada.party() == {}

    def test_its_secrets_are_kept(self, campaign):
        seen = log_entries.page(Context(campaign, role=Role(is_gm=False)), None, 9)
        assert [entry.id for entry in seen] == [6, 4, 1]
        assert seen[1].text["ja"].startswith("疲労+1: エッダ\n")


class TestFormatVersion5:
    """This was written by the first release that kept a scene as one play. It must never be changed."""

    def test_campaign(self, karada, campaign):
        shutil.copy(DATA / "version5/campaign.sqlite3", campaign)
        assert [each["pause"] for each in karada.json("resume")["pauses"]] == [1, 3, 4]
        assert "行程" in karada.text("log --lang ja")
        assert [entry.id for entry in log_entries.page(Context(campaign, role=Role(False)), None, 4)] == [
            9,
            8,
            7,
            6,
        ]
        assert karada.json("redo")["redone"]["kind"] == "hurt"
        said = karada.text("resume Bram --dice 9,9 --why")
        assert all(part in said for part in ("Success", "meanwhile: fatigue +1", "Load 5 kg"))
        assert karada.json("resume 4 --seed 1")["whole"]["dice"][0] == 15
        assert karada.json("scene play river --seed 1")["characters"][0]["name"] == "エッダ"
        for _ in range(14):
            karada.text("undo")
        assert karada.party() == {}


@pytest.mark.parametrize("command", ["export --to toml", "export --to udonarium", "log"])
def test_nothing_is_written_over_a_campaign(karada, party, campaign, command):
    assert "is a campaign" in karada.refusal(command, "-o", campaign)
    assert len(karada.party()) == 4


def test_all_means_everyone(karada, party):
    assert "everyone" in karada.refusal("party set アキラ --name ALL")
    karada.text("party add -", stdin="Name: all\nST 9")
    karada.text("tire 1 アキラ")
    karada.text("rest 10min")
    assert karada.party()["アキラ"]["fatigue"] == 0


def test_a_refusal_names_the_member(karada, party):
    assert "Swimming not set" in karada.text("party set ベルタ --encumbrance 2 --clear swimming")
    assert "ベルタ" in karada.refusal("haul 10kg 10m --by back --who all --odds")
    assert "ベルタ" in karada.refusal("run 101m --who all --dice 10")
