"""`@record()` is `@dataclass(frozen=True)`, but quick to declare. Every command waits for some thirty.

`dataclasses` loads `inspect`, and compiles six methods for each class, used or not. Here nothing is compiled.
The functions of `dataclasses` take a record all the same.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, dataclass_transform

from karada.lazy import OnFirstUse
from karada.tuples import NamedTuple

__all__ = ["KW_ONLY", "field", "fields_of", "record", "replace"]

_Class = TypeVar("_Class", bound=type)
_MISSING: Any = object()
_set = object.__setattr__


class Field(NamedTuple):
    default: Any = _MISSING
    compare: bool = True
    kw_only: bool = False
    annotation: Any = None


if TYPE_CHECKING:  # a checker knows these by name
    from dataclasses import KW_ONLY, field, replace
else:
    KW_ONLY = object()
    field = Field

    def replace(original, /, **changes):
        own = vars(type(original))  # a user's subclass may be a real dataclass, with more fields
        names = own.get("__record_fields__") or own.get("__dataclass_fields__") or original.__record_fields__
        return type(original)(**({name: getattr(original, name) for name in names} | changes))


def fields_of(cls: type) -> dict[str, Field]:
    """Those that it inherits come first."""
    return getattr(cls, "__record_fields__", {})


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, kw_only: bool = False, eq: bool = True) -> Callable[[_Class], _Class]:
    """A class may name properties that tell two apart in `also_compared`."""

    def declare(cls: Any) -> Any:
        cls.__record_fields__ = fields = fields_of(cls) | _own_fields(cls, kw_only)
        cls.__match_args__ = tuple(name for name, each in fields.items() if not each.kw_only)  # type: ignore[misc]
        cls.__replace__ = replace
        _freeze(cls)
        if eq:
            _compare_by(cls, [*_compared(cls), *getattr(cls, "also_compared", ())])
        if "__repr__" not in vars(cls):
            cls.__repr__ = _shown
        if "__init__" not in vars(cls):
            cls.__init__ = OnFirstUse(cls, "__init__", _init)
        for name in ("__dataclass_fields__", "__dataclass_params__"):
            setattr(cls, name, OnFirstUse(cls, name, partial(_as_a_dataclass_has_it, name)))
        return cls

    return declare


def _own_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    fields = {}
    for name, annotation in cls.__annotations__.items():
        if annotation is KW_ONLY:
            kw_only = True
        elif getattr(annotation, "__origin__", annotation) is not ClassVar:
            given = getattr(cls, name, _MISSING)
            options = given if isinstance(given, Field) else Field(given)
            fields[name] = options._replace(kw_only=kw_only, annotation=annotation)
    return fields


def _compared(cls: type) -> list[str]:
    return [name for name, each in fields_of(cls).items() if each.compare]


def _compare_by(cls: Any, names: list[str]) -> None:
    values = attrgetter(*names)
    cls.__eq__ = lambda self, other: type(other) is type(self) and values(self) == values(other)
    cls.__hash__ = lambda self: hash(values(self))


def _shown(self: object) -> str:
    values = ", ".join(f"{name}={getattr(self, name)!r}" for name in _compared(type(self)))
    return f"{type(self).__name__}({values})"


def _freeze(cls: Any) -> None:
    """A subclass that is no record may have attributes of its own."""

    def check(self: object, name: str, verb: str) -> None:
        if type(self) is cls or name in fields_of(cls):
            _refuse(f"cannot {verb} field {name!r}")

    def assign(self: object, name: str, value: object) -> None:
        check(self, name, "assign to")
        super(cls, self).__setattr__(name, value)

    def delete(self: object, name: str) -> None:
        check(self, name, "delete")
        super(cls, self).__delattr__(name)

    cls.__setattr__, cls.__delattr__ = assign, delete


def _refuse(message: str) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(message)


def _init(cls: Any) -> Any:
    """`_any_init` with this record's parameters, so that Python checks each call and shows a signature."""
    fields, positional = fields_of(cls), cls.__match_args__
    named = [name for name in fields if name not in positional]
    defaults = {name: each.default for name, each in fields.items() if each.default is not _MISSING}
    if (optional := [name in defaults for name in positional]) != sorted(optional):
        raise TypeError(f"{cls.__name__} has a field with no default after one with a default")
    code = _any_init.__code__.replace(
        co_varnames=("self", *positional, *named),
        co_argcount=1 + len(positional),
        co_kwonlyargcount=len(named),
        co_nlocals=1 + len(fields),
    )
    init = FunctionType(code, globals(), "__init__")
    init.__qualname__ = f"{cls.__qualname__}.__init__"
    init.__defaults__ = tuple(defaults[name] for name in positional if name in defaults)
    init.__kwdefaults__ = {name: defaults[name] for name in named if name in defaults}
    init.__annotations__ = {name: each.annotation for name, each in fields.items()} | {"return": None}
    return init


def _any_init(self: Any) -> None:
    _fill(self, locals())


def _fill(made: Any, arguments: dict[str, Any]) -> None:
    for name in made.__record_fields__:
        _set(made, name, arguments[name])
    if hasattr(made, "__post_init__"):
        made.__post_init__()


def _as_a_dataclass_has_it(attribute: str, cls: type) -> Any:
    """From a real one with the same fields, to describe the record to `dataclasses`."""
    import dataclasses

    described = []
    for name, each in fields_of(cls).items():
        options = {key: value for key, value in each._asdict().items() if value is not _MISSING}
        described.append((name, options.pop("annotation"), dataclasses.field(**options)))
    return getattr(dataclasses.make_dataclass(cls.__name__, described, frozen=True), attribute)
