"""Declares a record's fields as inputs, which read what is typed and describe themselves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from karada.inputs.kinds import Flag, Kind
from karada.inputs.quantities import as_meant
from karada.words.errors import KaradaError
from karada.words.measures import in_force
from karada.words.names import as_typed, called
from karada.words.phrase import Joined, Later, Phrase, Text

T = TypeVar("T")
Given = str | int | float | Fraction | Decimal | Sequence[int | str | None] | Mapping[str, int] | None


class _NotGiven(int):
    """Reads as 0, for an input where a 0 that was given means something else."""

    def __reduce__(self) -> str:
        return "NOT_GIVEN"


NOT_GIVEN = _NotGiven()


class Input(Generic[T]):
    """Its catalogue keys are `input.<key>` for the label and `input.<key>.help`."""

    __class_getitem__: Any = classmethod(GenericAlias)  # as a list's, which is quicker than Generic's

    def __init__(
        self,
        kind: Kind[Any],
        default: Any,
        *,
        required: bool = False,
        positional: bool = False,
        opens_a_line: bool = False,
        key: str = "",
        one: str = "",
    ) -> None:
        self.one = one  # for a list: what one item is called, as its repeatable flag is
        self.opens_a_line = opens_a_line  # its name may stand for the feat in chat
        self.kind = kind
        self.default = default
        self.required = required
        self.positional = positional
        self._key = key

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.key = f"input.{self._key or name}"
        self.label = Phrase(self.key)
        self.help = Phrase(f"{self.key}.help")
        self.flag = "--" + (self.one or name).replace("_", "-")

    if TYPE_CHECKING:  # with no __get__ at run time, a value is read straight from the instance

        def __get__(self, instance: object, owner: type) -> T: ...

    def __set__(self, instance: object, given: "Given | Input[T]") -> None:
        if given is self and not self.required:  # a record takes the input itself for the default
            instance.__dict__[self.name] = self.default
        else:
            instance.__dict__[self.name] = self.read(None if given is self else given)

    def __repr__(self) -> str:
        return repr(self.default)  # as a signature shows it

    def read(self, given: object) -> Any:
        try:
            if given is not None:
                return given if given is self.default else self.kind.read(given)
            if self.required:
                raise self._missing()
        except KaradaError as error:
            raise error.about(self.name, self.label) from None
        return self.default

    @property
    def choices(self) -> Mapping[str, str]:
        return self.kind.keys

    def shown(self, value: Any) -> Text | None:
        """A value for people to read, after its label if it needs one."""
        if isinstance(value, bool):
            return self.label if value else None
        return Joined([None if self.positional else self.label, Later(partial(self._sized, value))])

    def _sized(self, value: Any) -> Text:
        is_measure = isinstance(value, Fraction)
        return self.kind.show(as_meant(value, self.kind.name, in_force()) if is_measure else value)

    def error(self, key: str, /, **values: object) -> KaradaError:
        return KaradaError(key, **values).about(self.name, self.label)

    def _missing(self) -> KaradaError:
        if self.choices:
            return KaradaError("value.missing_choice", choices=as_typed(self.choices))
        return KaradaError("value.missing", example=Phrase(f"example.{self.kind.name}"))


Filled = Iterable[tuple[Input[Any], Any]]  # inputs, each with its value


def required(kind: Kind[T], *, positional: bool = False, key: str = "") -> Input[T]:
    return Input(kind, None, required=True, positional=positional, key=key)


def optional(kind: Kind[T], *, positional: bool = False, opens_a_line: bool = False) -> Input[T | None]:
    return Input(kind, None, positional=positional, opens_a_line=opens_a_line)


def default(kind: Kind[T], value: T, *, key: str = "", one: str = "") -> Input[T]:
    return Input(kind, value, key=key, one=one)


def flag() -> Input[bool]:
    return Input(Flag(), False)


def loose(name: str, field: Input[T]) -> Input[T]:
    """An input that belongs to no class, to be used through `read`."""
    field.__set_name__(object, name)
    return field


@cache
def inputs_of(declared: type) -> dict[str, Input[Any]]:
    """Its own come first, then those that it inherits."""
    found = {name: value for owner in declared.__mro__ for name, value in vars(owner).items()}
    return {name: value for name, value in found.items() if isinstance(value, Input)}


def given_inputs(record: object) -> Iterator[tuple[Input[Any], Any]]:
    """The inputs of a record that differ from their defaults, with their values."""
    declared: type = type(record)
    for name, field in inputs_of(declared).items():
        value = getattr(record, name)
        if value is not field.default and (field.default is NOT_GIVEN or value != field.default):
            yield field, value


def filled(inputs: Mapping[str, Input[Any]], values: Mapping[str, Any]) -> Filled:
    return [(inputs[name], value) for name, value in values.items()]


def pick(declared: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a front end's values that were given and belong to this class."""
    return {name: values[name] for name in inputs_of(declared) if values.get(name) not in (None, [])}


def exclusive(first: str, second: str) -> KaradaError:
    """The error for two options that cannot be given together."""
    return KaradaError(
        "options.exclusive", first=called(first, f"input.{first}"), second=called(second, f"input.{second}")
    ).about(second)
