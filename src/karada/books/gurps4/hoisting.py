"""Hoisting is as on the page, at this edition's climbing speeds."""

from functools import partial

from karada.books.gurps4 import climbing
from karada.books.page import hoisting

RULES = hoisting.RULES
lay_out = partial(hoisting.lay_out, speed_on=climbing.speed_on)
