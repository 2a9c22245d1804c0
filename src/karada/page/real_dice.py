"""The fields of a form with real dice."""

BUTTONS = ("hand", "next", "throw", "stop")
FIELDS = ("dice", "count", "total")
