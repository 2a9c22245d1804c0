"""One solver on one workload, in a process of its own: SOLVER FEAT METRES POOL."""

import gc
import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from time import process_time
from typing import Any

from karada import Character, HouseRules, Run, Swim, odds

SCORES = range(10, 15)
Solver = Callable[[str, int, int, int], dict[int, Fraction]]


def ticks(feat: str, metres: int, score: int) -> Iterator[str]:
    """What the peers have to model, in order."""
    for at in range(metres + 1):
        if at and at % 100 == 0:
            yield "toll" if feat == "run" and at % 500 == 0 else "stamina"
        if feat == "swim" and at % (30 * score) == 0 and at < metres:
            yield "water"


def karada() -> Solver:
    """The one solver, which goes tick by tick for the library and for every report alike."""
    import karada.books.page.running  # no one's imports are timed, and a feat's rules load on first use
    import karada.books.page.swimming  # noqa: F401

    def solve(feat: str, metres: int, pool: int, score: int) -> dict[int, Fraction]:
        who = Character(ht=score, swimming=score, fp=pool)
        subject = (Run if feat == "run" else Swim)(metres)
        return odds(subject, who, rules=HouseRules(drowning="per-roll")).fatigue

    return solve


def _chances(die: Any) -> dict[int, Fraction]:
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def chain() -> Solver:
    """icepool as its manual suggests: a chain over (tick, fatigue)."""
    from icepool import Die, d6

    def solve(feat: str, metres: int, pool: int, score: int) -> dict[int, Fraction]:
        schedule, passes = list(ticks(feat, metres, score)), 3 @ d6 <= score
        drowning = Die([pool])
        for cost in reversed(range(pool)):
            drowning = passes.if_else(cost, drowning)
        costs = {"stamina": passes.if_else(0, 1), "toll": passes.if_else(1, 2), "water": drowning}

        def step(tick: int, fatigue: int) -> Any:
            return costs[schedule[tick]].map(lambda cost: (tick + 1, min(pool, fatigue + cost)))

        return _chances(Die([(0, 0)]).map(step, repeat=len(schedule)).marginals[1])

    return solve


def tuned() -> Solver:
    """icepool tuned by hand: a loop over fatigue alone, with drowning in closed form."""
    from icepool import Die, d6

    def solve(feat: str, metres: int, pool: int, score: int) -> dict[int, Fraction]:
        passes = (3 @ d6 <= score).simplify()
        good, bad, ways = passes.quantity(True), passes.quantity(False), passes.denominator()
        drowning = {cost: bad**cost * good * ways ** (pool - cost - 1) for cost in range(pool)} | {
            pool: bad**pool
        }
        costs = {"stamina": Die({0: good, 1: bad}), "toll": Die({1: good, 2: bad}), "water": Die(drowning)}
        fatigue = Die([0])
        for tick in ticks(feat, metres, score):
            fatigue = (fatigue + costs[tick]).clip(None, pool)
        return _chances(fatigue)

    return solve


def main(solver: str, feat: str, metres: str, pool: str) -> None:
    solve = {"karada": karada, "chain": chain, "tuned": tuned}[solver]()
    seconds, digest = [], hashlib.sha256()
    gc.collect()  # or the first call may pay for searching what was imported
    for score in SCORES:
        start = process_time()
        answer = solve(feat, int(metres), int(pool), score)
        seconds.append(process_time() - start)
        digest.update(
            str([(k, hex(p.numerator), hex(p.denominator)) for k, p in sorted(answer.items())]).encode()
        )
    print(json.dumps({"seconds": seconds, "answers": digest.hexdigest()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
