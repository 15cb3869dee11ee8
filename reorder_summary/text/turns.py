"""Read who says what, in a transcript or a chat that was saved as text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from reorder_summary.text.unpunctuated import is_unpunctuated


class Turn(NamedTuple):
    speaker: str | None
    text: str


_CLOCK = r"\d{1,2}(?::\d\d?){1,2}(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_DAY = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}[,T]?\s*)?"
_TIME = (
    rf"[\[(]?{_DAY}(?:{_CLOCK}|\d+\.\d+s(?= ->))(?:\s*-{{1,2}}>?\s*(?:{_CLOCK}|\d+\.\d+s))?[\])]?"
)
_OPENING_TIME = re.compile(rf"\u200e?{_TIME}(?:\s+-)?(?:\s+|$)")
_WORD_OF_A_NAME = r"[^\s:\[\]<>()\",;!?]{1,30}"
_NAME = rf"{_WORD_OF_A_NAME}(?: {_WORD_OF_A_NAME}){{0,4}}?(?: \([^()]{{1,60}}\)){{0,1}}"
_LABEL = re.compile(
    rf"(?:From (?P<zoom>{_NAME})\s+to\s+[^:]{{1,40}}:|<[@+]?(?P<nick>[^<>\s]{{1,30}})>"
    rf"|\[(?P<tag>{_NAME})\]:?|(?P<name>{_NAME})(?:\s+{_TIME})?\s?:)(?:\s+|$)"
)
# Teams, Otter and Slack put the name and the time on a line of their own.
_LABEL_ABOVE = re.compile(rf"(?P<name>{_NAME})(?:\s+\u2014)?\s+(?:Today at )?{_TIME}$")
_NOT_SPEAKERS = frozenset(
    "note notes warning caution example examples tip source sources date time subject title from "
    "to cc sent location attendees present apologies agenda pros cons update returns parameters "
    "description summary rating review step syntax default type usage options figure table "
    "http https".split()
)
_NOT_SPEECH = re.compile(
    r"<Media omitted>|\u200e?(?:image|video|audio|sticker) omitted|This message was deleted\.?"
    r"|Messages and calls are end-to-end encrypted.*"
)
_SOUND = re.compile(
    r"[\[({](?:inaudible|crosstalk|laugh\w*|applause|music|silence|vocalsound|disfmarker|gap)"
    r"[^\])}]{0,20}[\])}]",
    re.IGNORECASE,
)
_FEWEST_LABELS = 3
_LONGEST_TURN = 12
_WORDS_IN_A_LINE = 500


def find_turns(text: str) -> list[Turn] | None:
    """None unless most of the text follows times or speakers' names."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    times = [_OPENING_TIME.match(line) for line in lines]
    rests = [line[t.end() :] if t else line for line, t in zip(lines, times, strict=True)]
    spans = sum(">" in time[0] for time in times if time)
    # A timetable has a time before each line too, but its times are not spans and have no seconds.
    exact = sum(
        time[0].count(":") > 1 or time[0][0] in "[(" or not rest
        for time, rest in zip(times, rests, strict=True)
        if time
    )
    is_timed = 2 * spans > len(lines) or (exact >= _FEWEST_LABELS and 3 * exact > len(lines))
    labelled = list(map(split_label, rests))
    labels = [turn.speaker for turn in labelled]
    headings = sum(line.startswith("#") for line in lines)
    if are_speakers(labels, is_speech=is_timed) and 5 * headings <= sum(map(bool, labels)):
        is_chat = not spans and sum(map(bool, times)) > len(lines) / 2
        return _whole(labelled, merge=bool(spans) or (is_timed and not is_chat))
    return joined(Turn(None, rest) for rest in rests) if is_timed else None


def split_label(line: str) -> Turn:
    found = (len(line) < 120 and _LABEL_ABOVE.match(line)) or _LABEL.match(line)
    name = next(filter(None, found.groupdict().values())) if found else ""
    if not found or not _could_be_a_name(name):
        return Turn(None, line)
    rest = line[found.end() :]
    return Turn(
        name,
        rest[time.end() :] if (time := _OPENING_TIME.match(rest)) and time[0][0] in "[(" else rest,
    )


def are_speakers(labels: list[str | None], *, is_speech: bool) -> bool:
    """Given each line's label, whether they are names, and not the words before a colon."""
    counts = Counter(filter(None, labels))
    recurring = sum(count for count in counts.values() if count > 1)
    if is_speech:
        return (
            2 * recurring >= counts.total() > 0 if recurring else 2 * counts.total() > len(labels)
        )
    # A manual has a label before each argument of a function.
    is_mostly_labelled = 2 * counts.total() > len(labels)
    if not is_mostly_labelled and any(label[0].islower() for label, _ in counts.most_common(3)):
        return False
    return (
        counts.total() >= _FEWEST_LABELS
        and len(counts) > 1
        and 2 * recurring >= counts.total()
        and _LONGEST_TURN * counts.total() >= len(labels)
        and any(labels[: max(len(labels) // 5, 8)])
        and (3 * counts.total() >= len(labels) or counts.total() > _LONGEST_TURN)
    )


def joined(snippets: Iterable[Turn]) -> list[Turn]:
    """Timed snippets are cut anywhere, so those of one speaker run on."""
    turns = []
    for speaker, own in groupby(snippets, key=lambda snippet: snippet.speaker):
        # Captions that scroll repeat each line in the next.
        speech = " ".join(text for text, _ in groupby(snippet.text for snippet in own))
        words = _SOUND.sub("", speech).split()
        step = _WORDS_IN_A_LINE if is_unpunctuated(speech) else max(len(words), 1)
        lines = (" ".join(words[start : start + step]) for start in range(0, len(words), step))
        turns.append(Turn(speaker, "\n".join(lines)))
    return turns


def _whole(lines: list[Turn], *, merge: bool) -> list[Turn]:
    """A line with no name goes on from the line before it."""
    turns: list[tuple[str | None, list[str]]] = []
    for speaker, text in lines:
        if speaker or not turns:
            turns.append((speaker, []))
        if text and not _NOT_SPEECH.fullmatch(text):
            turns[-1][1].append(_SOUND.sub("", text))
    if merge:
        return joined(Turn(speaker, text) for speaker, texts in turns for text in texts)
    return [Turn(speaker, "\n".join(texts)) for speaker, texts in turns]


def _could_be_a_name(label: str) -> bool:
    words = label.partition(" (")[0].split()
    if not words or words[0].lower() in _NOT_SPEAKERS or not re.search(r"\w", label):
        return False
    return len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
