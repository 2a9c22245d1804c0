"""What is shown once a round has been rolled."""

from typing import Any

from karada.app.answer import Answer
from karada.page.form_values import link
from karada.report import log
from karada.report.blocks import Line
from karada.words.phrase import Phrase, Text

Shown = dict[str, Any]  # for the templates
NO_ANSWER: Shown = {
    "blocks": (),
    "plot": None,
    "asking": None,
    "rolled": False,
    "stopped": (),
    "answered": None,
    "ended": None,
}


def rolled(answer: Answer, all_rolls: bool = False) -> Shown:
    blocks = answer.blocks(None if all_rolls else log.USUAL_ROWS)
    blocks += [Line(_on_the_page(remark), "quiet") for remark in answer.remarks]
    stopped = [
        # The command ends with the pause's number or its code.
        (account.standings[0].name, link("/resume", {"pause": account.resume.split()[-1]}))
        for account in answer.accounts
        if account.resume
    ]
    return {"answered": answer, "blocks": blocks, "rolled": True, "stopped": stopped}


def _on_the_page(remark: Text) -> Text:
    gives_a_command = isinstance(remark, Phrase) and remark.key == "pause.load_not_kept"
    return Phrase("page.load_not_kept") if gives_a_command else remark
