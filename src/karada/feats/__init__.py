"""What can be attempted, and with which inputs. Front ends are built from these; the rules are a book's."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self

from karada.engine.dice import Damage
from karada.engine.outcomes import Outcome
from karada.feats.kinds import LEFT_OUT, Basis, DamageDice, Hand, Hands, Other, Pace, ScoreOrOther, Someone
from karada.inputs.declare import NOT_GIVEN, Input, default, flag, inputs_of, optional, required
from karada.inputs.kinds import (
    LENGTH,
    LENGTH_WITH_UNIT,
    SCORE,
    SPEED,
    TIME,
    TIME_OR_NONE,
    WEIGHT,
    WEIGHT_OR_NONE,
    Choice,
    Whole,
)
from karada.records import KW_ONLY, record, replace
from karada.tuples import NamedTuple
from karada.words.errors import KaradaError
from karada.words.phrase import Phrase

MOST_LEGS = 100
MOST_ROLLS = 1000  # in one check
MOST_RETRIES = 100
JUMP = Choice("jump", ["high", "standing", "running"])
SURFACE = Choice(
    "surface",
    ["ladder", "tree", "mountain", "cliff", "building", "rope-up", "rope-down", "rappel"],
    Phrase("surface.otherwise"),
)
PACE = Pace("pace", ["sprint", "paced"])
GRIP = Choice("way", ["one-hand", "two-hands", "back", "shift"])
WAY = Choice("way", ["back", "drag", "sled", "cart", "wagon"])
TERRAIN = Choice("terrain", ["very-bad", "bad", "average", "good", "road"])


class Size(NamedTuple):
    """The input that a question about chance searches, in whole multiples of `unit`."""

    input: str
    unit: Fraction = Fraction(1)


class Activity:
    """Anything that can be a leg of a route: a record of inputs. `feat.<name>` is its wording."""

    __hash__: ClassVar[Any]  # a record sets it; declared so that a checker lets the classes be cached
    name: ClassVar[str]
    when_spent: ClassVar[Outcome | None] = Outcome.EXHAUSTED
    travels: ClassVar[bool] = False  # results have a distance and a time
    figures: ClassVar[tuple[str, ...]] = ()  # extra JSON keys, set in `Plan.figures`
    deals_damage: ClassVar[bool] = False
    can_succeed: ClassVar[bool] = True
    teamwork: ClassVar[bool] = False
    feels_load: ClassVar[bool] = True
    takes_luck: ClassVar[bool] = True  # whether it is spent unasked; not so where a failure only tires

    @property
    def takes_time(self) -> bool:
        """Whether its results have a time, even if it does not travel."""
        return False

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]  # every activity is a record


@record(kw_only=True)
class Feat(Activity):
    within: Input[Fraction | None] = optional(TIME)
    helped_by: Input[tuple[Hand, ...]] = default(Hands(), (), one="helped_by")

    example: ClassVar[dict[str, str]]  # values to start a form with
    skills: ClassVar[tuple[str, ...]] = ()
    size: ClassVar[Size | None] = None

    def other_ways(self) -> Iterable[dict[str, Any]]:
        """Changes to its inputs that a character might choose, to the same end."""
        return ()


@record(kw_only=True)
class Bearing(Feat):
    """A feat that can be done with a passenger."""

    carrying: Input[Other | None] = optional(Someone())


@record(kw_only=True)
class Falling(Bearing):
    """A feat that may end in a fall, and so says what is landed on."""

    soft: Input[bool] = flag()
    water: Input[bool] = flag()
    armor: Input[int] = default(SCORE, NOT_GIVEN)
    belayed_by: Input[Other | None] = optional(Someone(LEFT_OUT))

    also_compared = ("has_armor",)

    def __post_init__(self) -> None:
        if self.soft and self.water:
            raise inputs_of(Fall)["water"].error("fall.soft_and_water")

    @property
    def has_armor(self) -> bool:
        """Even of 0, which then takes the place of DR."""
        return self.armor is not NOT_GIVEN


@record()
class Run(Bearing):
    distance: Input[Fraction] = required(LENGTH, positional=True)
    fly: Input[bool] = flag()
    hold_breath: Input[bool] = flag()
    pace: Input[str | None] = optional(PACE)

    name = "run"
    takes_luck = False
    example: ClassVar = {"distance": "1km"}
    skills = ("running",)
    size = Size("distance")
    travels = True


@record()
class Swim(Bearing):
    distance: Input[Fraction | None] = optional(LENGTH, positional=True)
    fell_in: Input[bool] = flag()
    tread: Input[Fraction | None] = optional(TIME, opens_a_line=True)
    hold_breath: Input[bool] = flag()
    _: KW_ONLY
    shed_to: Input[Fraction | None] = optional(WEIGHT_OR_NONE)

    name = "swim"
    example: ClassVar = {"distance": "200m"}
    skills = ("swimming",)
    size = Size("distance")
    travels = True
    when_spent = Outcome.DROWNED

    def __post_init__(self) -> None:
        if self.distance is None and self.tread is None:
            raise inputs_of(Swim)["distance"].error("swim.neither")
        if self.distance and self.tread:
            raise inputs_of(Swim)["tread"].error("swim.both")


@record()
class Jump(Falling):
    kind: Input[str] = required(JUMP, positional=True)
    distance: Input[Fraction] = required(LENGTH_WITH_UNIT, positional=True, key="jump_distance")
    run_up: Input[Fraction | None] = optional(LENGTH)
    risky: Input[bool] = flag()
    drop: Input[Fraction | None] = optional(LENGTH)

    name = "jump"
    example: ClassVar = {"kind": "running", "distance": "4.5m"}
    skills = ("jumping",)
    size = Size("distance", Fraction(1, 100))
    figures = ("free_m",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.run_up and self.kind == "standing":
            raise inputs_of(Jump)["run_up"].error("jump.run_up_for_standing")

    def other_ways(self) -> Iterable[dict[str, Any]]:
        return [{"run_up": 4} if self.kind == "high" else {"kind": "running"}]


@record()
class Climb(Falling):
    height: Input[Fraction] = required(LENGTH, positional=True)
    surface: Input[str] = required(SURFACE)
    down: Input[bool] = flag()
    safety_rope: Input[Fraction | None] = optional(LENGTH)
    speed: Input[Fraction | None] = optional(SPEED)
    _: KW_ONLY
    retries: Input[int] = default(Whole(0, MOST_RETRIES), 0)
    above: Input[Fraction | None] = optional(LENGTH)
    hurry: Input[bool] = flag()
    hold_breath: Input[bool] = flag()

    name = "climb"
    example: ClassVar = {"height": "12m", "surface": "mountain"}
    skills = ("climbing",)
    size = Size("height")
    travels = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.retries and not (self.safety_rope or self.belayed_by):
            raise inputs_of(Climb)["retries"].error("climb.retries_need_a_rope")

    def other_ways(self) -> Iterable[dict[str, Any]]:
        yield {"surface": "rope-down" if self.goes_down else "rope-up"}
        yield {"retries": max(3, self.retries)} | ({} if self.safety_rope else {"safety_rope": 1})

    @property
    def goes_down(self) -> bool:
        return self.down or self.surface in ("rope-down", "rappel")


@record()
class Fall(Falling):
    height: Input[Fraction] = required(LENGTH, positional=True)
    _: KW_ONLY
    controlled: Input[bool] = flag()

    name = "fall"
    example: ClassVar = {"height": "5m"}
    skills = ("acrobatics",)
    when_spent = None
    can_succeed = False
    feels_load = False


@record()
class Lift(Feat):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    by: Input[str] = default(GRIP, "two-hands", key="lift_by")
    tries: Input[int | None] = optional(Whole(1, MOST_ROLLS))
    takes: Input[Fraction | None] = optional(TIME_OR_NONE)

    name = "lift"
    example: ClassVar = {"weight": "140kg"}
    size = Size("weight")
    figures = ("limit_kg",)
    teamwork = True
    feels_load = False

    @property
    def takes_time(self) -> bool:
        return self.takes is not None


@record()
class Haul(Bearing):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    distance: Input[Fraction] = required(LENGTH, positional=True)
    by: Input[str] = required(WAY, key="haul_by")
    paved: Input[bool] = flag()
    terrain: Input[str] = default(TERRAIN, "average")
    rain: Input[bool] = flag()
    hot: Input[bool] = flag()
    forced: Input[bool] = flag()
    hold_breath: Input[bool] = flag()

    name = "haul"
    example: ClassVar = {"weight": "150kg", "distance": "50m", "by": "drag"}
    size = Size("distance")
    travels = True
    teamwork = True

    def other_ways(self) -> Iterable[dict[str, Any]]:
        return ({"by": way} for way in WAY.keys if way != "sled")


@record()
class Throw(Feat):
    weight: Input[Fraction] = required(WEIGHT, positional=True)
    distance: Input[Fraction | None] = optional(LENGTH, positional=True)
    unaimed: Input[bool] = flag()

    name = "throw"
    example: ClassVar = {"weight": "4kg"}
    skills = ("throwing",)
    figures = ("range_m", "damage_dice")
    deals_damage = True
    feels_load = False

    def other_ways(self) -> Iterable[dict[str, Any]]:
        return [{"unaimed": True}]


@record()
class Check(Falling):
    what: Input[str | int] = required(Basis(), positional=True)
    against: Input[int | Other | None] = optional(ScoreOrOther())
    times: Input[int | None] = optional(Whole(1, MOST_ROLLS))
    tries: Input[int | None] = optional(Whole(1, MOST_ROLLS))
    takes: Input[Fraction | None] = optional(TIME_OR_NONE)
    fail_fatigue: Input[int] = default(SCORE, 0)
    fail_damage: Input[Damage | None] = optional(DamageDice())
    fail_delay: Input[Fraction | None] = optional(TIME)
    fail_fall: Input[Fraction | None] = optional(LENGTH)
    hold_breath: Input[bool] = flag()

    name = "check"
    example: ClassVar = {"what": "dx"}
    skills = ("swimming", "climbing", "acrobatics", "jumping", "throwing")
    teamwork = True
    when_spent = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.times and self.tries:
            raise inputs_of(Check)["tries"].error("check.times_and_tries")

    @property
    def takes_time(self) -> bool:
        return True


@record()
class Rescue(Feat):
    victim: Input[int | Other] = required(ScoreOrOther())

    name = "rescue"
    example: ClassVar = {"victim": "10"}
    skills = ("swimming",)


@record()
class Hoist(Feat):
    height: Input[Fraction] = required(LENGTH, positional=True)
    carrying: Input[Other | None] = optional(Someone())
    down: Input[bool] = flag()
    soft: Input[bool] = flag()
    water: Input[bool] = flag()

    name = "hoist"
    example: ClassVar = {"height": "6m"}
    travels = True
    teamwork = True
    feels_load = False

    def __post_init__(self) -> None:
        if self.soft and self.water:
            raise inputs_of(Hoist)["water"].error("fall.soft_and_water")


@record()
class March(Bearing):
    distance: Input[Fraction] = required(LENGTH, positional=True)
    terrain: Input[str] = default(TERRAIN, "average")
    rain: Input[bool] = flag()
    hot: Input[bool] = flag()
    forced: Input[bool] = flag()

    name = "march"
    takes_luck = False
    example: ClassVar = {"distance": "90km"}
    travels = True
    figures = ("km_a_day",)


@record()
class Rest(Activity):
    time: Input[Fraction] = required(TIME, positional=True)

    name = "rest"
    when_spent = None


@record()
class Hit(Activity):
    harm: Input[Damage] = required(DamageDice(), positional=True)
    _: KW_ONLY
    armor: Input[int] = default(SCORE, NOT_GIVEN, key="hit_armor")
    within: Input[Fraction | None] = optional(TIME)

    name = "hit"
    when_spent = None
    feels_load = False
    also_compared = Falling.also_compared

    @property
    def has_armor(self) -> bool:
        return self.armor is not NOT_GIVEN


class Leg(NamedTuple):
    """A feat, a rest or a hit. Its own modifier replaces the route's, and `luck` adds to the route's."""

    activity: Activity
    modifier: int | None = None
    luck: bool = False
    load: Fraction | None = None  # from this leg on


@record()
class Route:
    """It goes on after a success, a setback, or a leg that is itself a fall. Anything else ends it."""

    legs: tuple[Leg, ...]
    within: Input[Fraction | None] = optional(TIME)

    def __init__(self, legs: Iterable[Leg | Activity], within: Fraction | str | None = None) -> None:
        object.__setattr__(self, "within", inputs_of(Route)["within"].read(within))
        object.__setattr__(self, "legs", tuple(leg if isinstance(leg, Leg) else Leg(leg) for leg in legs))
        if not 1 <= len(self.legs) <= MOST_LEGS:
            raise KaradaError("route.leg_count", most=MOST_LEGS).about("legs")
        if not all(isinstance(leg.activity, Activity) for leg in self.legs):
            raise TypeError("each leg must be a feat, a Rest, a Hit or a Leg")

    def with_legs(self, legs: Iterable[Leg]) -> "Route":
        return Route(legs, self.within)
