"""What is quick to declare behaves as the standard class that it stands for."""

import copy
import subprocess
import sys
import typing
from dataclasses import FrozenInstanceError, dataclass, field, fields, replace
from inspect import signature

import pytest

from karada import records, tuples
from karada.records import record


def declared(declare, field=records.field):
    @declare(kw_only=True)
    class Base:
        note: str = ""

    @declare()
    class Point(Base):
        x: int
        seen: tuple[int, ...] = field(default=(), compare=False)

    return Point


def test_a_record_is_built_and_replaced_as_a_dataclass_is():
    ours, theirs = declared(record), declared(lambda **how: dataclass(frozen=True, **how), field)
    mine, usual = (
        [(p.name, p.kind, p.default) for p in signature(cls).parameters.values()] for cls in (ours, theirs)
    )
    assert mine == usual
    assert [each.name for each in fields(ours)] == ["note", "x", "seen"]
    assert ours.__match_args__ == theirs.__match_args__
    for change in replace, records.replace:
        assert vars(change(ours(1, note="a"), x=2)) == {"note": "a", "x": 2, "seen": ()}
        with pytest.raises(TypeError):
            change(ours(1), y=2)
    assert {ours(1, (2,)), ours(1), ours(2)} == {ours(1), ours(2)}


def test_a_record_is_frozen_and_a_frozen_dataclass_may_extend_it():
    @dataclass(frozen=True)
    class Raised(declared(record)):
        z: int = 0

    assert records.replace(Raised(1, z=2), x=3) == Raised(3, z=2)
    for point in declared(record)(1), Raised(1, z=2):
        with pytest.raises(FrozenInstanceError):
            point.x = 2
        with pytest.raises(FrozenInstanceError):
            del point.x


def test_a_field_with_no_default_cannot_follow_one_with_a_default():
    @record()
    class Far(declared(record)):
        z: int

    with pytest.raises(TypeError, match="no default"):
        Far(1, (), 2)


def test_a_feat_loads_no_other_feats_rules():
    code = "import sys, karada; karada.roll(karada.Swim('9m'), karada.Character()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "karada.books.page.swimming" in loaded
    assert not {f"karada.books.page.{name}" for name in ("climbing", "hauling", "cards")} & {*loaded}


def test_a_named_tuple_behaves_as_the_standard_one():
    def seen(base):
        class Point(base):
            x: int
            y: int = 2

        point = Point(1)
        with pytest.raises(AttributeError):
            point.z = 1
        with pytest.raises((TypeError, ValueError)):
            point._replace(z=1)
        made = copy.deepcopy(point), point._replace(y=3), Point._make([4, 5]), Point(y=6, x=7)
        return repr(made), made, point.y, point._asdict(), Point.__match_args__, signature(Point)

    assert seen(tuples.NamedTuple) == seen(typing.NamedTuple)
