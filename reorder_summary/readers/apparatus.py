"""Set aside what is no part of an article's prose: references, contents, notices, code, tables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from reorder_summary.text.conventions import Conventions, Pattern
from reorder_summary.text.endings import is_finished
from reorder_summary.text.headings import Heading, unnumbered

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b")
_CITATION = re.compile(
    r"https?://|\b(?:ISBN|doi|Retrieved|Ibid|pp?\. \d)|^\s*(?:\[\w+\]|[\^\u2191])"
    r"|\b(?:1[5-9]|20)\d\d[a-z]?(?:\)?[.;:]|\),|\)?\s*$)"
)
_ENTRY = re.compile(
    r"\s*(?:\[\d{1,3}\] [A-Z]|[\^\u2191] "
    r"|(?:\d{1,3}\.?\s+)?[A-Z][\w'-]+(?:, [A-Z]\.| [A-Z]{1,2}[,.] ))"
)
_LABEL = re.compile(r"\s*([^.:\u2014\n]{5,30})[.:\u2014]")
_CODE = re.compile(r"(?:\);|[{}]|\w\(\))\s*$|^\s*(?:#include|#define|>>> |\$ \w|```)|\w = .*;\s*$")
_TABLE_ROW = re.compile(r"\|.*\||-{3} +-{3}|(?:\. ?){5}\s*\d+\s*$")
# To save time, a paragraph with none of these is not looked at line by line.
_NOT_IN_PROSE = re.compile(r"[;{}|#$>`\t]|\(\)|\S {3}|---|\. ?\. ?\.")
_COLUMN_GAP = re.compile(r"(?<=[^\s.])(?:\t| {2})\s*(?=\S)")
_LONGEST_ROW = 300
# In words. A banner has such lines too: "Learn more."
_SHORT = 3
_LONGEST_NOTICE, _LONGEST_CAPTION = 1500, 600


def without_apparatus(
    paragraphs: Sequence[str], outline: Sequence[Heading], rules: Conventions
) -> tuple[list[str], list[Heading], list[str]]:
    """The paragraphs and headings that are kept, and the text of those that are not."""
    aside = {n for n, paragraph in enumerate(paragraphs) if _is_not_prose(paragraph, rules)}
    aside |= _banners(paragraphs, rules) | _unheaded_references(paragraphs)
    bounds = [*(heading.paragraph for heading in outline), len(paragraphs)]
    emptied = set()
    for heading, (start, end) in zip(outline, pairwise(bounds), strict=True):
        found = _in_section(unnumbered(heading.text), paragraphs, range(start, end), rules)
        if found is not None:
            aside.update(found)
            if aside.issuperset(range(start, end)):
                emptied.add(heading)
    # Someone who brings only a licence or a table wants that summarised.
    if not any(is_finished(p) or ". " in p for n, p in enumerate(paragraphs) if n not in aside):
        return list(paragraphs), list(outline), []
    above = [0, *accumulate(n not in aside for n in range(len(paragraphs)))]
    return (
        [paragraph for n, paragraph in enumerate(paragraphs) if n not in aside],
        [replace(h, paragraph=above[h.paragraph]) for h in outline if h not in emptied],
        [" ".join(paragraphs[n].split()) for n in sorted(aside) if paragraphs[n].strip()],
    )


def _in_section(
    title: str, paragraphs: Sequence[str], section: range, rules: Conventions
) -> Iterator[int] | None:
    """The paragraphs to set aside, or None if this is a section like any other."""
    filled = [n for n in section if paragraphs[n].strip()]
    if rules.contents_heading.fullmatch(title):
        return (n for n in section if not is_finished(paragraphs[n]))
    if rules.sources_heading.fullmatch(title):
        # A manual's chapter on references, or the notes of a meeting, are prose.
        is_list = 2 * sum(bool(_CITATION.search(paragraphs[n])) for n in filled) >= len(filled)
        return iter(section) if section.start > 0 and is_list else None
    if rules.apparatus_heading.fullmatch(title):
        # If it seems to hold most of the text, the heading that ends it was not seen.
        own = sum(len(paragraphs[n]) for n in section)
        is_most = len(filled) > 3 and own > sum(map(len, paragraphs)) / 2
        return iter(filled[:1] if is_most else section)
    return None


def _banners(paragraphs: Sequence[str], rules: Conventions) -> set[int]:
    """Only those that no prose stands above, or none below."""
    found = set()
    for order in (range(len(paragraphs)), reversed(range(len(paragraphs)))):
        for number in order:
            if _is_only(rules.banner, paragraphs[number]):
                found.add(number)
            elif is_finished(paragraphs[number]) and len(paragraphs[number].split()) > _SHORT:
                break
    return found


def _unheaded_references(paragraphs: Sequence[str]) -> set[int]:
    """The paragraphs at the end, if they hold two or more entries."""
    found, entries = set(), 0
    for number in reversed(range(1, len(paragraphs))):
        text = paragraphs[number]
        if text.strip() and not (_ENTRY.match(text) and _YEAR.search(text)):
            break
        found.add(number)
        entries += sum(bool(_ENTRY.match(line)) for line in text.splitlines())
    return found if entries > 1 else set()


def _is_not_prose(paragraph: str, rules: Conventions) -> bool:
    lines = [line for line in paragraph.splitlines() if line.strip()]
    short = (line for line in lines if len(line) <= _LONGEST_ROW and not is_finished(line))
    if _NOT_IN_PROSE.search(paragraph) and 2 * sum(map(_is_code_or_a_row, short)) > len(lines):
        return True
    if len(paragraph) <= _LONGEST_CAPTION and rules.caption.match(paragraph.lstrip()):
        return True
    label = _LABEL.match(paragraph)
    is_labelled = (
        label and len(paragraph) <= _LONGEST_NOTICE and rules.apparatus_heading.fullmatch(label[1])
    )
    return bool(is_labelled) or _is_only(rules.notice, paragraph)


def _is_only(notice: Pattern, paragraph: str) -> bool:
    """A notice that shares its paragraph with the article would take the article with it."""
    text = " ".join(paragraph.split()) if len(paragraph) <= _LONGEST_NOTICE else ""
    found = notice.search(text)
    return found is not None and text.count(". ", 0, found.start()) <= 1


def _is_code_or_a_row(line: str) -> bool:
    # A justified line has wide gaps too, but seldom of more than two spaces.
    gaps = _COLUMN_GAP.findall(line)
    has_columns = len(gaps) > 1 and any(gap != "  " for gap in gaps)
    return has_columns or bool(_CODE.search(line) or _TABLE_ROW.search(line))
