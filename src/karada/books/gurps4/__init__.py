"""GURPS 4th edition, in yards and pounds, and as its Japanese translation prints it."""

from karada import feats
from karada.books.book import rules_in
from karada.books.gurps4 import body, effort, traits
from karada.books.page import PAGE, breathing
from karada.books.stats import SKILLS
from karada.lazy import LazyValues, deferred
from karada.words.measures import IMPERIAL, METRIC

GURPS4 = PAGE.but(
    "gurps4",
    body.FORMULAS | body.LIFT_IN_POUNDS,
    LazyValues(
        {
            feats.Run: rules_in(f"{__name__}.running", card="run"),
            feats.Swim: rules_in(f"{__name__}.swimming", card="swim"),
            feats.Jump: rules_in(f"{__name__}.jumping", card="jump"),
            feats.Climb: rules_in(f"{__name__}.climbing", card="climb", table="climb"),
            feats.Fall: rules_in(f"{__name__}.falling", card="fall", table="fall"),
            feats.Lift: rules_in(f"{__name__}.lifting", card="lift"),
            feats.Haul: rules_in(f"{__name__}.hauling", card="haul"),
            feats.Hoist: rules_in(f"{__name__}.hoisting"),
            feats.Throw: rules_in(f"{__name__}.throwing", card="throw", table="throw"),
            feats.March: rules_in(f"{__name__}.marching", card="march"),
        }
    ),
    characters=(body.RULES, traits.RULES, effort.RULES, breathing.RULES),
    teams=body.TEAMS,
    landing=deferred(f"{__name__}.falling", "landing"),
    weakens=lambda _: True,
    skills=frozenset(SKILLS),
    lacks=frozenset({"metal_armor"}),
    switches=frozenset({"low_target", "fall_from"}),
    units=IMPERIAL,
    summary=deferred(f"{__name__}.cards", "summary"),
    about=body.ABOUT,
    examples={
        "run": {"distance": "1mi"},
        "swim": {"distance": "200yd"},
        "jump": {"distance": "15ft"},
        "climb": {"height": "30ft"},
        "fall": {"height": "5yd"},
        "lift": {"weight": "175lb"},
        "haul": {"weight": "150lb", "distance": "50yd"},
        "throw": {"weight": "8lb"},
        "march": {"distance": "100mi"},
        "chase": {"distance": "500yd", "lead": "20yd"},
    },
)
GURPS4_METRIC = GURPS4.but(
    "gurps4-metric",
    body.LIFT_IN_KILOGRAMS,
    units=METRIC,
    examples={"lift": {"weight": "85kg"}, "haul": {"weight": "75kg"}},
)
BOOKS = (GURPS4, GURPS4_METRIC)
