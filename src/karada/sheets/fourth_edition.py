"""What GCS and Foundry sheets share: skill levels with the 4th edition's load penalty already in them."""

import re

from karada.books.stats import FIELDS, SKILLS
from karada.sheets.draft import Draft
from karada.sheets.labels import label_of
from karada.words.phrase import Phrase

USUAL_PENALTY = {"climbing": 1, "swimming": 2}  # for each load level


def skill_named(name: str) -> str | None:
    label = label_of(re.sub(r"\s*\(.*", "", name))
    return label.field if label and label.field in SKILLS else None


def set_skill(draft: Draft, skill: str, stored: int, penalty: int, place: str) -> None:
    """Add the penalty back, since Karada applies its own."""
    if stored + penalty <= 0:  # how both programs store a skill that cannot be used
        draft.notes.append(Phrase("note.no_value", label=FIELDS[skill].label, place=place))
        return
    if penalty:
        draft.notes.append(
            Phrase("note.penalty_restored", skill=FIELDS[skill].label, stored=stored, penalty=penalty)
        )
    draft.set_best(skill, stored + penalty, place)
