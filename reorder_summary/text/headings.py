"""Find the headings that are typed into plain text, however they are marked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from reorder_summary.text.blocks import Block, BlockType
from reorder_summary.text.conventions import Conventions, is_finished

_MARKED = re.compile(r"(#{1,6}) +(\S.*?)[ #]*|(={1,6}) *([^=].*?) *=+|(Section):{4}(.+?)\.?")
# As Wikipedia's pages are copied from a browser, and as novels are typed.
_PLAINLY = re.compile(
    r"(\S.{0,80}?) ?\[ ?edit[ |a-z]*\]"
    r"|((?:CHAPTER|Chapter) (?:[IVXLC]+|\d+)\b(?:[.:]?|[.:]? [^a-z].{0,60}[^.,]))"
)
_UNDERLINE = re.compile(r"([*=~-])\1{2,}")
_NUMBER = re.compile(
    r"(?:(?:chapter|part|section) )?(?:(\d{1,2}(?:\.\d{1,2}){0,3})[.:]?|[IVX]{1,5}\."
    r"|[A-H]\.(?:\d\d?\.?)*) +",
    re.IGNORECASE,
)
_LONGEST_MARKED, _MOST_WORDS = 200, 12
_WIDE_LINE = 40
# In a shorter text, a line with no full stop is as likely to be a note as a heading.
_FEWEST_WORDS_FOR_BARE = 300


def unnumbered(title: str) -> str:
    """A heading without its number or its final stop."""
    found = _NUMBER.match(title)
    return " ".join(title[found.end() if found else 0 :].split()).strip(" .:")


def with_headings(blocks: Sequence[Block], rules: Conventions) -> Iterator[Block]:
    """Cut each block at its blank lines, and at the lines that are headings."""
    lines = [(line, block) for block in blocks for line in (*block.text.splitlines(), "")]
    bare = ["", *(line.strip() for line, _ in lines), "", ""]
    marked = sum(line[:1] == "#" for line in bare) + sum(not block.is_prose for block in blocks)
    words = sum(len(line.split()) for line in bare)
    may_be_unmarked = words >= _FEWEST_WORDS_FOR_BARE and marked < 2
    held: list[str] = []
    has_prose = is_underlined = False
    for number, (line, block) in enumerate(lines):
        above, own, *below = bare[number : number + 4]
        if is_underlined:
            is_underlined = False
            continue
        is_open = own and block.type is BlockType.PARAGRAPH
        found = _marked(own, is_apart=not held and not below[0][:1].islower()) if is_open else None
        if is_open and not found and (not held or is_finished(above)) and _is_short(own):
            is_underlined = not held and _is_underline(below[0], own)
            following = below[0] or below[1]
            if is_underlined:
                found = own, "*=-~".index(below[0][0]) + 1
            elif _is_usual(own, rules) and not following[:1].islower():
                found = own, _level(own)
            elif may_be_unmarked and has_prose and _stands_alone(own, following, rules):
                found = own, _level(own) + (not _NUMBER.match(own))
        if own and not found:
            held.append(line)
            has_prose = has_prose or is_finished(own)
        elif held:
            yield block.with_text("\n".join(held))
            held = []
        if found:
            yield Block(found[0], BlockType.HEADING, found[1])


def _marked(line: str, is_apart: bool) -> tuple[str, int] | None:
    if len(line) > _LONGEST_MARKED:
        return None
    if not (found := _MARKED.fullmatch(line)):
        found = _PLAINLY.fullmatch(line)
        return (found[1] or found[2], 2) if found and (found[1] or is_apart) else None
    mark, title = filter(None, found.groups())
    return title, 2 if mark == "Section" else len(mark)


def _is_short(line: str) -> bool:
    return len(line.split()) <= _MOST_WORDS and line[0].isalnum() and not line[0].islower()


def _is_underline(line: str, title: str) -> bool:
    return bool(_UNDERLINE.fullmatch(line)) and not is_finished(title)


def _is_usual(line: str, rules: Conventions) -> bool:
    title = unnumbered(line)
    kinds = (rules.boilerplate_heading, rules.sources_heading, rules.contents_heading)
    parts = (rules.abstract_heading, rules.opening_heading, rules.closing_heading)
    return not is_finished(line) and (
        any(kind.fullmatch(title) for kind in kinds)
        or (" " not in title and any(part.fullmatch(title) for part in parts))
    )


def _stands_alone(line: str, following: str, rules: Conventions) -> bool:
    """Prose or a subheading follows it, and it is not the first part of a wrapped sentence."""
    if (
        is_finished(line)
        or line.endswith((",", ";", ":", "-"))
        or rules.ends_unfinished.search(line)
    ):
        return False
    if rules.furniture.match(line) or rules.byline.match(line) or not following:
        return False
    is_subheading = bool(_NUMBER.match(line) and _NUMBER.match(following)) and "." in following[:4]
    is_prose = len(following) > max(_WIDE_LINE, 1.5 * len(line)) and following[0].isupper()
    return is_prose or (is_subheading and _level(following) > _level(line))


def _level(title: str) -> int:
    found = _NUMBER.match(title)
    return 2 + (found[1].count(".") if found and found[1] else 0)
