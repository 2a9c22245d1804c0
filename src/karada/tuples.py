"""`typing.NamedTuple`, but quick to declare. Every command waits for some sixty."""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any

from karada.lazy import OnFirstUse

__all__ = ["NamedTuple"]

_MOST_FIELDS = 32
# The standard library's field readers suit any tuple, and are quicker than a property.
_READERS = dict(vars(namedtuple("_Wide", [f"at{place}" for place in range(_MOST_FIELDS)])))


class _Named(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    @classmethod
    def _make(cls, values: Any) -> Any:
        return cls(*values)

    def _replace(self, /, **changes: Any) -> Any:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise ValueError(f"Got unexpected field names: {list(changes)!r}")
        return changed

    __replace__ = _replace

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self._asdict().items())})"


@cache
def _code_of_new(count: int) -> Any:
    """Compiling is slow, so all tuples of one length share this."""
    names = "".join(f"at{place}, " for place in range(count))
    return eval(f"lambda _cls, {names}: _new(_cls, ({names}))").__code__


def _constructor(cls: Any) -> Any:
    code = _code_of_new(len(cls._fields)).replace(co_varnames=("_cls", *cls._fields))
    new = FunctionType(code, {"_new": tuple.__new__})
    new.__defaults__, new.__annotations__ = tuple(cls._field_defaults.values()), cls.__annotations__
    new.__name__, new.__qualname__ = "__new__", f"{cls.__name__}.__new__"
    new.__module__ = cls.__module__
    return staticmethod(new)


class _Declaring(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        made: Any = type(name, (_Named,), body | {"__slots__": ()})
        made._fields = names = tuple(made.__annotations__)
        made.__match_args__ = names  # type: ignore[misc]
        made._field_defaults = defaults = {each: body[each] for each in names if each in body}
        if tuple(defaults) != names[len(names) - len(defaults) :]:
            raise TypeError(f"{name} has a field with no default after one with a default")
        for place, each in enumerate(names):
            setattr(made, each, _READERS[f"at{place}"])
        made.__new__ = OnFirstUse(made, "__new__", _constructor)
        return made


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = type.__new__(_Declaring, "NamedTuple", (), {})
