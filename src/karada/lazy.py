"""Values that are worked out when they are first read.

`cached_property` is without Python 3.11's lock, by which one heavy question holds up every other thread's.
"""

import functools
import sys
from collections import UserDict
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: object, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


__all__ = ["LazyDict", "LazyValues", "OnFirstUse", "cached_property", "deferred"]
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class LazyDict(UserDict[str, _Value]):
    """Filled when it is first read, unless the key is one of those that are `known` beforehand."""

    def __init__(self, fill: Callable[[], dict[str, _Value]], known: Mapping[str, _Value] = {}) -> None:
        self._fill, self._known = fill, known

    @cached_property
    def data(self) -> dict[str, _Value]:  # type: ignore[override]
        return self._fill()

    def __getitem__(self, key: str) -> _Value:
        return (self._known if key in self._known and "data" not in vars(self) else self.data)[key]


class LazyValues(Mapping[_Key, _Value]):
    """Its keys are known at once. Each value is made when it is first read."""

    def __init__(self, makers: Mapping[_Key, Callable[[], _Value]]) -> None:
        self._makers = makers
        self._made: dict[_Key, _Value] = {}

    def __getitem__(self, key: _Key) -> _Value:
        if key not in self._made:
            self._made.setdefault(key, self._makers[key]())
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._makers

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


class OnFirstUse:
    """Stands for a method or other attribute of a class, which `make(cls)` gives when it is first read."""

    def __init__(self, cls: type, name: str, make: Callable[[Any], Any]) -> None:
        self._cls, self._name, self._make = cls, name, make

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        made = self._make(self._cls)
        setattr(self._cls, self._name, made)
        return made.__get__(instance, owner) if hasattr(made, "__get__") else made


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is loaded by the first call."""
    find = functools.cache(lambda: getattr(import_module(module), function))
    return lambda *arguments, **named: find()(*arguments, **named)
