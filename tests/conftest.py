import gc
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings
from support import DATA, ROOT, need

from karada.cli.program import run
from karada.scenes.subjects import SUBJECTS
from karada.words.catalogue import Catalogue

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking one failure has taken minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # as the command line does


def fail_unless_optional(_, key):
    assert key.endswith((".also", ".imperial", ".on_page")), f"no translation for {key}"
    return key


Catalogue.__missing__ = fail_unless_optional


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    """Each test has a campaign file of its own, not yet created, and speaks English."""
    path = tmp_path / "campaign.sqlite3"
    monkeypatch.setenv("KARADA_CAMPAIGN", str(path))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("KARADA_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    return path


class Ran(NamedTuple):
    code: int
    out: str
    err: str


class Karada:
    """The command line, run in this process. The first argument is split as a shell would."""

    def __init__(self, capsys, monkeypatch):
        self._capsys = capsys
        self._monkeypatch = monkeypatch
        self.why = False  # whether every question is asked with --why

    def run(self, line, *more, stdin=""):
        self._monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
        )
        words = [*shlex.split(line), *map(str, more)]
        if (
            self.why
            and words[1:]
            and "--json" not in words
            and (words[0] in (*SUBJECTS, "resume", "say") or words[:2] == ["scene", "play"])
        ):
            words.insert(1, "--why")
        return Ran(run(words), *self._capsys.readouterr())

    def text(self, *arguments, **options):
        ran = self.run(*arguments, **options)
        assert ran.code == 0, ran.err
        return ran.out

    def json(self, *arguments, **options):
        return json.loads(self.text(*arguments, "--json", **options))

    def refusal(self, *arguments, **options):
        ran = self.run(*arguments, **options)
        assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1), ran
        return ran.err

    def party(self):
        return {who["name"]: who for who in self.json("party")["characters"]}


@pytest.fixture
def karada(capsys, monkeypatch):
    return Karada(capsys, monkeypatch)


@pytest.fixture
def why(karada):
    """For tests of the working."""
    karada.why = True


@pytest.fixture
def party(karada):
    """アキラ, ベルタ, 兵士-2 and ドナ, in the campaign."""
    karada.text("party add", DATA / "typed/party.csv")


@pytest.fixture
def samples():
    folder = os.environ.get("KARADA_SAMPLES")
    if not folder:
        pytest.skip("KARADA_SAMPLES does not name a folder of other people's sample files")
    return Path(folder)


@pytest.fixture
def bcdice():
    folder = ROOT / "tests/bcdice"
    need(shutil.which("node") and (folder / "node_modules").exists(), "npm install --prefix tests/bcdice")

    def roll(requests):
        ran = subprocess.run(
            ["node", folder / "roll.js"], input=json.dumps(requests).encode(), capture_output=True, check=True
        )
        return json.loads(ran.stdout)

    return roll
