"""Frozen dataclasses that are quick to declare. Every command waits for some thirty of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, kw_only: bool = False) -> Callable[[_Class], _Class]:
    """As `dataclass(frozen=True)`, which compiles a comparison, a hash and a repr anew for each class."""

    def declare(cls: Any) -> Any:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or a slow signature is written in its place
        dataclass(cls, frozen=True, eq=False, repr=False, kw_only=kw_only)
        names = [each.name for each in fields(cls) if each.compare]
        values = attrgetter(*names, *getattr(cls, "also_compared", ()))

        def equals(self: object, other: object) -> bool:
            return type(other) is type(self) and values(self) == values(other)

        def shown(self: object) -> str:
            return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

        cls.__eq__, cls.__hash__ = equals, lambda self: hash(values(self))
        if "__repr__" not in vars(cls):
            cls.__repr__ = shown
        return cls

    return declare
