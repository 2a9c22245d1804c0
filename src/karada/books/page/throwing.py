"""投げる、ぶつける: how far a thing can be thrown, whether it hits, and what damage it does."""

from karada.books import remedies
from karada.books.actions import FAIL, deal, roll
from karada.books.chapter import Chapter
from karada.books.figures import because, better_of, if_given, named
from karada.books.formula import exact
from karada.books.house import ThrowRow
from karada.books.plan import Plan, Target
from karada.books.terms import DX, ST, THROWING
from karada.books.timing import at_once
from karada.books.units import kg, m
from karada.engine.course import Course
from karada.engine.dice import Damage
from karada.feats import Throw
from karada.words.numbers import Exact, ratio
from karada.words.phrase import Phrase

# Whatever can be lifted in two hands can be thrown.
HEAVIEST = ST * 12 * kg

# An aimed throw is on Throwing or on DX-3 (our ruling: the better). An unaimed one is on DX.
UNSKILLED = DX - because("term.unskilled", 3)
AIMED = Target("roll.aimed", if_given("throwing", better_of(THROWING, UNSKILLED), otherwise=UNSKILLED))
UNAIMED = Target("roll.unaimed", DX)

# The range is the base distance for the weight, times ST.
BASE_DISTANCE = named("term.base_distance")
RANGE = named("term.range", BASE_DISTANCE * ST * m)

# fmt: off
BASE_DISTANCES = {
    # kg: base distance
    0.5: 3.5,       10:   0.6,
    0.7: 3.0,       12.5: 0.5,
    1:   2.5,       15:   0.4,
    1.5: 1.9,       20:   0.3,
    2:   1.5,       25:   0.25,
    2.5: 1.2,       30:   0.2,
    3.5: 1.0,       40:   0.15,
    5:   0.8,       50:   0.1,
    7.5: 0.7,       100:  0.05,
}
# Our ruling: past the table the base distance is this over the weight, as 5/50 and 5/100 are in it.
PAST_THE_TABLE = 5

DAMAGE_COLUMNS = (5, 25, 50)  # kg
DAMAGE = {
    # ST        up to 5 kg  up to 25  under 50  50 and more
    (5, 6):     ("1D-5",    "1D-4",   "1D-5",   "--"),
    (7, 8):     ("1D-4",    "1D-3",   "1D-3",   "--"),
    (9, 10):    ("1D-3",    "1D-2",   "1D-2",   "1D-3"),
    (11, 12):   ("1D-2",    "1D-1",   "1D-1",   "1D-2"),
    (13, 14):   ("1D-1",    "1D",     "1D",     "1D"),
    (15, 16):   ("1D",      "1D+1",   "1D+2",   "1D+2"),
    (17, 18):   ("1D+1",    "1D+2",   "2D-2",   "2D-1"),
    (19, 20):   ("1D+2",    "2D-2",   "2D-1",   "2D"),
    (21, 25):   ("1D+4",    "2D+2",   "2D+3",   "3D-2"),
    (26, 30):   ("2D+2",    "3D",     "3D+3",   "4D-2"),
}
# fmt: on
# Past the last row, each so many ST add +1 (our ruling: part of them too). After +3 comes another die,
# at -2. So for up to 5 kg, ST 30 is 2D+2, 31 and 32 are 2D+3, and 33 and 34 are 3D-2.
ST_FOR_A_STEP = 2
HIGHEST_ADDS, LOWEST_ADDS = +3, -2

# For the reference: what the page says, and our rulings where it is silent.
RULES = Chapter("feat.throw")
RULES.page("rule.throw.range", heaviest=HEAVIEST, range=RANGE)
NEXT_ROW = RULES.ruling("rule.throw.row", last=max(BASE_DISTANCES), past=PAST_THE_TABLE)
RULES.page("rule.throw.aim", unskilled=UNSKILLED)
RULES.ruling("rule.throw.columns", weakest=min(DAMAGE)[0])
PAST_THE_LAST_ROW = RULES.ruling(
    "rule.throw.beyond", last=max(DAMAGE)[1], step=ST_FOR_A_STEP, highest=HIGHEST_ADDS, lowest=LOWEST_ADDS
)


def lay_out(plan: Plan, throw: Throw) -> Course:
    plan.require_strength()
    if throw.weight > plan[HEAVIEST]:
        raise remedies.too_heavy_to_throw(plan, HEAVIEST)

    plan.let(BASE_DISTANCE, base_distance(plan, throw.weight))
    reach = plan.figures["range_m"] = plan.show(RANGE)
    dice = damage(plan, throw.weight)
    plan.figures["damage_dice"] = dice and str(dice)
    plan.tell(Phrase("fact.throw.damage", dice=str(dice)) if dice else Phrase("fact.throw.harmless"))
    if throw.distance and throw.distance > reach:
        raise remedies.too_far_to_throw(reach)

    aim = UNAIMED if throw.unaimed else AIMED
    check = plan.check(aim)
    plan.require_hope(check, lambda short: remedies.easier_throw(short, plan.rolled_on(UNAIMED)))
    # A hit deals the table's damage, if there is any.
    return at_once(plan, roll(aim, on_failure=FAIL, on_success=dice and deal(dice)))


def base_distance(plan: Plan, weight: Exact) -> Exact:
    """The first row holds for anything lighter. Between rows, the heavier does, unless by a house rule."""
    table = {exact(row): exact(distance) for row, distance in BASE_DISTANCES.items()}
    if weight in table or weight < min(table):
        return table[max(weight, min(table))]
    if weight < max(table) and plan.plays(ThrowRow.LIGHTER):
        return table[max(row for row in table if row < weight)]
    plan.cite(NEXT_ROW)
    if weight > max(table):
        return ratio(PAST_THE_TABLE, weight)
    return table[min(row for row in table if row > weight)]


def damage(plan: Plan, weight: Exact) -> Damage | None:
    """A weight on the edge of a column is in the lighter one, except at the last. "--" is no damage."""
    st, (light, medium, heavy) = plan.who.st, DAMAGE_COLUMNS
    column = 0 if weight <= light else 1 if weight <= medium else 2 if weight < heavy else 3
    rows_reached = [row for row in DAMAGE if st >= row[0]]
    if not rows_reached or DAMAGE[rows_reached[-1]][column] == "--":
        return None
    dice, adds, *_ = Damage.written(DAMAGE[rows_reached[-1]][column])
    for _ in range(rows_reached[-1][1], st, ST_FOR_A_STEP):
        plan.cite(PAST_THE_LAST_ROW)
        dice, adds = (dice + 1, LOWEST_ADDS) if adds == HIGHEST_ADDS else (dice, adds + 1)
    return Damage(dice, adds)
