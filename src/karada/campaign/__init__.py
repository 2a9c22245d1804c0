"""The campaign: a party, its house rules and its log, in one SQLite file."""
