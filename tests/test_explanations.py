"""Every fact, warning, remedy and citation that a feat can give, word for word."""

import pytest
from support import DATA
from transcript import sessions

SESSIONS = sessions((DATA / "explanations.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("line", "expected"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_explanation(karada, line, expected):
    ran = karada.run(line)
    assert ran.out + ran.err == expected + "\n"
