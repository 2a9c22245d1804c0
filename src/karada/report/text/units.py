"""Lengths that stand in one table are in one unit, so that they can be compared."""

import re
from copy import copy
from functools import partial

from karada.report.text.blocks import Block, Table, Why, with_texts
from karada.words.measures import in_force
from karada.words.phrase import Measured, say

_FEET, _YARDS = (rf"\d (?:{units})\b(?!/)" for units in ("ft|in", "yd"))


def in_one_unit(block: Block) -> Block:
    if not in_force().is_imperial:
        return block
    if isinstance(block, Why):
        block = copy(block)
        block.working, block.gist = [*map(in_one_unit, block.working)], [*map(in_one_unit, block.gist)]
    elif isinstance(block, Table):
        for column in range(len(block.align)):
            said = "|".join(say(row[column], "en") for row in block.rows if row[column:])
            if re.search(_FEET, said) and re.search(_YARDS, said):
                return with_texts(block, partial(Measured, in_force()._replace(length_in="yd")))
    return block
