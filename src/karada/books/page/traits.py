"""What traits add to a figure. The feats' own files have the rest of what they do."""

from karada.books.chapter import Chapter
from karada.books.trait_effects import bonus
from karada.books.units import minutes

# These four change only an untrained level or a derived Move, since a given one includes them.
SUPPLE = bonus(flexibility=+3, double_jointed=+3)
BALANCE = bonus(perfect_balance=+1)
BUILD = bonus(overweight=+2, fat=+5, very_fat=+5)
LIMP = bonus(lame=-3)

FITNESS = bonus(fit=+1, very_fit=+2)
UNFITNESS = bonus(unfit=-1, very_unfit=-2)
QUICK_REST = 5 * minutes
LIFTING_ST = bonus(lifting_st=+1)  # for each level

RULES = Chapter("chapter.traits")
RULES.borrowed("rule.trait.skills", supple=SUPPLE, balance=BALANCE, build=BUILD, limp=LIMP)
RULES.borrowed("rule.trait.fitness", fit=FITNESS, unfit=UNFITNESS, rest=QUICK_REST)
RULES.ruling("rule.trait.lifting_st")
RULES.borrowed("rule.trait.water")
RULES.borrowed("rule.trait.doubling")
RULES.borrowed("rule.trait.clinging")
RULES.ruling("rule.trait.left_to_the_table")
