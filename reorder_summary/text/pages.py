"""Join the pages of a text, without their running heads, footers and numbers."""

from __future__ import annotations

import re
from collections import Counter

from reorder_summary.text.conventions import Conventions

_PAGE_NUMBER = re.compile(r"[-\u2013\[ ]*\d{1,4}(?: ?/ ?\d{1,4})?[-\u2013\] ]*")
_FINISHED = re.compile(r"[.!?:][\"'\u201d\u2019)\]]*$")
GAP = "\x1e"
"""At the end of a page, it says that the next does not go on from there."""
_EDGE_LINES = 3
_LONGEST_RUNNING_HEAD = 120
# Left and right pages may each have their own.
_SHARE_OF_PAGES = 0.4


def join_pages(text: str, rules: Conventions) -> tuple[str, list[str]]:
    """Pages end at form feeds. A sentence may run on from one page to the next."""
    if "\f" not in text:
        return text, []
    filled = [page for page in text.split("\f") if page.strip()]
    pages = [page.strip().splitlines() for page in filled]
    seen = Counter(form for page in pages for form in {_form(page[n]) for n in _edges(page)})
    often = max(2, _SHARE_OF_PAGES * len(pages))

    def is_furniture(line: str) -> bool:
        is_repeated = seen[_form(line)] >= often and len(line) <= _LONGEST_RUNNING_HEAD
        is_prose = _FINISHED.search(line[-9:]) and not rules.rights_notice.search(line)
        is_number = any(form.fullmatch(line.strip()) for form in (_PAGE_NUMBER, rules.page_number))
        return is_number or (is_repeated and not is_prose)

    furniture: list[str] = []
    joined: list[str] = []
    for lines, page in zip(pages, filled, strict=True):
        for edge in (0, -1):
            for _ in range(_EDGE_LINES):
                if not lines or not is_furniture(lines[edge]):
                    break
                furniture.append(lines.pop(edge).strip())
                lines = "\n".join(lines).strip().splitlines()
        if lines:
            joined += [""] * bool(joined and _FINISHED.search(joined[-1].rstrip()[-9:])) + lines
        joined += [""] * page.endswith(GAP)
    return "\n".join(joined), list(dict.fromkeys(furniture))


def _edges(page: list[str]) -> list[int]:
    filled = [number for number, line in enumerate(page) if line.strip()]
    return filled[:_EDGE_LINES] + filled[-_EDGE_LINES:]


def _form(line: str) -> str:
    return re.sub(r"\d+", "0", " ".join(line.split()))
