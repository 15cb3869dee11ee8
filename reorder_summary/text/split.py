"""Split text into sentences: sentencex, corrected for quotation marks, lists and abbreviations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from reorder_summary.errors import (
    LONGEST_SENTENCE,
    InputError,
    check_sentence_count,
    check_sentence_length,
)
from reorder_summary.text.blocks import Block, prose_of, unwrapped
from reorder_summary.text.characters import mender
from reorder_summary.text.conventions import CLOSERS, STOPS, Conventions, Pattern

# Past this length, two marks are more likely strays than one quotation.
_LONGEST_QUOTATION = 400
_MOST_NAMES = 200
_WINDOW = LONGEST_SENTENCE + 2 * _LONGEST_QUOTATION
_PAIRED_MARKS = ('""', "\u201c\u201d", "''", "\u2018\u2019", "``", "()")
_BEFORE_AN_OPENING = ' (["\u201c\u2014:'
# sentencex never splits an item of a list, and its last item runs to the end of the paragraph.
_BULLETS = "\u2022\u2043\u204c\u204d\u25a0-\u25ff\u2605\u2606\u27a2-\u27a4"
_LIST_MARK = re.compile(r"(?<!\S)\((?:\d\d?|[A-Za-z]|[ivxlcdmIVXLCDM]{1,8})\)(?= [^a-z])")
_BEFORE_A_BARE_MARK = re.compile(r" (?=(?:\d+|[A-Za-z]|[ivxlcdmIVXLCDM]{1,8})\.?\) [^a-z])")
_BULLET = re.compile(rf"(?<!\S)[{_BULLETS}](?= [^a-z{_BULLETS}])")
# "(See fig. 3.) Then…"
_SENTENCE_IN_BRACKETS = re.compile(
    r"(?:^|(?<=[.!?\"\u201d] ))\([A-Z](?:[^()]|\([^()]*\)){1,400}[.!?]\) (?=[\"\u201c(]?[A-Z])"
)
_EMOJI_AFTER_A_STOP = re.compile(
    r"(?<=[.!?]) ?[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff]"
    r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d ]*"
)
_STOP_IN_A_WORD = re.compile(r"\.\w\w")
# Without the stop that may end its sentence.
_ADDRESS = re.compile(
    r"(?<![\w.@-])(?:(?:https?://|www\.)\S*\w|[\w.+-]{1,64}@[\w.-]*\w"
    r"|[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.(?:com|org|net|edu|gov|io)\b(?:/\S*\w)?)"
)
# What summarisers and corpora put between sentences. With a space on each side, "<n>" is a word.
_SEPARATOR = re.compile(
    rf"(?:^|(?<=[{STOPS}\"')])) ?<[qn]>|(?<=\S)<[qn]>(?=\S)|(?<= )<q>(?= )|<n> *$"
    r"|\[(?:X_)?SEP\]|<S_SEP>"
    r"|(?<= )<n>(?= ?[A-Z])"
    r"|(?<!\S)<([tsS])>(?= )|(?<=\S )</[tsS]>|(?<=[.!?])</[tsS]>|(?:^|(?<=>)|(?<=> ))<[tsS]>",
    re.MULTILINE,
)
# In tokenised text a stop stands alone, but so it does in "u . s ." and "3 . 5".
_LONE_STOP = re.compile(
    rf"(?i)(?<!\b[a-z])(?<!\b(?:mr|ms|dr|st|vs))(?<!\bmrs)(?<![.!?]) [.!?]{CLOSERS} "
    r"(?![.!?,\"')\]]|(?<=\d \. )\d|(?<=\bno \. )\d|com\b)"
)


def split_blocks(
    blocks: Sequence[Block], rules: Conventions, abbreviations: Iterable[str], quiet: bool
) -> Iterator[tuple[Block, list[str]]]:
    """Each heading, paragraph, list item or other block, mended, with its sentences."""
    whole, own = prose_of(blocks), _abbreviation_pattern(abbreviations)
    mend, count = mender(whole, rules), 0
    # A name that the text also writes with no stop, or at a sentence's plain end, is no title.
    opening = rules.sentence_opening.pattern
    names = [
        re.escape(name)
        for name in sorted(set(rules.title_or_name.findall(whole)))[:_MOST_NAMES]
        if re.search(rf"{re.escape(name)}(?:(?![\w.]| [A-Z])|\.\s*$|\. {opening})", whole)
    ]
    last_names = re.compile(rf"(?:{'|'.join(names)})(?=\. [^a-z\d])") if names else None
    mended = [block.with_text(at_separators(mend(block.text))) for block in blocks]
    for block in unwrapped(mended, rules, quiet):
        sentences = []
        if block.is_prose:
            text = block.text.replace("\n", " ")
            for piece in _split_long(text, _masked(text, rules, own, last_names), rules):
                if sentence := piece.strip():
                    sentences.append(check_sentence_length(sentence))
                    check_sentence_count(count := count + 1)
        yield block, sentences


def at_separators(text: str) -> str:
    """With a blank line in place of each `<q>`, `<n>`, `<t>` or `<s>` between sentences."""
    return _SEPARATOR.sub("\n\n", text) if "<" in text or "SEP]" in text else text


def _abbreviation_pattern(abbreviations: Iterable[str]) -> Pattern | None:
    given = [abbreviations] if isinstance(abbreviations, str) else list(abbreviations)
    if not all(isinstance(word, str) and word.strip(". ") for word in given):
        raise InputError(f"abbreviations must be words such as 'approx.', but got {given!r:.60}")
    words = sorted((word.strip().removesuffix(".") for word in given), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})\."
    return re.compile(pattern, re.IGNORECASE) if words else None


def _masked(text: str, rules: Conventions, own: Pattern | None, names: Pattern | None) -> str:
    """A copy of the same length, in which sentencex sees the full stops as we do."""
    masked = _EMOJI_AFTER_A_STOP.sub(lambda found: " " * len(found[0]), text)
    if _STOP_IN_A_WORD.search(masked):
        masked = _ADDRESS.sub(lambda found: re.sub("[.?!]", "x", found[0]), masked)
    for last_word in filter(None, (names, rules.last_word)):
        masked = last_word.sub(lambda found: "x" * len(found[0]), masked)
    masked = rules.inner_stop.sub(lambda found: found[0][:-1] + "x", masked)
    return own.sub(lambda found: found[0].replace(".", "x"), masked) if own else masked


def _split_long(block: str, masked: str, rules: Conventions) -> Iterator[str]:
    """Split a window at a time, because sentencex slows down with the square of some inputs."""
    start = 0
    while len(block) - start > _WINDOW:
        window = slice(start, start + _WINDOW)
        # The last sentences may be cut short, or lie in a quotation that closes further on.
        settled = 0
        for piece in _split(block[window], list(masked[window]), rules):
            if settled and settled + len(piece) > _WINDOW - _LONGEST_QUOTATION:
                break
            yield piece
            settled += len(piece)
        start += settled
    yield from _split(block[start:], list(masked[start:]), rules)


def _split(block: str, masked: list[str], rules: Conventions) -> Iterator[str]:
    import sentencex

    for marks in _PAIRED_MARKS:
        _mask_strays(block, masked, opening=marks[0], closing=marks[1])
    shown = _BEFORE_A_BARE_MARK.sub("x", _LIST_MARK.sub(lambda f: "X" * len(f[0]), "".join(masked)))
    boundaries = sentencex.get_sentence_boundaries(rules.code, _BULLET.sub("X", shown))
    is_tokenised = block.islower() or (block.endswith(" .") and not block.endswith(". ."))
    starts = sorted(
        {0, *(boundary["start_index"] for boundary in boundaries[1:])}
        | {found.end() for found in _SENTENCE_IN_BRACKETS.finditer(block)}
        | {found.start() for found in _BULLET.finditer(block)}
        | {found.end() for found in _LONE_STOP.finditer(block if is_tokenised else "")}
    )
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        yield block[start:end]


def _mask_strays(block: str, masked: list[str], opening: str, closing: str) -> None:
    """Mask each mark that has no partner nearby.

    sentencex never splits between a pair of marks, so one stray ('90s, or a speech that runs over
    several paragraphs) would otherwise swallow the sentences up to the next.
    """
    waiting = None
    for mark in re.finditer(f"[{opening}{closing}]", block):
        at = mark.start()
        before, after = block[max(at - 1, 0) : at] or " ", block[at + 1 : at + 2]
        if before.isalnum() and after.isalnum() and closing in "'\u2019":
            continue  # an apostrophe
        if mark[0] == opening and (opening != closing or before in _BEFORE_AN_OPENING):
            masked[at], waiting = "X", at
        elif waiting is not None and at - waiting <= _LONGEST_QUOTATION:
            masked[waiting], waiting = opening, None
        elif at and masked[at - 1] in ".!?":
            # Move the stop past the mark, so that the mark stays with its sentence.
            masked[at - 1], masked[at], waiting = "x", masked[at - 1], None
        else:
            masked[at], waiting = "x", None
