"""Split text that has no full stops, such as notes or an automatic transcript."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from statistics import median

from reorder_summary.limits import check_sentence_length
from reorder_summary.text.conventions import Conventions
from reorder_summary.text.endings import CLOSERS, STOPS

logger = logging.getLogger(__name__)

_STOP = re.compile(rf"[{STOPS}]{CLOSERS}(?!\S)")
_WORDS_FOR_A_STOP = 250
_WORDS_FOR_A_COMMA = 40
_LONGEST_ITEM = 60
_FEWEST_WORDS, _USUAL_WORDS, _MOST_WORDS = 8, 18, 35
_FEWEST_WRAPPED_LINES = 12


def is_unpunctuated(text: str) -> bool:
    stops, words = len(_STOP.findall(text)), len(text.split())
    is_one_long_sentence = stops and text.count(",") * _WORDS_FOR_A_COMMA > words
    return stops * _WORDS_FOR_A_STOP < words and not is_one_long_sentence


def split_unpunctuated(text: str, rules: Conventions, quiet: bool) -> Iterator[str]:
    """Yield paragraphs: each line of a list, or the likely sentences of running speech."""
    guessed = False
    for paragraph in re.split(r"\n\s*\n", text):
        lines = [check_sentence_length(line) for line in paragraph.splitlines() if line.strip()]
        for stretch in _unwrapped(lines, rules):
            words = stretch.split()
            guessed |= len(words) > _LONGEST_ITEM
            yield from _at_pauses(words, rules) if len(words) > _LONGEST_ITEM else [stretch]
    if guessed and not quiet:
        logger.warning(
            "The text that begins %r has no punctuation, so its sentences are guessed.",
            text.lstrip()[:30],
        )


def _unwrapped(lines: list[str], rules: Conventions) -> list[str]:
    lengths = [len(line) for line in lines]
    is_long = len(lines) >= _FEWEST_WRAPPED_LINES or max(lengths, default=0) > 1000
    in_lower_case = sum(line.lstrip()[0].islower() for line in lines) > len(lines) / 2
    if is_long and in_lower_case and median(lengths) > 0.8 * max(lengths):
        return [" ".join(lines)]
    stretches: list[list[str]] = []
    for line in lines:
        last = stretches[-1][-1] if stretches else ""
        # Among lines that open with capitals, one that does not is the rest of the last.
        is_rest = last and line.lstrip()[0].islower() and stretches[-1][0].lstrip()[0].isupper()
        if is_rest or (
            last and (last.split()[-1] in rules.never_last or last.rstrip().endswith(","))
        ):
            stretches[-1].append(line)
        else:
            stretches.append([line])
    return list(map(" ".join, stretches))


def _at_pauses(words: list[str], rules: Conventions) -> Iterator[str]:
    def fitness(place: int) -> float:
        opener = rules.spoken_openers.get(words[place].lower().split("'")[0], 0)
        is_unfinished = words[place - 1].lower() in rules.never_last
        has_stop = words[place - 1].endswith((".", "?", "!"))
        return opener - 5 * is_unfinished + 9 * has_stop - abs(place - start - _USUAL_WORDS) / 10

    start = 0
    while len(words) - start > _MOST_WORDS:
        last = min(start + _MOST_WORDS, len(words) - _FEWEST_WORDS)
        end = max(range(start + _FEWEST_WORDS, last + 1), key=fitness)
        yield " ".join(words[start:end])
        start = end
    yield " ".join(words[start:])
