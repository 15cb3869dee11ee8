"""Undo what a PDF, a browser or a scraper did to an article's text."""

from __future__ import annotations

import re
from functools import cache

from reorder_summary.text.characters import mend
from reorder_summary.text.conventions import Conventions, Pattern


def clean_article(text: str, rules: Conventions) -> tuple[str, list[str]]:
    """The text without reference marks and furniture, and the lines that were taken out."""
    text = mend(text, rules)
    furniture: list[str] = []

    def set_aside(line: re.Match[str]) -> str:
        above, below = (
            text[max(line.start() - 9, 0) : line.start()],
            text[line.end() : line.end() + 2],
        )
        # A wrap can leave such words alone on a line in the middle of a sentence.
        runs_on = re.search(r"[^\s.!?:\"\u201d]\n\Z", above)
        if runs_on and (below[1:].islower() or line[0].strip()[0].islower()):
            return line[0]
        furniture.append(line[0].strip())
        return ""

    after_a_stop, after_a_word = _notes(rules.worded_note.pattern)
    cleaned, marks = after_a_stop.subn("", rules.furniture.sub(set_aside, text))
    # Alone, `items[1]` may be code.
    cleaned = after_a_word.sub("", cleaned) if marks else cleaned
    return rules.certain_note.sub("", cleaned), furniture


@cache
def _notes(worded: str) -> tuple[Pattern, Pattern]:
    note = rf"\[(?:\d{{1,3}}(?:[,\u2013-] ?\d{{1,3}})*|[a-z]|{worded})\]"
    after_a_stop = (
        rf"(?<=[.,;:!?\"\u201d\u2019])(?:{note})++"
        rf"|(?<=[a-z\d]{{3}}[.!?]) (?:{note})++(?= [A-Z]|$)"
    )
    after_a_word = rf"(?<=[\w)%]{{2}})(?:{note})++(?=[\s.,;:]|$)"
    return re.compile(after_a_stop, re.MULTILINE), re.compile(after_a_word)
