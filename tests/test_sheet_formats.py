"""Files from other programs."""

import io
import json
import zipfile

import openpyxl
import pytest
from support import DATA, holds

from karada import KaradaError
from karada.report.json.characters import character
from karada.scenes.attempt import Terms
from karada.sheets import files, udonarium
from karada.sheets.reading import read_file, read_sheets

PROGRAMS = DATA / "programs"
ORLA = {"ST": 12, "DX": 13, "HT": 11}
NEW_PIECE = {"HP": 200, "MP": 100} | dict.fromkeys(
    ["器用度", "敏捷度", "筋力", "生命力", "知力", "精神力"], 24
)


def read(content, source="sheet"):
    content = json.dumps(content) if isinstance(content, dict) else content
    return [character(Terms().scope(sheet.character)) for sheet in read_sheets(content, source)]


def sample(name):
    return json.loads((PROGRAMS / name).read_bytes())


def piece(values):
    fields = "".join(f'<data name="{name}">{value}</data>' for name, value in values.items())
    return (
        '<character><data name="character"><data name="common"><data name="name">Orla</data></data>'
        f'<data name="detail"><data name="g">{fields}</data></data></data></character>'
    )


@pytest.mark.parametrize(("name", "expected"), json.loads((DATA / "programs.json").read_bytes()).items())
def test_samples(karada, name, expected):
    (found,) = karada.json("sheet", PROGRAMS / name)["characters"]
    assert holds(found, *expected), found
    assert found["name"] in karada.text("sheet --lang ja", PROGRAMS / name)


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ([{"name": "Fit, Very"}, {"name": "Greed"}], {"very-fit": 1}),
        ([{"name": "Fit", "disabled": True}, {"disabled": True, "children": [{"name": "Fat"}]}], {}),
        ([{"name": "Fat", "children": [{"name": "Super Jump", "levels": 2}]}], {"super-jump": 2}),
        ([{"name": "Lifting ST", "levels": 2}, {"name": "Lifting ST", "levels": "3"}], {"lifting-st": 5}),
        ([{"name": "Flexibility (Double-Jointed)"}], {"double-jointed": 1}),
        ([{"name": "Enhanced Move (Ground)", "levels": 1.5}], {"enhanced-move": 1}),
        ([{"name": "Enhanced Move (@type@)", "levels": 1, "replacements": {"type": "Air"}}], {}),
        ([{"name": "Super Jump", "can_level": True}], {}),
        ([{"name": "Doesn't Breathe", "modifiers": [{"name": "Oxygen Combustion"}]}], {}),
        (
            [{"name": "Doesn't Breathe", "modifiers": [{"name": "Oxygen Storage", "disabled": True}]}],
            {"no-breathing": 1},
        ),
    ],
)
def test_gcs_traits(traits, expected):
    assert read(sample("gcs-nested-worn-armour.gcs") | {"traits": traits})[0]["traits"] == expected


@pytest.mark.parametrize("dr", [4, {"all": 4, "crushing": -2}])
def test_gcs_iq_will_and_dr(dr):
    sheet = sample("gcs-lifting-st.gcs")
    sheet["attributes"] += [
        {"attr_id": "iq", "calc": {"value": 9}},
        {"attr_id": "will", "calc": {"value": 13}},
    ]
    parts = [{"id": "skull", "calc": {"dr": 2}}, {"id": "torso", "calc": {"dr": dr}}]
    sheet["settings"] = {"body_type": {"locations": parts}}
    sheet["skills"] = [{"name": "Hiking", "calc": {"level": 12}}, {"name": "Lifting", "calc": {"level": 11}}]
    who = read_sheets(json.dumps(sheet), "sheet")[0].character
    assert (who.iq, who.will, who.dr, who.skills) == (9, 13, 4, {"hiking": 12, "lifting": 11})


def test_lifting_st_lightens_the_penalty_that_gcs_stored():
    sheet = sample("gcs-lifting-st.gcs") | {"calc": {}, "traits": [{"name": "Lifting ST", "levels": 6}]}
    sheet["skills"] = [{"name": "Swimming", "encumbrance_penalty_multiplier": 2, "calc": {"level": 12}}]
    assert read(sheet)[0]["skills"] == {"swimming": 12}


def test_foundry_lists():
    actor = sample("foundry-stale-value.json")
    actor["system"]["attributes"] |= {"IQ": {"import": "9", "value": 10}, "WILL": {"import": 12}}
    actor["system"] |= {
        "hitlocations": {
            "00000": {"where": "Skull", "import": "2"},
            "00001": {"where": "Torso", "import": "4/2*"},
        },
        "ads": {
            "00000": {"name": "Race", "contains": {"00000": {"name": "Super Jump 2"}}},
            "00001": {"name": "Enhanced Move (Air) 1", "level": 1},
        },
        "equipment": {
            "carried": {
                "00000": {"count": 1, "weight": "-8", "contains": {"00000": {"count": 2, "weight": 10}}}
            }
        },
    }
    expected = {"iq": 9, "will": 12, "dr": 4, "traits": {"super-jump": 2}, "load_kg": 6}
    assert holds(read(actor)[0], expected)


def test_foundry_items():
    actor = sample("foundry-1.0.json")
    actor["system"]["hitlocationsV2"] = {"a": {"where": "Torso", "importedDR": 3, "_dr": 0}}
    actor["items"] += [
        {
            "_id": "c",
            "name": "Chest",
            "type": "equipment",
            "system": {"count": 1, "weight": 9, "_carried": False},
        },
        {
            "name": "Gold",
            "type": "equipment",
            "system": {"count": 1, "weight": 9, "_carried": True, "containedBy": "c"},
        },
        {"name": "Breath-Holding", "type": "feature", "system": {"level": 2}},
        {"name": "Fat", "type": "feature", "system": {"disabled": True}},
    ]
    assert holds(read(actor)[0], {"load_kg": 30, "dr": 3, "traits": {"breath-holding": 2}})


@pytest.mark.parametrize("dx", [{"points": 40}, {"importedValue": None, "value": 10}])
def test_an_empty_foundry_attribute_is_refused(dx):
    actor = sample("foundry-stale-value.json")
    actor["system"]["attributes"]["DX"] = dx
    with pytest.raises(KaradaError, match="DX"):
        read(actor)


@pytest.mark.parametrize(("loadout", "load_kg", "dr"), [("Town", 2, 0), ("", 12, 12)])
def test_gca5_gear_and_traits(loadout, load_kg, dr):
    torso = "<body><bodyitem><name>Torso</name><dr>{}</dr></bodyitem></body>".format
    more = f"""
        <advantages><trait><name>Super Jump</name><level>2</level></trait>
        <trait><name>Enhanced Move</name><nameext>Water</nameext><level>1</level></trait></advantages>
        <attributes><trait><name>Lifting ST</name><score>14</score></trait></attributes>
        <equipment><trait><name>Pack</name><weight>24</weight></trait>
        <trait><name>Rope</name><parentkey>k1</parentkey><weight>4</weight></trait></equipment></traits>
        <currentloadout>{loadout}</currentloadout>{torso("12/5*")}
        <loadouts><loadout><name>Town</name><weight>4</weight>{torso(0)}</loadout></loadouts>"""
    (found,) = read((PROGRAMS / "gca5.gca5").read_text("utf-8").replace("</traits>", more))
    assert holds(found, {"load_kg": load_kg, "dr": dr, "traits": {"super-jump": 2, "lifting-st": 3}})


@pytest.mark.parametrize(
    ("content", "source", "named"),
    [
        ("ST 12", "orla.gca4", "Character Assistant"),
        ("name(ST),score(12),idkey(24)", "stdin", "Character Assistant"),
        ('<root version="3.3"><character><name>Orla</name></character></root>', "a.xml", "Fantasy Grounds"),
    ],
)
def test_other_programs_are_refused_by_name(content, source, named):
    with pytest.raises(KaradaError, match=named):
        read(content, source)


@pytest.mark.parametrize("edits", [ORLA, {"筋力": 12, "敏捷度": 13, "生命力": 11}, ORLA | {"精神力": 12}])
def test_what_a_new_udonarium_piece_came_with_is_not_read(edits):
    assert holds(read(piece(NEW_PIECE | edits))[0], {"st": 12, "dx": 13, "ht": 11, "iq": 10, "hp": 11})


def test_a_giant_may_have_the_values_of_a_new_piece():
    assert holds(read(piece({"筋力": 24, "HP": 200}))[0], {"st": 24, "hp": 200})


def test_a_room_passes_over_other_games_and_control_characters():
    others = piece(NEW_PIECE) + piece({"器用度": 14, "筋力": "2D+3"})
    assert [
        who["st"] for who in read(f"<room>{others}{piece(ORLA | {'memo': 'a&#11;b' + chr(8)})}</room>")
    ] == [12]


def test_a_rooms_pictures_are_not_counted(tmp_path):
    with zipfile.ZipFile(tmp_path / "room.zip", "w") as room:
        room.writestr("data.xml", piece(ORLA))
        room.writestr("map.png", bytes(files.MOST_BYTES + 1))
    assert read_file(tmp_path / "room.zip")[0].character.st == 12


def test_a_crowd_is_refused_while_it_is_read(monkeypatch):
    drafts = []
    draft = udonarium.SheetDraft
    monkeypatch.setattr(udonarium, "SheetDraft", lambda source: drafts.append(source) or draft(source))
    with pytest.raises(KaradaError, match="500"):
        read(f"<room>{piece(ORLA) * 2000}</room>")
    assert len(drafts) == 501


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_worksheets_are_not_read(state):
    workbook = openpyxl.Workbook()
    hidden = workbook.create_sheet("Old")
    hidden.sheet_state = state
    for sheet, row in ((workbook.active, ["Orla", 12, 13]), (hidden, ["Ghost", 9, "=1/0"])):
        sheet.append(["Name", "ST", "DX"])
        sheet.append(row)
    workbook.save(saved := io.BytesIO())
    assert [who["name"] for who in read(saved.getvalue())] == ["Orla"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Zoë José Müller René"),
        ("cp932", "葵 凛 ｱｷﾗ ベルタ 髙橋 兵士A A班 Bob様 颯 翔 蓮 燕 饕餮"),
        ("utf-8", "Zoë Иван 葵"),
    ],
)
def test_encodings(encoding, names):
    for name in names.split():
        text = f"Name,ST,DX\n{name},12,11\n"
        assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("saved_as", [None, "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("excels", "names"),
    [
        ("cp1252", "Aurélie Gérard"),
        ("cp1252", "Bram Sébastien Edda Rémi"),
        ("cp1252", "Ramón Günter Céline"),
        ("cp1252", "Zoë D’Arcy Œdipe"),
        ("cp932", "太郎 Bob様 ベルタ Bram"),
        ("cp932", "Ann姫 Bors"),
        ("cp932", "Max王 Joe爺 Lv3戦士"),
        ("cp932", "ゴブリンA ゴブリンB"),
        ("cp932", "蒼 Max 小次郎 衛兵A"),
    ],
)
def test_a_party_keeps_its_names(excels, names, saved_as):
    text = "Name,ST,DX,HT\r\n" + "".join(f"{name},12,11,10\r\n" for name in names.split())
    assert [who["name"] for who in read(text.encode(saved_as or excels))] == names.split()


@pytest.mark.parametrize("name", ["Bob様", "NPC衛兵", "Иван", "Séan"])
def test_valid_utf8_is_always_utf8(name):
    assert [who["name"] for who in read(f"Name,ST,DX,HT\r\n{name},12,11,10\r\n".encode())] == [name]
