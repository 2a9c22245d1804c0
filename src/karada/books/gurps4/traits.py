"""What traits add to a figure, where that differs from the page."""

from karada.books.chapter import Chapter
from karada.books.page import traits as page
from karada.books.trait_effects import bonus

SUPPLE = bonus(flexibility=+3, double_jointed=+5)
BUILD = bonus(overweight=+1, fat=+3, very_fat=+5)

RULES = Chapter("chapter.traits")
RULES.basic_set(
    "18-19, 56, 74, 141", "rule.4e.trait.skills", supple=SUPPLE, balance=page.BALANCE, build=BUILD
)
RULES.basic_set(
    "55, 160", "rule.4e.trait.fitness", fit=page.FITNESS, unfit=page.UNFITNESS, rest=page.QUICK_REST
)
RULES.basic_set("65", "rule.trait.lifting_st")
RULES.basic_set("40, 49", "rule.trait.water")
RULES.basic_set("41, 52, 89", "rule.trait.doubling")
RULES.basic_set("43", "rule.trait.clinging")
RULES.ruling("rule.trait.left_to_the_table")
