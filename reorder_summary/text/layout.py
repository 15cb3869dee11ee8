"""Find the blocks of a text (paragraphs, list items, headings), and undo hard wraps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from reorder_summary.text.conventions import Conventions
from reorder_summary.text.endings import is_finished

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]"
)
_MARKER = re.compile(r"(?:[-*+\u2022\u25aa\u25e6]|#{1,6}|\d{1,2}[.)]) (?=\S)")
_STOP_WITHIN = re.compile(r"[a-z]{4}[.!?][\"\u201d]? ")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_MOST_HEADINGS = 5
_LONGEST_HEADING = 160
# A line was wrapped if, with the next word, it would be about as long as its neighbours.
_FULL_LINE = 0.7
_ROOMY_LINE = 0.85
_SHORT_LINE = 0.55


def take_headings(text: str, rules: Conventions) -> tuple[list[str], str]:
    """Part the headline, byline and date that open an article from its body."""
    lines = _INVISIBLE.sub("", text).splitlines()
    filled = (number for number, line in enumerate(lines) if not _is_blank(line))
    headings: list[str] = []
    opening = 0
    for number, block in islice(zip(filled, blocks(text, rules), strict=False), _MOST_HEADINGS + 1):
        # A list item or a wrapped line differs from its block.
        if not _could_be_heading(block, rules) or block != " ".join(lines[number].split()).lstrip(
            "# "
        ):
            # A line that runs on into a small letter is the start of the first sentence.
            if headings and block[0].islower():
                number = opening
                headings.pop()
            # In notes that have no stops at all, the first lines are not headings.
            is_prose = is_finished(block) or _STOP_WITHIN.search(block)
            return (headings, "\n".join(lines[number:])) if is_prose else ([], text)
        headings.append(block)
        opening = number
    return [], text


def _could_be_heading(line: str, rules: Conventions) -> bool:
    if len(line) > _LONGEST_HEADING or line.endswith((",", ":", ";")) or _STOP_WITHIN.search(line):
        return False
    return not is_finished(line) or (bool(rules.byline.match(line)) and _is_title_case(line, rules))


def _is_title_case(line: str, rules: Conventions) -> bool:
    return not any(word[0].islower() and word not in rules.minor_words for word in line.split())


def _runs_on(line: str, rules: Conventions) -> bool:
    return line.endswith((",", ";", "\u2014")) or bool(rules.ends_unfinished.search(line[-9:]))


def _is_blank(line: str) -> bool:
    return not line.strip() or bool(_RULE.fullmatch(line.strip()))


def _heading_lines(lines: list[str], rules: Conventions) -> int:
    """How many of a text's first lines stand alone, although they are as long as wrapped ones."""
    count, width = 0, max(map(len, lines))
    for number, (line, following) in enumerate(pairwise(lines[: _MOST_HEADINGS + 1]), start=1):
        if not _could_be_heading(line, rules) or following[0].islower() or _runs_on(line, rules):
            break
        is_byline = rules.byline.match(line) and _is_title_case(line, rules)
        # A sentence can open with a whole line of names, but then it fills that line.
        has_room = len(line) + 1 + len(following.split()[0]) < _ROOMY_LINE * width
        is_short = len(line) < _SHORT_LINE * width and following[0].isupper()
        stands_out = is_short or _is_title_case(line, rules)
        is_title = (line.isupper() and not following.isupper()) or (stands_out and has_room)
        if (
            is_byline
            or is_title
            or rules.byline.match(following)
            or rules.sentence_opening.match(following)
        ):
            count = number
    return count


def blocks(text: str, rules: Conventions) -> Iterator[str]:
    """Yield stretches of text that no sentence crosses, each on one line."""
    paragraph: list[str] = []
    at_top = True
    for line in [*_INVISIBLE.sub("", text).splitlines(), ""]:
        if not _is_blank(line):
            paragraph.append(" ".join(line.split()))
        elif paragraph:
            # Headings end where the first sentence does.
            alone = _heading_lines(paragraph, rules) if at_top else 0
            for heading in paragraph[:alone]:
                yield from _paragraph_blocks([heading], rules)
            yield from _paragraph_blocks(paragraph[alone:], rules)
            at_top = at_top and all(_could_be_heading(each, rules) for each in paragraph)
            paragraph = []


def _paragraph_blocks(lines: list[str], rules: Conventions) -> Iterator[str]:
    one_to_a_line = all(
        is_finished(x) and not rules.ends_in_abbreviation.search(x[-9:]) for x in lines
    )
    block: list[str] = []
    in_list = False
    for index, line in enumerate(lines):
        wrapped = index > 0 and not one_to_a_line and _continues(lines, index, rules)
        marker = _MARKER.match(line)
        # In running text, a wrap can put a dash or a number at the start of a line.
        if marker and wrapped and not in_list and not _starts_list(lines, index):
            marker = None
        if block and (marker or not wrapped):
            yield " ".join(block)
            block = []
        in_list = bool(marker) or (in_list and wrapped)
        block.append(line[marker.end() :] if marker else line)
    yield " ".join(block)


def _continues(lines: list[str], index: int, rules: Conventions) -> bool:
    previous, line = lines[index - 1], lines[index]
    if previous.startswith("#") and _MARKER.match(previous):
        return False
    if (
        line[0].islower()
        or _runs_on(previous, rules)
        or rules.ends_in_abbreviation.search(previous[-9:])
    ):
        return True
    width = max(map(len, lines[max(index - 2, 0) : index + 1]))
    return len(previous) + 1 + len(line.split(" ", 1)[0]) >= _FULL_LINE * width


def _starts_list(lines: list[str], index: int) -> bool:
    is_numbered = lines[index][0].isdigit()
    return lines[index - 1].endswith((":", ".")) or any(
        _MARKER.match(line) and line[0].isdigit() == is_numbered
        for line in lines[index + 1 : index + 2]
    )
