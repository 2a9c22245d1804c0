"""A rest, as a leg of a route."""

from karada.books.actions import Action
from karada.books.plan import Plan
from karada.books.terms import TIME_TO_REST_A_POINT
from karada.books.timing import at_finish, keep_up
from karada.engine.actor import Actor, beat
from karada.engine.course import Course
from karada.feats import Rest


def lay_out(plan: Plan, rest: Rest) -> Course:
    points = rest.time // plan[TIME_TO_REST_A_POINT]
    return keep_up(plan, rest.time, at_finish(Action(lambda _: beat(_recover, points))))


def _recover(rester: Actor, points: int) -> None:
    rester.recover(points)
