"""The rules that 0.1.0 rolled by, where they differ. They serve only to read the totals that it stored."""

from functools import cache, partial

from karada.books.book import Book
from karada.books.formula import Formula, Number
from karada.books.gurps4.throwing import FITS_THE_HAND
from karada.books.joining import LONGEST_HAUL, Position
from karada.books.page import PAGE
from karada.books.plan import Plan
from karada.books.shelf import BOOKS
from karada.books.terms import HIT_POINTS
from karada.engine.course import Course
from karada.feats import Activity, Check, Fall, Haul, March, Run
from karada.inputs.kinds import LARGEST_SCORE, WEIGHT
from karada.records import replace
from karada.scenes.attempt import Terms
from karada.words.numbers import Exact


class _FirstTerms(Terms):
    """Its `book_name` is a pair, so that no plan is cached for both it and the book as it is now."""

    @property
    def book(self) -> Book:
        return _first_book(*self.book_name)


def first_terms(terms: Terms, weakens: bool, pursuers_run: Exact = 0) -> Terms:
    """In a chase, the length of the `pursuers_run` decided everyone's pace on the first leg."""
    return _FirstTerms(terms.rules, terms.modifier, (terms.book_name, weakens, pursuers_run))  # type: ignore[arg-type]


@cache
def _first_book(name: str, weakens: bool, pursuers_run: Exact) -> Book:
    book = BOOKS[name]
    feats = {
        feat: rules._replace(lay_out=partial(_lay_out, book, pursuers_run))
        for feat, rules in book.feats.items()
    }
    never_collapsing: dict[Formula, Formula] = {} if weakens else {HIT_POINTS: Number(LARGEST_SCORE**3)}
    return book.but(name, {FITS_THE_HAND: Number(WEIGHT.most), **never_collapsing}, feats)


def _lay_out(book: Book, pursuers_run: Exact, plan: Plan, feat: Activity) -> Course:
    """Each leg was a feat of its own."""
    length = getattr(feat, "distance", None) or 0
    is_first_run = (
        isinstance(feat, Run) and plan.position.behind is None and plan.position.whole >= pursuers_run
    )
    plan.position = Position(plan.position.in_route, max(length, pursuers_run * is_first_run))
    match feat:
        case Check(fail_fall=height) if height:
            feat = feat.but(tries=None)
        case March(terrain="good"):
            feat = feat.but(terrain="road")
        case Haul() if length > LONGEST_HAUL:
            course: Course = book.feats[Haul].lay_out(plan, replace(feat, distance=LONGEST_HAUL))
            return course._replace(metres=length)
    laid_out: Course = (PAGE if isinstance(feat, Fall) else book).feats[type(feat)].lay_out(plan, feat)
    return laid_out
