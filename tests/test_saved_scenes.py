"""Questions kept under a name."""

import pytest

pytestmark = pytest.mark.usefixtures("party")


@pytest.mark.parametrize(
    "question",
    [
        "swim 200m --fell-in --who all --modifier -2 --rule drowning=per-roll",
        "登る 12 m --surface 絶壁 --safety-rope 3 m --climbing 12 --trait flexibility",
        "lift 300kg --by back --who all --together",
        "run --chance 50% --who ア",
        "route 'run 300m' 'check st against ドナ' --who アキラ",
        "chase --leg 'run 200m' --leg 'check dx' --lead 9m --quarry ドナ --pursuer 'アキラ, Dog ST9 DX12'",
    ],
)
def test_a_scene_answers_as_its_command_does(karada, question):
    karada.text(f"scene save it {question}")
    assert karada.json("scene play it --odds --exact") == karada.json(f"{question} --odds --exact")


@pytest.mark.parametrize(
    ("over", "same"),
    [
        ("300m", "swim 300m --who アキラ --load 20kg --trait fit --modifier -1"),
        ("--who ドナ --modifier 2", "swim 200m --who ドナ --load 20kg --trait fit --modifier 2"),
        (
            "--encumbrance 0 --fell-in",
            "swim 200m --who アキラ --encumbrance 0 --trait fit --modifier -1 --fell-in",
        ),
        ("--trait unfit", "swim 200m --who アキラ --load 20kg --trait fit,unfit --modifier -1"),
    ],
)
def test_options_are_laid_over_it(karada, over, same):
    karada.text("場面 保存 river swim 200m --who アキラ --load 20kg --trait fit --modifier -1")
    assert karada.json(f"scene play ri {over} --odds") == karada.json(f"{same} --odds")


def test_it_is_recorded_and_its_dice_are_not_kept(karada):
    assert "Seed" in karada.run("scene save dash run 200m --who アキラ --seed 1").err
    karada.text("scene play dash --dice 17,17")
    assert karada.party()["アキラ"]["fatigue"] == 2


def test_its_members_may_swap_names(karada):
    karada.text("scene save tug route 'check st against ドナ' --who アキ")
    before = karada.json("scene play tug --odds")["all_succeed"]
    for old, new in ("アキラ", "x"), ("ドナ", "アキラ"), ("x", "ドナ"):
        karada.text(f"party set {old} --name {new}")
    assert karada.json("scene play tug --odds")["all_succeed"] == before
    assert karada.json("scene")["scenes"][0]["values"] == {
        "legs": ['check st --against "アキラ"'],
        "who": ["ドナ"],
    }
    assert karada.json("scene play tug --odds --who ベ")["characters"][0]["name"] == "ベルタ"


def test_a_member_who_has_left(karada):
    karada.text("scene save hunt chase 90m --lead 5m --pursuer ドナ")
    karada.text("party remove ドナ")
    karada.text("party add 'ドナルド ST9'")
    assert "ドナ, who has left" in karada.refusal("scene play hunt --quarry アキラ")
    karada.text("party add 'ドナ ST9'")
    assert karada.json("scene play hunt --quarry アキラ --odds")["characters"][1]["name"] == "ドナ"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scene save x", "then a feat"),
        ("scene save ' ' swim 9m", "name"),
        ("scene save x swin 9m", '"swim"'),
        ("scene save x swim 9kg", "9kg"),
        ("scene save x climb 9m", "--surface"),
        ("scene save x swim 9m --who Zed", "Error: --who: Nobody"),
        ("scene save x swim 9m --lead 9m", "--lead"),
        ("scene save x fall 9m --chance 50%", "--chance"),
        ("scene save x route 'run 9m' 'fly 9m'", "2"),
        ("scene save x chase 9m --lead 1m --who all", "--who"),
        ("scene play riv", "any of river, rivulet"),
        ("scene play lake", "No scene is called"),
        ("scene remove rivu", "in full"),
        ("scene remove river rivulet", "one word too many"),
        ("scene --who all", "scene play"),
    ],
)
def test_a_refusal_changes_nothing(karada, campaign, line, cause):
    karada.text("scene save river swim 9m")
    karada.text("scene save rivulet swim 1m")
    before = campaign.read_bytes()
    assert cause in karada.refusal(line)
    assert campaign.read_bytes() == before


def test_a_name_is_saved_once_and_there_is_a_limit(karada, monkeypatch):
    monkeypatch.setattr("karada.app.questions.saved_scenes.MOST_SCENES", 1)
    karada.text("scene save river swim 9m")
    assert "replaced" in karada.text("scene save River swim 90m --fell-in --replace")
    assert karada.text("scene --lang ja").split() == ["River", "泳ぐ", "90m", "転落"]
    assert "up to 1" in karada.refusal("scene save lake swim 9m")


def test_a_trait_that_it_removes_stays_removed(karada):
    karada.text("party set アキラ --trait very-fit")
    swim = "swim 900m --who アキラ"
    karada.text(f"scene save it {swim} --trait very-fit:0")
    without = karada.json(f"{swim} --trait very-fit:0 --odds")
    assert karada.json("scene play it --odds") == without != karada.json(f"{swim} --odds")


def test_a_written_scene_is_summed_up_by_its_own_lines(karada, tmp_path):
    (path := tmp_path / "wall.txt").write_text("within 3min\nclimb 4m tree # easy\n\nelse fall 2m")
    assert "within 3min | climb 4m tree | else fall 2m\n" in karada.text("scene save wall --file", path)
