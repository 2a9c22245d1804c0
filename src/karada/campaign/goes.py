"""Each actor's part in a rolled question, kept so that every screen can show it."""

import sqlite3

from karada.campaign.journal import Journal


class Goes:
    def __init__(self, db: sqlite3.Connection, journal: Journal) -> None:
        self._db = db
        self._journal = journal
