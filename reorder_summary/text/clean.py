"""Undo what a PDF, a browser or a scraper did to an article's text."""

from __future__ import annotations

import re

from reorder_summary.text.characters import mend
from reorder_summary.text.pages import join_pages

_NOTE = (
    r"\[(?:\d{1,3}(?:[,\u2013-] ?\d{1,3})*|[a-z]|(?:note|nb) \d+|edit|update|(?:when|who|which|why"
    r"|by whom|according to whom)\?|[a-z ]{1,30} needed|failed verification|dubious[^\[\]]{0,20})\]"
)
_NOTE_AFTER_A_STOP = re.compile(
    rf"(?<=[.,;:!?\"\u201d\u2019])(?:{_NOTE})++|(?<=[a-z\d]{{3}}[.!?]) (?:{_NOTE})++(?= [A-Z]|$)",
    re.MULTILINE,
)
_NOTE_AFTER_A_WORD = re.compile(rf"(?<=[\w)%]{{2}})(?:{_NOTE})++(?=[\s.,;:]|$)")
_ALWAYS_A_NOTE = re.compile(r" ?\[(?:citation|clarification) needed\]", re.IGNORECASE)
_FURNITURE = re.compile(
    r"^[ \t]*(?:[-\u2014\[(] ?)?(?:"
    r"advertisements?|sponsored(?: content)?|skip (?:ad|advertisement|to (?:main )?content)"
    r"|(?:advertisement\W{1,4})?(?:story|article|content) continues.{0,40}"
    r"|(?:advertisement\W{1,4})?(?:continue reading|scroll to continue).{0,40}"
    r"|(?:sign up|subscribe) (?:for|to|here|now).{0,80}(?:newsletters?|alerts|inbox).{0,60}"
    r"|(?:click|tap) here\b.{0,120}|follow us on .{0,80}|share (?:this|on)(?: \w+){0,3}:?"
    r"|(?:read more|read also|read next|also read|see also|related(?: \w+)?):.{0,160}|read more"
    r"|(?:copyright ?\xa9?|\xa9) ?(?:\(c\) )?\d{4}\b.{0,200}|all rights reserved"
    r"|(?:photo|image)(?: credit| source| caption| copyright)?:.{0,160}|(?:hide|toggle) caption"
    r")(?: ?[-\u2014\])])?\.?[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)


def clean_article(text: str) -> tuple[str, list[str]]:
    """The text without reference marks and furniture, and the lines that were taken out."""
    text, furniture = join_pages(text)
    text = mend(text)

    def set_aside(line: re.Match[str]) -> str:
        above, below = (
            text[max(line.start() - 9, 0) : line.start()],
            text[line.end() : line.end() + 2],
        )
        # A wrap can leave such words alone on a line in the middle of a sentence.
        if re.search(r"[a-z,]\n\Z", above) and (
            below[1:].islower() or line[0].strip()[0].islower()
        ):
            return line[0]
        furniture.append(line[0].strip())
        return ""

    cleaned, marks = _NOTE_AFTER_A_STOP.subn("", _FURNITURE.sub(set_aside, text))
    # Alone, `items[1]` may be code.
    cleaned = _NOTE_AFTER_A_WORD.sub("", cleaned) if marks else cleaned
    return _ALWAYS_A_NOTE.sub("", cleaned), furniture
