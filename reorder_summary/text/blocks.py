"""The typed blocks that every format is read into, and how to find them in plain text."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from reorder_summary.errors import check_sentence_length
from reorder_summary.text.conventions import CLOSERS, STOP_WITHIN, STOPS, Conventions, is_finished

logger = logging.getLogger(__name__)

LIST_MARKER = re.compile(r"(?:[-*+\u2022\u25aa\u25e6]|#{1,6}|\d{1,2}[.)]) (?=\S)")
MOST_OPENING_LINES = 5
"""Of an article's headline, bylines and date."""
WRAPPED_WIDTHS = range(64, 81)
"""At which editors, mail programs and news wires wrap lines."""

_RULE = re.compile(r"[-=_*~ ]{3,}")
_LONGEST_HEADLINE = 160
# A line was wrapped if, with the next word, it would be about as long as its neighbours.
_FULL_LINE, _ROOMY_LINE, _SHORT_LINE = 0.7, 0.85, 0.55
_STOP = re.compile(rf"[{STOPS}]{CLOSERS}(?![^\s\u3000-\u9fff])")
_WORDS_FOR_A_STOP, _WORDS_FOR_A_COMMA = 250, 40
_FEWEST_WORDS, _USUAL_WORDS, _MOST_WORDS, _LONGEST_ITEM = 8, 18, 35, 60
_FEWEST_WRAPPED_LINES = 12


class BlockType(Enum):
    """What part a block plays in its text."""

    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    QUOTATION = auto()
    TURN = auto()
    NOTE = auto()
    """Whatever stands beside the text, such as a footnote, a caption or a signature."""
    CODE = auto()


class Block(NamedTuple):
    """A stretch of text that no sentence crosses. Its lines are as they were written."""

    text: str
    type: BlockType = BlockType.PARAGRAPH
    level: int = 0
    """A heading's rank, or how many replies deep a mail's quotation is."""
    speaker: str | None = None

    @property
    def is_prose(self) -> bool:
        """Whether it is split into sentences."""
        return self.type not in (BlockType.HEADING, BlockType.NOTE, BlockType.CODE)

    def with_text(self, text: str) -> Block:
        """A block like this one, with other words."""
        return Block(text, self.type, self.level, self.speaker)


def notes(texts: Iterable[str]) -> list[Block]:
    """Blocks that are set aside."""
    return [Block(text, BlockType.NOTE) for text in texts if text.strip()]


def prose_of(blocks: Iterable[Block]) -> str:
    """The text to be split, with a blank line between blocks."""
    return "\n\n".join(block.text for block in blocks if block.is_prose)


def unwrapped(blocks: Sequence[Block], rules: Conventions, quiet: bool) -> Iterator[Block]:
    """Cut prose into paragraphs, list items and lone lines. Any line end left is a mere wrap."""
    whole = prose_of(blocks)
    has_no_stops, at_top, guessed = is_unpunctuated(whole), True, False
    is_all = "\n\n" not in whole.strip()
    for block in blocks:
        if not block.is_prose:
            yield block
            continue
        for lines in _paragraphs(block.text):
            if has_no_stops:
                stretches = [each.split() for each in _joined_without_stops(lines, rules)]
                guessed |= any(len(words) > _LONGEST_ITEM for words in stretches)
                parts = [[part] for words in stretches for part in _at_pauses(words, rules)]
            elif _is_one_to_a_line(lines, rules, is_all):
                parts = [[line] for line in lines]
            else:
                alone = _headline_count(lines, rules) if at_top else 0
                parts = [*([line] for line in lines[:alone]), lines[alone:]]
            # Headlines end where the first sentence does.
            at_top = at_top and all(could_be_headline(line, rules) for line in lines)
            yield from (each for part in parts for each in _items(block, part, rules))
    if guessed and not quiet:
        logger.warning(
            "The text that begins %r has no punctuation, so its sentences are guessed.",
            whole.lstrip()[:30],
        )


def could_be_headline(line: str, rules: Conventions) -> bool:
    """Or a byline, or a date."""
    if len(line) > _LONGEST_HEADLINE or line.endswith((",", ":", ";")) or STOP_WITHIN.search(line):
        return False
    return not is_finished(line) or (bool(rules.byline.match(line)) and _is_title_case(line, rules))


def runs_on(line: str, rules: Conventions) -> bool:
    """Whether no sentence could end as this line does."""
    return line.endswith((",", ";", "\u2014")) or bool(rules.ends_unfinished.search(line[-9:]))


def is_unpunctuated(text: str) -> bool:
    """Whether it has hardly a full stop, like notes or an automatic transcript."""
    stops, words = len(_STOP.findall(text)), len(text.split())
    is_one_long_sentence = stops and text.count(",") * _WORDS_FOR_A_COMMA > words
    return stops * _WORDS_FOR_A_STOP < words and not is_one_long_sentence


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines = (" ".join(line.split()) for line in text.splitlines())
    runs = groupby(lines, key=lambda line: bool(line) and not _RULE.fullmatch(line))
    return (list(run) for is_filled, run in runs if is_filled)


def _is_title_case(line: str, rules: Conventions) -> bool:
    return not any(word[0].islower() and word not in rules.minor_words for word in line.split())


def _is_one_to_a_line(lines: list[str], rules: Conventions, is_all: bool) -> bool:
    """As summarisers write their sentences, with or without a stop."""
    if len(lines) == 1 or any(rules.ends_in_abbreviation.search(line[-9:]) for line in lines):
        return len(lines) == 1
    open_ended = [pair for pair in pairwise(lines) if not is_finished(pair[0])]
    if not open_ended:
        return is_finished(lines[-1])
    has_capitals = not "".join(lines).islower()
    if any(
        runs_on(line, rules)
        or STOP_WITHIN.search(f"{line}\n{after}")
        or (has_capitals and after[0].islower())
        for line, after in open_ended
    ):
        return False
    # Whatever wraps a text starts a new line only when the next word does not fit.
    width = max(map(len, lines))
    has_room = any(len(line) + 1 + len(after.split()[0]) <= width for line, after in open_ended)
    opens = all(rules.sentence_opening.match(after) for _, after in open_ended)
    # A wrap may fall before a name twice running, so lines of a usual width need another sign.
    is_listed = len(open_ended) > 1 and (width not in WRAPPED_WIDTHS or not is_finished(lines[-1]))
    return has_room or opens or (is_all and has_capitals and (is_listed or lines[-1][-2:] == " ."))


def _headline_count(lines: list[str], rules: Conventions) -> int:
    """How many of a text's first lines stand alone, although they are as long as wrapped ones."""
    count, width = 0, max(map(len, lines))
    for number, (line, following) in enumerate(pairwise(lines[: MOST_OPENING_LINES + 1]), start=1):
        if not could_be_headline(line, rules) or following[0].islower() or runs_on(line, rules):
            break
        is_byline = rules.byline.match(line) and _is_title_case(line, rules)
        # A sentence can open with a whole line of names, but then it fills that line.
        has_room = len(line) + 1 + len(following.split()[0]) < _ROOMY_LINE * width
        is_short = len(line) < _SHORT_LINE * width and following[0].isupper()
        stands_out = is_short or _is_title_case(line, rules)
        is_title = (line.isupper() and not following.isupper()) or (stands_out and has_room)
        opens = rules.sentence_opening.match(following) or rules.byline.match(following)
        fits = len(line) + 1 + len(following.split()[0]) <= width
        is_common = rules.sentence_opening.match(f"{following.split()[0]} x")
        if is_byline or is_title or opens or (fits and is_common):
            count = number
    return count


def _items(block: Block, lines: list[str], rules: Conventions) -> Iterator[Block]:
    held: list[str] = []
    own = block
    for index, line in enumerate(lines):
        wrapped = index > 0 and _continues(lines, index, rules)
        marker = LIST_MARKER.match(line)
        # In running text, a wrap can put a dash or a number at the start of a line.
        if marker and wrapped and own is block and not _starts_list(lines, index):
            marker = None
        if marker or not wrapped:
            yield from [own.with_text("\n".join(held))] * bool(held)
            held, own = [], block._replace(type=BlockType.ITEM) if marker else block
        held.append(line[marker.end() :] if marker else line)
    yield own.with_text("\n".join(held))


def _continues(lines: list[str], index: int, rules: Conventions) -> bool:
    previous, line = lines[index - 1], lines[index]
    if previous.startswith("#") and LIST_MARKER.match(previous):
        return False
    is_abbreviated = rules.ends_in_abbreviation.search(previous[-9:])
    if line[0].islower() or is_abbreviated or runs_on(previous, rules):
        return True
    width = max(map(len, lines[max(index - 2, 0) : index + 1]))
    return len(previous) + 1 + len(line.split(" ", 1)[0]) >= _FULL_LINE * width


def _starts_list(lines: list[str], index: int) -> bool:
    is_numbered = lines[index][0].isdigit()
    return lines[index - 1].endswith((":", ".")) or any(
        LIST_MARKER.match(line) and line[0].isdigit() == is_numbered
        for line in lines[index + 1 : index + 2]
    )


def _joined_without_stops(lines: list[str], rules: Conventions) -> list[str]:
    lengths = [len(check_sentence_length(line)) for line in lines]
    is_long = len(lines) >= _FEWEST_WRAPPED_LINES or max(lengths, default=0) > 1000
    in_lower_case = sum(line[0].islower() for line in lines) > len(lines) / 2
    if is_long and in_lower_case and median(lengths) > 0.8 * max(lengths):
        return [" ".join(lines)]
    stretches: list[list[str]] = []
    for line in lines:
        last = stretches[-1][-1] if stretches else ""
        # Among lines that open with capitals, one that does not is the rest of the last.
        is_rest = last and line[0].islower() and stretches[-1][0][0].isupper()
        if is_rest or (last and (last.split()[-1] in rules.never_last or last.endswith(","))):
            stretches[-1].append(line)
        else:
            stretches.append([line])
    return list(map(" ".join, stretches))


def _at_pauses(words: list[str], rules: Conventions) -> Iterator[str]:
    """The likely sentences of running speech."""

    def fitness(place: int) -> float:
        opener = rules.spoken_openers.get(words[place].lower().split("'")[0], 0)
        is_unfinished = words[place - 1].lower() in rules.never_last
        has_stop = words[place - 1].endswith((".", "?", "!"))
        return opener - 5 * is_unfinished + 9 * has_stop - abs(place - start - _USUAL_WORDS) / 10

    start = 0
    while len(words) > _LONGEST_ITEM and len(words) - start > _MOST_WORDS:
        last = min(start + _MOST_WORDS, len(words) - _FEWEST_WORDS)
        end = max(range(start + _FEWEST_WORDS, last + 1), key=fitness)
        yield " ".join(words[start:end])
        start = end
    yield " ".join(words[start:])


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
_LONGEST_MARKED, _MOST_HEADING_WORDS = 200, 12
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
    return len(line.split()) <= _MOST_HEADING_WORDS and line[0].isalnum() and not line[0].islower()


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
