"""How a command line is taken apart, and what a shell is offered to complete it."""

import re
import shlex
import subprocess
import sys
import tomllib

import pytest

from karada import __version__
from karada.cli.program import COMMANDS, build


@pytest.fixture(autouse=True)
def named_like_commands(tmp_path, monkeypatch):
    """A sheet called party, of a character called run."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party").write_text("Name: run\nST 13", encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "export party --to toml -oout.toml",
        "export party --to toml -o out.toml",
        "export party --to toml -o=out.toml",
        "export party --to toml --output=out.toml",
        "-oout.toml export party --to toml",
    ],
)
def test_each_way_to_name_the_output(karada, tmp_path, line):
    karada.text(line)
    assert tomllib.loads((tmp_path / "out.toml").read_text(encoding="utf-8")) == tomllib.loads(
        karada.text("export party --to toml")
    )


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("--who run --sheet party swim 200m", "swim 200m --sheet party --who run"),
        ("--sheet party run 200m", "run 200m --sheet party"),
        ("--sheet=party run 200m", "run 200m --sheet party"),
        ("--fly run 200m", "run 200m --fly"),
        ("--体力 12 泳ぐ 200m", "swim 200m --st 12"),
        ("--load 60 lb swim 200 m", "swim 200m --load 60lb"),
        ("--modifier -2 run 200m", "run 200m --modifier=-2"),
        ("--ht 8 run 200m --ht 12", "run 200m --ht 12"),
    ],
)
def test_options_before_the_command(karada, typed, usual):
    assert karada.json(typed, "--odds") == karada.json(usual, "--odds")


def test_a_short_options_value_is_not_the_command(karada, tmp_path):
    karada.text("-o log export party --to toml")
    assert 'name = "run"' in (tmp_path / "log").read_text(encoding="utf-8")


def test_words_after_two_hyphens_are_never_options(karada, tmp_path):
    (tmp_path / "party").rename("-o")
    assert '"st": 13' in karada.text("--json sheet -- -o")


def test_a_flag_takes_a_value_in_every_command_or_in_none():
    """Otherwise the word after it could be its value to one command, and the name of another."""
    options = [option for name in COMMANDS for option in build(name).options.values()]
    assert {o.flag for o in options if o.takes} & {o.flag for o in options if not o.takes} == set()


@pytest.mark.parametrize(
    ("line", "english", "japanese"),
    [
        ("--sheet party sheet", '--sheet is not an option of "sheet"', "--sheet は sheet のオプション"),
        ("--who run", "Name a command", "コマンドを指定"),
        ("run 5m --st --json", "--st needs a value", "--st の後ろに値"),
        ("run 5m --体力", "--st needs a value", "--st の後ろに値"),
        ("log -o", "-o needs a value", "-o の後ろに値"),
        ("run 5m --help=1", "--help takes no value", "--help に値は"),
        ("run 5m --modifer -2", 'mean "--modifier"', "「--modifier」"),
        ("run 5m --modif 2", "--modif is not", "--modif は"),
        ("run 5m -ht 12", 'mean "--ht"', "「--ht」"),
        ("run 5m -hlep", "-hlep is not", "-hlep は"),
        ("log -output x", 'mean "--output"', "「--output」"),
        ("log -ox -lats 3", "-lats is not", "-lats は"),
        ("run --modifier -5 -5m", '"-5m" cannot be negative', "「-5m」"),
        ("--dice 3 run 5m --dice 4", "--dice is given twice", "--dice が2回"),
        ("help swin", 'mean "swim"', "「swim」"),
    ],
)
def test_a_slip_gets_one_line_in_the_users_language(karada, line, english, japanese):
    assert english in karada.refusal(line)
    assert japanese in karada.refusal(f"--lang ja {line}")


@pytest.mark.parametrize("line", ["swim -h", "help swim", "--help 泳ぐ", "-h swim", "--st 9 swim 9m --help"])
def test_each_way_to_ask_for_a_manual(karada, line):
    assert karada.text(line).startswith("Usage: karada swim [DISTANCE] [OPTIONS]\n")


def test_the_version(karada):
    assert karada.text("--version") == f"Karada {__version__}\n"


@pytest.fixture
def press_tab(karada, monkeypatch):
    def press(line, shell="bash"):
        words = shlex.split(f"karada {line}") + [""] * (line[-1:] in ("", " "))
        monkeypatch.setenv("_KARADA_COMPLETE", f"{shell}_complete")
        monkeypatch.setenv("COMP_WORDS", f"karada {line}")
        monkeypatch.setenv("COMP_CWORD", words[-1] if shell == "fish" else str(len(words) - 1))
        return karada.text("").strip().splitlines()

    return press


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("", " ".join(COMMANDS)),
        ("sw", "swim"),
        ("泳ぐ", "泳ぐ"),
        ("--json sw", "swim"),
        ("help sw", "swim"),
        ("--ver", "--version"),
        ("--lang ", "ja en"),
        ("swim 200m --swi", "--swimming"),
        ("--who run 泳ぐ --fel", "--fell-in"),
        ("swim --tog", ""),
        ("swim -st 12 --swi", "--swimming"),
        ("climb 9m --surface ro", "rope-up rope-down"),
        ("climb 9m --surface=cl", "cliff"),
        ("climb 9m --surface 絶", "絶壁"),
        ("jump ", "high standing running"),
        ("jump high ", ""),
        ("party ", "add set remove"),
        ("party remove ", ""),
        ("export --to c", "ccfolia"),
        ("rules --rule drowning=p", "drowning=per-roll"),
        ("run --st ", ""),
    ],
)
def test_completion(press_tab, line, offered):
    assert press_tab(line) == [f"plain,{word}" for word in offered.split()]


@pytest.mark.parametrize("line", ["sheet", "export a", "route", "party 追加", "run --sheet", "log -o"])
def test_file_names_are_left_to_the_shell(press_tab, line):
    assert press_tab(f"{line} pa") == ["file,pa"]


def test_completions_are_described_in_the_users_language(press_tab, monkeypatch):
    assert press_tab("hur", "zsh") == ["plain", "hurt", "Add damage."]
    monkeypatch.setenv("KARADA_LANG", "ja")
    assert press_tab("hur", "fish") == ["plain,hurt\tダメージを加える。"]
    assert press_tab("log --js", "zsh") == ["plain", "--json", build("log").options["--json"].help.say("ja")]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_its_script(karada, monkeypatch, shell):
    assert f"_KARADA_COMPLETE={shell}_source karada" in karada.text("--help")
    monkeypatch.setenv("_KARADA_COMPLETE", f"{shell}_source")
    assert f"_KARADA_COMPLETE={shell}_complete" in karada.text("")


@pytest.mark.parametrize("instruction", ["tcsh_source", "bash", "bash_complete"])
def test_an_instruction_that_no_shell_gave(karada, monkeypatch, instruction):
    monkeypatch.setenv("_KARADA_COMPLETE", instruction)
    assert f'cannot be "{instruction}"' in karada.refusal("")


@pytest.mark.parametrize("line", ["swim 200m", "--odds swim 200m"])
def test_a_feat_loads_no_completion_and_no_other_commands(line):
    program = f"import sys; from karada.cli.program import run; run({line.split()}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stderr.split()
    assert [name for name in loaded if name.endswith((b"_commands", b"shell_completion"))] == [
        b"karada.cli.feat_commands"
    ]


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("潜る 20m", "swim 20m --hold-breath"),
        ("--st 12 水泳 20m", "swim 20m --st 12"),
        ("降りる 10m ロープ", "climb 10m --surface rope-down"),
        ("降りる --surface ロープ 10m", "climb 10m --surface rope-down"),
        ("降りる 10m --登る場所=絶壁", "climb 10m --surface cliff --down"),
        ("登攀 10m ロープ", "climb 10m --surface rope-up"),
        ("飛び降りる 4m", "fall 4m --controlled"),
        ("歩く 30km", "march 30km"),
        ("担ぐ 90kg 50m", "haul 90kg 50m --by back"),
        ("幅跳び 立ち幅跳び 2m", "jump standing 2m"),
        ("--trait 水泳 run 1km", "run 1km --trait 水泳"),
    ],
)
def test_everyday_words_are_commands(karada, typed, usual):
    assert karada.text(typed, "--odds") == karada.text(usual, "--odds")


def test_a_long_jump_asks_which_kind(karada):
    assert "「立ち幅跳び」か「走り幅跳び」" in karada.refusal("幅跳び 3m --lang ja")
    assert karada.text("help 幅跳び") == karada.text("help jump")


@pytest.mark.parametrize(
    "line",
    [
        "climb 5m",
        "climb 5m --surface 氷",
        "check",
        "run 5m --odds --seed 1",
        "run 5m --vary load --chance 50%",
        "run 5m --load 900kg --odds",
        "haul 50kg 5m --by drag --encumbrance 1",
        "fall 5m --chance 50%",
        "ねる",
    ],
)
def test_japanese_has_no_english_names_but_flags(karada, line):
    ran = karada.run(line, "--lang", "ja")
    assert not re.search("[a-z]{3}", re.sub("--[a-z-]+", "", ran.out + ran.err))
