"""Set aside what only seems to be no part of an article: notices, references, running heads.

These are guesses, so each takes whole sentences only, and what it takes is kept as a note.
"""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from reorder_summary.languages.known import find_language
from reorder_summary.text.blocks import (
    MOST_OPENING_LINES,
    Block,
    BlockType,
    could_be_headline,
    notes,
    prose_of,
    runs_on,
    unnumbered,
)
from reorder_summary.text.conventions import STOP_WITHIN, Conventions, Pattern, is_finished
from reorder_summary.types import Document, Sentence

logger = logging.getLogger(__name__)

GAP = "\x1e"
"""At the end of a page, it says that the next does not go on from there."""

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
_PAGE_NUMBER = re.compile(r"[-\u2013\[ ]*(?:page |p\. ?)?0(?: ?(?:of|/) ?0)?[-\u2013\] ]*")
_RIGHTS = re.compile(r"\xa9|rights reserved")
_EDGE_LINES, _LONGEST_RUNNING_HEAD = 3, 120
# Left and right pages may each have their own.
_SHARE_OF_PAGES = 0.4


def without_boilerplate(blocks: Sequence[Block], rules: Conventions) -> list[Block]:
    """The same blocks, with those that are no part of the prose made notes."""
    prose = {n: block.text for n, block in enumerate(blocks) if block.is_prose}
    suspects = {n for n, text in prose.items() if _is_notice_or_caption(text, rules)}
    suspects |= _banners(prose, rules) | _unheaded_references(prose)
    aside = {n for n in suspects if _is_whole(prose.get(n - 1), prose[n], prose.get(n + 1), rules)}
    aside |= {n for n, text in prose.items() if _is_code_or_a_table(text)}
    starts = [n for n, block in enumerate(blocks) if block.type is BlockType.HEADING]
    for heading, end in pairwise([*starts, len(blocks)]):
        section = range(heading + 1, end)
        if (
            found := _in_section(unnumbered(blocks[heading].text), prose, section, rules)
        ) is not None:
            aside.update(found)
            aside.update([heading] * aside.issuperset(section))
    # Someone who brings only a licence or a table wants that summarised.
    if not any(is_finished(text) or ". " in text for n, text in prose.items() if n not in aside):
        aside = set()
    kept = [
        Block(each.text, BlockType.NOTE) if n in aside else each for n, each in enumerate(blocks)
    ]
    return _without_marks(
        [part for block in kept for part in _without_furniture(block, rules)], rules
    )


def _is_whole(above: str | None, text: str, below: str | None, rules: Conventions) -> bool:
    """Whether no sentence runs into it from above, or out of it."""
    runs_in = (
        above and not is_finished(above) and (text.lstrip()[0].islower() or runs_on(above, rules))
    )
    return not (runs_in or (below and not is_finished(text) and below.lstrip()[:1].islower()))


def _without_furniture(block: Block, rules: Conventions) -> Iterator[Block]:
    """Lines such as "Advertisement". A wrap can leave such words alone in mid-sentence too."""
    text, start = block.text, 0
    for line in rules.furniture.finditer(text if block.is_prose else ""):
        above = text[max(line.start() - 20, 0) : line.start()].removesuffix("\n").rstrip(" \t")
        if _is_whole(above, line[0], text[line.end() + 1 : line.end() + 20], rules):
            yield from (block.with_text(text[start : line.start()]), Block(line[0], BlockType.NOTE))
            start = line.end()
    yield block.with_text(text[start:])


def _without_marks(blocks: list[Block], rules: Conventions) -> list[Block]:
    """Reference marks, such as "[1]" after a stop."""
    if "[" not in (whole := prose_of(blocks)):
        return blocks
    after_a_stop, after_a_word = _marks(rules.worded_note.pattern)
    # Alone, `items[1]` may be code.
    for pattern in [after_a_stop, after_a_word] * bool(after_a_stop.search(whole)) + [
        rules.certain_note
    ]:
        blocks = [b.with_text(pattern.sub("", b.text)) if b.is_prose else b for b in blocks]
    return blocks


@cache
def _marks(worded: str) -> tuple[Pattern, Pattern]:
    note = rf"\[(?:\d{{1,3}}(?:[,\u2013-] ?\d{{1,3}})*|[a-z]|{worded})\]"
    after_a_stop = (
        rf"(?<=[.,;:!?\"\u201d\u2019])(?:{note})++"
        rf"|(?<=[a-z\d]{{3}}[.!?]) (?:{note})++(?= [A-Z]|$)"
    )
    after_a_word = rf"(?<=[\w)%]{{2}})(?:{note})++(?=[\s.,;:]|$)"
    return re.compile(after_a_stop, re.MULTILINE), re.compile(after_a_word)


def _in_section(
    title: str, prose: dict[int, str], section: range, rules: Conventions
) -> Sequence[int] | None:
    """The blocks to set aside, or None if this is a section like any other."""
    if rules.contents_heading.fullmatch(title):
        return [n for n in section if not is_finished(prose[n])]
    if rules.sources_heading.fullmatch(title):
        # A manual's chapter on references, or the notes of a meeting, are prose.
        is_list = 2 * sum(bool(_CITATION.search(prose[n])) for n in section) >= len(section)
        return section if is_list and min(prose, default=section.start) < section.start else None
    if rules.boilerplate_heading.fullmatch(title):
        # If it seems to hold most of the text, the heading that ends it was not seen.
        own = sum(len(prose[n]) for n in section)
        is_most = len(section) > 3 and own > sum(map(len, prose.values())) / 2
        return section[:1] if is_most else section
    return None


def _banners(prose: dict[int, str], rules: Conventions) -> set[int]:
    """Only those that no prose stands above, or none below."""
    found = set()
    for order in (prose.items(), reversed(prose.items())):
        for number, text in order:
            if _is_only(rules.banner, text):
                found.add(number)
            elif is_finished(text) and len(text.split()) > _SHORT:
                break
    return found


def _unheaded_references(prose: dict[int, str]) -> set[int]:
    """The blocks at the end, if they hold two or more entries."""
    found, entries = set(), 0
    for number, text in reversed(list(prose.items())[1:]):
        if not (_ENTRY.match(text) and _YEAR.search(text)):
            break
        found.add(number)
        entries += sum(bool(_ENTRY.match(line)) for line in text.splitlines())
    return found if entries > 1 else set()


def _is_notice_or_caption(paragraph: str, rules: Conventions) -> bool:
    if len(paragraph) <= _LONGEST_CAPTION and rules.caption.match(paragraph.lstrip()):
        return True
    label = _LABEL.match(paragraph)
    is_labelled = (
        label
        and len(paragraph) <= _LONGEST_NOTICE
        and rules.boilerplate_heading.fullmatch(label[1])
    )
    return bool(is_labelled) or _is_only(rules.notice, paragraph)


def _is_only(notice: Pattern, paragraph: str) -> bool:
    """A notice that shares its paragraph with the article would take the article with it."""
    text = " ".join(paragraph.split()) if len(paragraph) <= _LONGEST_NOTICE else ""
    found = notice.search(text)
    return found is not None and text.count(". ", 0, found.start()) <= 1


def _is_code_or_a_table(paragraph: str) -> bool:
    if not _NOT_IN_PROSE.search(paragraph):
        return False
    lines = paragraph.splitlines()
    short = (line for line in lines if len(line) <= _LONGEST_ROW and not is_finished(line))
    return 2 * sum(map(_is_code_or_a_row, short)) > len(lines)


def _is_code_or_a_row(line: str) -> bool:
    # A justified line has wide gaps too, but seldom of more than two spaces.
    gaps = _COLUMN_GAP.findall(line)
    has_columns = len(gaps) > 1 and any(gap != "  " for gap in gaps)
    return has_columns or bool(_CODE.search(line) or _TABLE_ROW.search(line))


def headline_count(prose: Sequence[Block], rules: Conventions) -> int:
    """How many of the blocks that open an article are its headline, bylines and date."""
    for count, block in enumerate(prose[: MOST_OPENING_LINES + 1]):
        text = block.text
        if block.type is BlockType.ITEM or "\n" in text or not could_be_headline(text, rules):
            # In notes that have no stops at all, the first lines are not headlines.
            is_prose = is_finished(text) or STOP_WITHIN.search(text.replace("\n", " "))
            # A line that runs on into a small letter is the start of the first sentence.
            return max(count - text[0].islower(), 0) if is_prose else 0
    return 0


def running_lines(pages: Sequence[Sequence[str]]) -> list[set[int]]:
    """For each page, which of its lines are its running head, its footer and its number."""

    def form(line: str) -> str:
        return re.sub(r"(?<!^chapter )\b\d+", "0", " ".join(line.lower().split()))

    filled = [[n for n, line in enumerate(page) if line.strip()] for page in pages]
    seen, outermost = (
        Counter(
            found
            for page, own in zip(pages, filled, strict=True)
            for found in {form(page[n]) for n in own[:depth] + own[-depth:]}
        )
        for depth in (_EDGE_LINES, 1)
    )
    often = max(2, _SHARE_OF_PAGES * sum(map(bool, filled)))

    def is_running(line: str, place: int) -> bool:
        own = form(line)
        if _PAGE_NUMBER.fullmatch(own):  # a sentence too may have a number alone on a line
            return seen[own] > 1 or own != "0" or line.strip() == str(place)
        is_prose = (is_finished(line) or line.endswith(":")) and not _RIGHTS.search(line)
        # Each chapter may have a head of its own.
        is_repeated = seen[own] >= often or (outermost[own] > 2 and not line.islower())
        return is_repeated and not is_prose and len(line) <= _LONGEST_RUNNING_HEAD

    found: list[set[int]] = [set() for _ in pages]
    for place, (page, own) in enumerate(zip(pages, filled, strict=True)):
        for edge in (own[:_EDGE_LINES], own[::-1][:_EDGE_LINES]):
            for number in edge:
                if not is_running(page[number].strip(), place + 1):
                    break
                found[place].add(number)
    return found


def with_pages_joined(blocks: Sequence[Block]) -> list[Block]:
    """In plain text, pages end at form feeds. A sentence may run on from one to the next."""
    found = []
    for block in blocks:
        if "\f" not in block.text or not block.is_prose:
            found.append(block)
            continue
        texts, joined = block.text.split("\f"), list[str]()
        pages = [text.splitlines() for text in texts]
        for text, page, running in zip(texts, pages, running_lines(pages), strict=True):
            found += notes(page[n] for n in sorted(running))
            if own := "\n".join(line for n, line in enumerate(page) if n not in running).strip():
                has_ended = is_finished(own) or own.endswith(":") or text.endswith(GAP)
                joined.append(own + "\n" * has_ended)
        found.append(block.with_text("\n".join(joined)))
    return found


def without_footers(documents: list[Document]) -> list[Document]:
    """Set aside what a publisher says of itself in several articles, as if they agreed on it."""
    users = Counter(text for each in documents for text in {s.text for s in each.sentences})
    kept = [_without_promotions(document, users) for document in documents]
    cut = (new.furniture[-1] for new, old in zip(kept, documents, strict=True) if new is not old)
    if first := next(cut, None):
        logger.warning("What stands beside several articles alike is left out: %.60r", first)
    return kept


def _without_promotions(document: Document, users: Counter[str]) -> Document:
    language, sentences = find_language(document.language), document.sentences

    def is_promotion(sentence: Sentence) -> bool:
        return (
            users[sentence.text] > 1
            and bool(language.conventions.promotion.search(sentence.text))
            and not language.patterns.reporting.search(sentence.text)
        )

    def is_footer(paragraph: Sequence[Sentence]) -> bool:
        return all(users[s.text] > 1 for s in paragraph) and any(map(is_promotion, paragraph))

    body = list(document.paragraphs)
    while len(body) > 1 and is_footer(body[-1]):
        body.pop()
    start, end = len(body[0]) if len(body) > 1 and is_footer(body[0]) else 0, sum(map(len, body))
    while end > start + 1 and is_promotion(sentences[end - 1]):
        end -= 1
    if (start, end) == (0, len(sentences)):
        return document
    aside = tuple(sentence.text for sentence in (*sentences[:start], *sentences[end:]))
    sections = (
        replace(each, start=max(each.start - start, 0), end=max(min(each.end, end) - start, 0))
        for each in document.sections
        if each.start <= end
    )
    return replace(
        document,
        sentences=tuple(
            replace(s, position=n) if start else s for n, s in enumerate(sentences[start:end])
        ),
        sections=tuple(sections),
        headings=document.headings + aside,
        furniture=document.furniture + aside,
    )
