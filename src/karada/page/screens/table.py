"""The table."""

ROUTES = []
