"""Where a question's characters, book and house rules come from."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Self

from karada.app.choosing import select, with_unique_names
from karada.app.role import GAME_MASTER, Forbidden, Role
from karada.books.house import SWITCHES, amended
from karada.books.shelf import BOOK
from karada.campaign.records import Member
from karada.scenes.attempt import Terms
from karada.scenes.play import Play
from karada.words.errors import KaradaError
from karada.words.measures import shown_in

if TYPE_CHECKING:
    from karada.campaign.store import Campaign
    from karada.sheets.sheet import Sheet

# Given a play, and a way to bring it up to date with the sheets.
Asker = Callable[[Play, Callable[[Play], Play]], Play | None]


class NoCampaign(KaradaError):
    """The caller has not been let into the campaign."""


class Transactions:
    """A context and all its copies share one, so that none waits for a lock that another holds."""

    def __init__(self) -> None:
        self.current: Campaign | None = None
        self.has_written = False
        self._holder: tuple[ExitStack, Callable[[Campaign], None]] | None = None

    @contextmanager
    def opened(self, path: Path, write: bool) -> Iterator["Campaign"]:
        if self.current:
            yield self.current
            return
        with ExitStack() as stack:
            campaign = stack.enter_context(self._begun(path, write))
            if not (write and self._holder):
                yield campaign
                return
            held, on_lock = self._holder
            on_lock(campaign)
            yield campaign
            held.push(stack.pop_all())

    @contextmanager
    def holding(self, on_lock: Callable[["Campaign"], None]) -> Iterator[None]:
        """The first write that ends well stays `current`, and commits only when this block does."""
        with ExitStack() as held:
            self._holder = held, on_lock
            try:
                yield
            finally:
                self._holder = None

    @contextmanager
    def _begun(self, path: Path, write: bool) -> Iterator["Campaign"]:
        from karada.campaign.store import open_campaign  # a plain feat should not wait for SQLite to load

        with open_campaign(path, write) as self.current:
            try:
                yield self.current
            finally:
                self.current = None
        self.has_written |= write


class Context:
    """`campaign` is None for a caller who may not use it. With `sheets`, the characters are those.

    `ask` has the players take a play as far as they like, and gives None if they abandon it.
    `in_full` is for names that a screen sends: if that member is gone, a longer name must not stand in.
    """

    def __init__(
        self,
        campaign: Path | None = None,
        sheets: Sequence["Sheet"] = (),
        rules: Mapping[str, str] | None = None,
        book: str | None = None,
        ask: Asker | None = None,
        on_progress: Callable[[float], None] | None = None,
        arguments: Sequence[str] = (),
        in_full: bool = False,
        role: Role = GAME_MASTER,
        secret: bool = False,
    ) -> None:
        self.campaign = campaign
        self._sheets = sheets
        self.rules = dict(rules or {})
        self.book: str | None = BOOK.read(book)
        self.ask = ask
        self.on_progress = on_progress
        self.arguments = arguments  # that lead a later command to the same campaign
        self.in_full = in_full
        self.role = role
        self.secret = secret  # whether what is rolled is kept from the players
        self.transactions = Transactions()

    def opened(self, write: bool = False) -> AbstractContextManager["Campaign"]:
        """The campaign in a transaction. Inside another, it is that one."""
        if self.campaign is None:
            raise NoCampaign("campaign.needs_token")
        return self.transactions.opened(self.campaign, write)

    def terms(self, modifier: int = 0) -> Terms:
        """The campaign's book and house rules, under any that were given for this question."""
        saved = self._saved_terms()
        rules = amended(saved.rules, self.rules) if self.rules else saved.rules
        terms = Terms(rules, modifier, self.book or saved.book_name)
        for name in self.rules.keys() - terms.book.switches:
            raise SWITCHES[name].error("book.lacks_rule").about("rule")
        return terms

    def _saved_terms(self) -> Terms:
        if not (self.campaign and self.campaign.exists()):
            return Terms()
        with self.opened() as campaign:
            return campaign.terms()

    def require_own_rules(self) -> None:
        """Only the game master may record a roll under other rules than the campaign's."""
        if not self.role.is_gm and self.terms() != self._saved_terms():
            raise Forbidden("role.own_rules_only")

    def in_its_units(self) -> AbstractContextManager[None]:
        """For a front end to do all its work in. If the book cannot be read, that work will say why."""
        try:
            return shown_in(self.terms().book.units)
        except KaradaError:
            return nullcontext()

    def sheets_as_read(self) -> list["Sheet"]:
        """By the book in force, which gives a bare load its unit. Each has a name of its own."""
        if not self._sheets:
            return []
        book = self.terms().book
        read = [sheet.under(book) for sheet in self._sheets]
        named = with_unique_names([sheet.character for sheet in read])
        return [sheet._replace(character=who) for sheet, who in zip(read, named, strict=True)]

    @property
    def sheets(self) -> list[Member]:
        return [Member(0, each.character, bool(each.npc), each.unread) for each in self.sheets_as_read()]

    def choose(self, names: Sequence[str], field: str = "who") -> list[Member]:
        """By name, from the sheets or else the campaign. No name means all the sheets."""
        return (
            self.sheets if self._sheets and not names else select(self.members(), names, field, self.in_full)
        )

    def members(self) -> list[Member]:
        """All who can be named."""
        if self._sheets:
            return self.sheets
        with self.opened() as campaign:
            return self.role.sees(campaign.members())

    def names(self) -> list[str]:
        """Of those. A campaign that is not there is not asked for."""
        has_any = self._sheets or (self.campaign and self.campaign.exists())
        return [member.who.name for member in self.members()] if has_any else []

    def over(self, rules: Mapping[str, str], book: str | None) -> Self:
        """With these house rules and this book, where it was given none of its own."""
        merged = copy(self)
        merged.rules, merged.book = {**rules, **self.rules}, self.book or BOOK.read(book)
        return merged

    def with_sheets(self, sheets: Sequence["Sheet"]) -> Self:
        changed = copy(self)
        changed._sheets = sheets
        return changed

    def typing_names(self) -> Self:
        """Where a start or part of a name is enough."""
        changed = copy(self)
        changed.in_full = False
        return changed


def command_line(*words: str) -> str:
    """To be pasted into the user's shell."""
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(["karada", *words])
    from shlex import join

    return join(["karada", *words])
