"""Read who says what, in a transcript or a chat that was saved as text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reorder_summary.text.blocks import Block, BlockType, is_unpunctuated, notes
from reorder_summary.text.conventions import NOTHING, Conventions, is_finished


class Turn(NamedTuple):
    """What one person says, or one line of it."""

    speaker: str | None
    text: str


_CLOCK = r"\d{1,2}(?::\d\d?){1,2}(?:[.,]\d{1,3})?(?:\s?[AaPp](?:\. ?)?[Mm]\b\.?)?"
_DAY = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}[,T]?\s*|(?:Today|Yesterday) at )?"
_START, _END = rf"(?:{_CLOCK}|\d+\.\d+s(?= ->))", rf"(?:{_CLOCK}|\d+\.\d+s)"
_TIME = rf"[\[(]?{_DAY}{_START}(?:\s*-{{1,2}}>?\s*{_END})?[\])]?"
_OPENING_TIME = re.compile(rf"{_TIME}(?:\s+-)?(?:\s+|$)")
_BRACKETED_TIME = re.compile(rf"(?=[\[(]){_TIME}\s*")
# A timetable has a time before each line too, but with no seconds, brackets or arrow.
_AS_A_TOOL_WRITES = re.compile(r"\d:\d\d?:\d|[\[(>]|\d[./]\d+[./]\d")
_WITH_A_DATE = re.compile(r"\d[./-]\d+[./-]\d")
_WORD_OF_A_NAME = r"[^\s:\[\]<>()\",;!?]{1,30}"
_NAME = rf"{_WORD_OF_A_NAME}(?: {_WORD_OF_A_NAME}){{0,5}}?(?: \((?!\d)[^()]{{1,60}}\))?"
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
# Words that label a remark or a field, and never a speaker.
_NEVER_SPEAKERS = frozenset(
    """note notes warning caution example examples tip source sources date time subject title from
    to cc sent location attendees present apologies agenda pros cons update returns parameters
    description summary step syntax default usage options figure table http https added changed
    fixed removed status action decision result reason deadline ps nb""".split()
)
# These label a field too, but among speakers they may be names.
_DOUBTFUL = frozenset(
    """rating review type dose avoid break lunch welcome price monday tuesday wednesday thursday
    friday saturday sunday""".split()
)
_NOT_NAMES = _NEVER_SPEAKERS | _DOUBTFUL
_ROLE = re.compile(
    r"(?!(?:The|An?|My|Our|One|This|That|I|We|It|So|And|But|For) )[^\Wa-z]\S*(?: \S+){0,2}"
)
# What follows one of these lines was added by whoever took the minutes.
_MINUTES_HEADING = re.compile(
    r"(?:#+ )?(?:action (?:items|points)|actions|next steps|decisions|summary|notes):?",
    re.IGNORECASE,
)
# What the tools that record or export a talk write into it, in place of a whole message.
_NOTICE = re.compile(
    r"<[^<>]{1,80}>|\S+\.\w{3,4} \([^()]{5,30}\)"
    r"|(?:image|video|audio|sticker|GIF|document) omitted|null"
    r"|(?:This message was deleted|You deleted this message|Missed (?:voice|video) call"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Diese Nachricht wurde gelöscht"
    r"|Ce message a été supprimé|Mensagem apagada)\.?"
    r"|Messages and calls are end-to-end encrypted.*|.{1,60} (?:started|stopped) transcription"
    r"|Transcribed by .{1,60}|This editable transcript was .*|-!- .*|--- Log .*|[=-]{3,}"
    r"|(?:\d+ ?(?:[hms]|hours?|minutes?|seconds?),? ?)+"
)
_EDITED = re.compile(r"<(?:This message was edited|attached: [^<>]*)>")
_STRUCK = re.compile(r"(?<![\w~])(~~?)(?=[^\s~])([^~\n]{1,300})(?<=\S)\1(?![\w~])")
_STRESSED = re.compile(r"(?<![\w*])(\*\*?|_)(?=\w)([^*_\n]{1,300})(?<=\S)\1(?![\w*])")
_SOUND = re.compile(
    r"[\[({](?:inaudible|crosstalk|laugh\w*|applause|music|silence|vocalsound|disfmarker|gap)"
    r"[^\])}]{0,20}[\])}]",
    re.IGNORECASE,
)
_FEWEST_LABELS = 3
_LONGEST_TURN = 12
_FEWEST_TO_CONVERSE, _LINES_FOR_A_SIGN = 6, 10
_WORDS_IN_A_LINE = 500


def find_turns(blocks: Sequence[Block], rules: Conventions) -> list[Block] | None:
    """None unless most of the text follows times or speakers' names."""
    headings = [b for b in blocks if not (b.is_prose or _MINUTES_HEADING.fullmatch(b.text))]
    text = "\n\n".join(block.text for block in blocks if block not in headings[:3])
    if len(headings) > 2 or 2 * _LONGEST_TURN * len(_ANY_SIGN.findall(text)) <= text.count("\n"):
        return None
    turns = _turns(_OTHER_SPACE.sub(" ", text.replace("\u200e", "")), rules)
    return None if turns is None else headings + turns


def _turns(text: str, rules: Conventions) -> list[Block] | None:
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
    is_list = not is_timed and _is_a_labelled_list(labelled, rules)
    if (
        are_speakers(labels, is_speech=is_timed)
        and 5 * headings <= named
        and not (is_timetable or is_list)
    ):
        is_chat = not spans and sum(map(bool, times)) > len(lines) / 2
        # A dated line with no name is the program's own notice, such as "Bob left".
        starts = [are_dated and is_chat and bool(time) for time in times]
        turns = _whole(_with_doubtful_speakers(labelled), starts)
        return turn_blocks(turns, are_snippets=bool(spans) or (is_timed and not is_chat))
    return (
        turn_blocks((Turn(None, rest) for rest in rests), are_snippets=True) if is_timed else None
    )


def _is_a_labelled_list(lines: Sequence[Turn], rules: Conventions) -> bool:
    """As in "France: sales fell." People who talk say "I" or "you", or ask something."""
    said = [text for speaker, text in lines if speaker and text]
    is_small = 2 * sum(text[0].islower() and is_finished(text) for text in said) > len(said)
    is_long = len(said) >= _FEWEST_TO_CONVERSE and rules.conversation is not NOTHING
    is_rare = _LINES_FOR_A_SIGN * sum(bool(rules.conversation.search(t)) for t in said) < len(said)
    return (is_small or is_long) and is_rare


def _with_doubtful_speakers(lines: list[Turn]) -> Iterator[Turn | str]:
    """Once a text is known for a transcript, "Price:" and "Project manager:" are speakers too.

    A line with some other label comes as a string, since it may not be the last speaker's.
    """
    doubtful = [Turn(None, "") if speaker else split_label(text, True) for speaker, text in lines]
    counts = Counter(turn.speaker for turn in doubtful)
    is_line_by_line = sum(bool(turn.speaker) for turn in lines + doubtful) > 0.7 * len(lines)
    above = "."
    for line, (label, rest) in zip(lines, doubtful, strict=True):
        if not label or not (is_finished(above) or is_line_by_line):
            yield line
        elif label.split()[0].lower() in _NEVER_SPEAKERS:
            yield line.text if is_line_by_line else line
        elif counts[label] > 1 or (_ROLE.fullmatch(label) and rest[:1].isupper()):
            yield Turn(label, rest)
        else:
            yield line.text if is_line_by_line and rest[:1].isupper() else line
        above = line.text


def split_label(line: str, is_any: bool = False) -> Turn:
    """Part the name that opens a line from the rest. With `is_any`, it need not look like one."""
    found = _LABEL.match(_OTHER_SPACE.sub(" ", line))
    name = next(filter(None, found.groupdict().values())) if found else ""
    if not found or not (is_any or _could_be_a_name(name)):
        return Turn(None, line)
    rest = line[found.end() :]
    time = _BRACKETED_TIME.match(rest) or _OPENING_TIME.fullmatch(rest)
    return Turn(name, rest[time.end() :] if time else rest)


def _labelled(line: str, name_alone: str | None) -> Turn:
    if _MINUTES_HEADING.fullmatch(line):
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


def turn_blocks(turns: Iterable[Turn], *, are_snippets: bool = False) -> list[Block]:
    """Timed snippets are cut anywhere, so those of one speaker run on."""
    aside: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        aside.append(found[0].strip("~"))
        return ""

    def spoken(line: str) -> str:
        if _NOTICE.fullmatch(line := line.strip()):
            aside.append(line)
            return ""
        for pattern in (_EDITED, _SOUND, _STRUCK):
            line = pattern.sub(set_aside, line)
        return _STRESSED.sub(r"\2", line)

    said = [Turn(who, "\n".join(map(spoken, text.split("\n")))) for who, text in turns]
    said = list(_run_together(said)) if are_snippets else said
    return [Block(text, BlockType.TURN, speaker=who) for who, text in said] + notes(aside)


def _run_together(snippets: Iterable[Turn]) -> Iterator[Turn]:
    for speaker, own in groupby(snippets, key=lambda snippet: snippet.speaker):
        # Captions that scroll repeat each line in the next.
        lines = (line for snippet in own for line in snippet.text.split("\n") if line)
        words = (speech := " ".join(line for line, _ in groupby(lines))).split()
        step = _WORDS_IN_A_LINE if is_unpunctuated(speech) else max(len(words), 1)
        parts = (" ".join(words[start : start + step]) for start in range(0, len(words), step))
        yield Turn(speaker, "\n".join(parts))


def _whole(lines: Iterable[Turn | str], starts: list[bool]) -> list[Turn]:
    """A line with no name goes on from the line before it, unless it `starts` a turn."""
    turns: list[tuple[str | None, list[str]]] = []
    for line, is_start in zip(lines, starts, strict=True):
        speaker, text = Turn(None, line) if isinstance(line, str) else line
        if not speaker and _MINUTES_HEADING.fullmatch(text):
            turns += [(None, [text.lstrip("# ")]), (None, [])]
            continue
        if speaker or is_start or isinstance(line, str) or not turns:
            turns.append((speaker, []))
        turns[-1][1].append(text)
    return [Turn(speaker, "\n".join(texts)) for speaker, texts in turns]


def _could_be_a_name(label: str) -> bool:
    words = label.partition(" (")[0].split()
    if not words or words[0].lower() in _NOT_NAMES or not re.search(r"\w", label):
        return False
    return len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower())
