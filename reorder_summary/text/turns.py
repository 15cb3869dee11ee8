"""Read who says what, in a transcript or a chat that was saved as text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from reorder_summary.text.endings import is_finished
from reorder_summary.text.unpunctuated import is_unpunctuated


class Turn(NamedTuple):
    speaker: str | None
    text: str


_CLOCK = r"\d{1,2}(?::\d\d?){1,2}(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?[Mm]\b\.?)?"
_DAY = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}[,T]?\s*|(?:Today|Yesterday) at )?"
_START, _END = rf"(?:{_CLOCK}|\d+\.\d+s(?= ->))", rf"(?:{_CLOCK}|\d+\.\d+s)"
_TIME = rf"[\[(]?{_DAY}{_START}(?:\s*-{{1,2}}>?\s*{_END})?[\])]?"
_OPENING_TIME = re.compile(rf"\u200e?{_TIME}(?:\s+-)?(?:\s+|$)")
_BRACKETED_TIME = re.compile(rf"(?=[\[(]){_TIME}\s*")
# A timetable has a time before each line too, but with no seconds, brackets or arrow.
_AS_A_TOOL_WRITES = re.compile(r"\d:\d\d?:\d|[\[(>]|\d[./]\d+[./]\d")
_WITH_A_DATE = re.compile(r"\d[./-]\d+[./-]\d")
_WORD_OF_A_NAME = r"[^\s:\[\]<>()\",;!?]{1,30}"
_NAME = rf"{_WORD_OF_A_NAME}(?: {_WORD_OF_A_NAME}){{0,4}}?(?: \((?!\d)[^()]{{1,60}}\))?"
_LABEL = re.compile(
    rf"(?:From\s+(?P<zoom>{_NAME})\s+(?:to\s+[^:]{{1,40}})?:|<[@+ ]?(?P<nick>[^<>\s]{{1,30}})>"
    r"|(?P<hearing>(?:Mrs?\.|Ms\.|Dr\.|Senator|Chair(?:man|woman)?|The) [A-Z]{3}[A-Z'-]*)\."
    rf"|\[(?P<tag>{_NAME})\]:?|(?:~\s)?(?P<name>{_NAME})(?:\s+{_TIME})?\s?:)(?:\s+|$)"
)
# Teams, Otter, Slack and others put the name and the time on a line of their own.
_NAME_ALONE = rf"(?P<name>{_NAME}|[A-Z][\w'-]+, [A-Z][\w'-]+)"
_LABELS_ABOVE = (
    re.compile(rf"{_NAME_ALONE}(?:,|\s+\u2014)?\s+{_TIME}$"),
    re.compile(rf"(?=\[){_TIME}\s+{_NAME_ALONE}(?<![.])$"),
)
# Every label and every time has one of these, and most prose has few.
_ANY_SIGN = re.compile(r"[:>\]]|[A-Z]{3}\.")
_OTHER_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f]")
_LONGEST_LABEL = 120
_NOT_SPEAKERS = frozenset(
    """note notes warning caution example examples tip source sources date time subject title from
    to cc sent location attendees present apologies agenda pros cons update returns parameters
    description summary rating review step syntax default type usage options figure table http
    https added changed fixed removed dose avoid break lunch welcome price status monday tuesday
    wednesday thursday friday saturday sunday""".split()
)
# What follows one of these lines was added by whoever took the minutes.
MINUTES_HEADING = re.compile(
    r"(?:#+ )?(?:action (?:items|points)|actions|next steps|decisions|summary|notes):?",
    re.IGNORECASE,
)
# What the tools that record or export a talk write into it.
_NOT_SPEECH = re.compile(
    r"\u200e?<(?:Media omitted|This message was edited|attached: [^>]*)>"
    r"|^\u200e?(?:(?:image|video|audio|sticker) omitted|This message was deleted\.?"
    r"|Messages and calls are end-to-end encrypted.*|.{1,60} (?:started|stopped) transcription"
    r"|Transcribed by .{1,60}|This editable transcript was .*|-!- .*|--- Log .*|[=-]{3,}"
    r"|(?:\d+ ?(?:[hms]|hours?|minutes?|seconds?),? ?)+)$"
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
    if 2 * _LONGEST_TURN * len(_ANY_SIGN.findall(text)) < text.count("\n"):
        return None
    text = _OTHER_SPACE.sub(" ", text)
    lines = _with_split_labels_joined([line.strip() for line in text.splitlines() if line.strip()])
    times, are_dated = _opening_times(lines)
    spans = sum(">" in time[0] for time in times if time)
    exact = sum(
        bool(_AS_A_TOOL_WRITES.search(time[0])) or time.end() == len(time.string)
        for time in filter(None, times)
    )
    is_timed = 2 * spans > len(lines) or (exact >= _FEWEST_LABELS and 4 * exact > len(lines))
    rests = [line[t.end() :] if t else line for line, t in zip(lines, times, strict=True)]
    above = list(map(_label_above, lines))
    # A short line after a time may be all that was said, so a name alone must recur.
    counts = Counter(filter(None, above))
    are_above = 2 * sum(count for count in counts.values() if count > 1) >= counts.total()
    labelled = [
        _labelled(rest, name if are_above else None)
        for name, rest in zip(above, rests, strict=True)
    ]
    labels = [turn.speaker for turn in labelled]
    headings = sum(line.startswith("#") for line in lines)
    named = sum(map(bool, labels))
    is_timetable = not is_timed and named < 0.9 * sum(map(bool, times))
    if are_speakers(labels, is_speech=is_timed) and 5 * headings <= named and not is_timetable:
        is_chat = not spans and sum(map(bool, times)) > len(lines) / 2
        # A dated line with no name is the program's own notice, such as "Bob left".
        starts = [are_dated and is_chat and bool(time) for time in times]
        return _whole(labelled, starts, merge=bool(spans) or (is_timed and not is_chat))
    return joined(Turn(None, _NOT_SPEECH.sub("", rest)) for rest in rests) if is_timed else None


def split_label(line: str) -> Turn:
    found = _LABEL.match(_OTHER_SPACE.sub(" ", line))
    name = next(filter(None, found.groupdict().values())) if found else ""
    if not found or not _could_be_a_name(name):
        return Turn(None, line)
    rest = line[found.end() :]
    time = _BRACKETED_TIME.match(rest) or _OPENING_TIME.fullmatch(rest)
    return Turn(name, rest[time.end() :] if time else rest)


def _labelled(line: str, name_alone: str | None) -> Turn:
    if MINUTES_HEADING.fullmatch(line):
        return Turn(None, line)
    return Turn(name_alone, "") if name_alone else split_label(line)


def _opening_times(lines: list[str]) -> tuple[list[re.Match[str] | None], bool]:
    """And whether they have dates. If most do, one with none is a part of a message."""
    times = [_OPENING_TIME.match(line) for line in lines]
    dated = [time if time and _WITH_A_DATE.search(time[0]) else None for time in times]
    are_dated = 2 * sum(map(bool, dated)) > sum(map(bool, times))
    return dated if are_dated else times, are_dated


def _label_above(line: str) -> str | None:
    found = (form.match(line) for form in _LABELS_ABOVE if len(line) < _LONGEST_LABEL)
    return next((each["name"] for each in found if each and _could_be_a_name(each["name"])), None)


def _with_split_labels_joined(lines: list[str]) -> list[str]:
    """A name and its time may each have a line, in either order."""
    is_time = [len(line) < _LONGEST_LABEL and bool(_OPENING_TIME.fullmatch(line)) for line in lines]
    times = [number for number, found in enumerate(is_time) if found]
    for step in (-1, 1):
        beside = {n: lines[n + step] for n in times if 0 <= n + step < len(lines)}
        names = {n: name for n, name in beside.items() if _label_above(f"{name} 0:00") == name}
        names = {
            n: name for n, name in names.items() if not is_finished(name) and name[0].isalpha()
        }
        if len(names) > 0.9 * len(times) and 1 < len(set(names.values())) < len(names):
            return [
                f"{names[n]}:" if n in names else line
                for n, line in enumerate(lines)
                if n - step not in names
            ]
    return lines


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


def _whole(lines: list[Turn], starts: list[bool], *, merge: bool) -> list[Turn]:
    """A line with no name goes on from the line before it, unless it `starts` a turn."""
    turns: list[tuple[str | None, list[str]]] = []
    for (speaker, text), is_start in zip(lines, starts, strict=True):
        if not speaker and MINUTES_HEADING.fullmatch(text):
            turns += [(None, [text.lstrip("# ")]), (None, [])]
            continue
        if speaker or is_start or not turns:
            turns.append((speaker, []))
        if spoken := _SOUND.sub("", _NOT_SPEECH.sub("", text)).strip():
            turns[-1][1].append(spoken)
    if merge:
        return joined(Turn(speaker, text) for speaker, texts in turns for text in texts)
    return [Turn(speaker, "\n".join(texts)) for speaker, texts in turns]


def _could_be_a_name(label: str) -> bool:
    words = label.partition(" (")[0].split()
    if not words or words[0].lower() in _NOT_SPEAKERS or not re.search(r"\w", label):
        return False
    return len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
