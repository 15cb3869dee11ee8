"""Read SRT and WebVTT subtitles as running speech."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from reorder_summary.errors import InputError
from reorder_summary.readers.assembly import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.readers.transcripts import Turn, are_speakers, split_label, turn_blocks
from reorder_summary.text.blocks import Block, notes

_STYLING = re.compile(
    r"(?i)</?(?:[biucv]|font|lang|ruby|rt|span)\b(?:[. ][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}"
)
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|^\([^()]{1,40}\)$|\([A-Z ]{4,40}\)|[\u266a\u266b]")
_NEW_SPEAKER = re.compile(r"^(?:- ?(?!\d)|>>+ ?)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
_LANGUAGE = re.compile(r"^Language: *([\w-]+)", re.MULTILINE)


def read(file: InputFile) -> list[Article]:
    """One article, with a block for each turn."""
    content = file.whole().lstrip()
    declared = _LANGUAGE.search(content.partition("\n\n")[0])
    return [Article(caption_blocks(_snippets(_cues(content))), language=declared and declared[1])]


def caption_blocks(snippets: Iterable[Turn]) -> list[Block]:
    """Join timed snippets into turns. Sounds, which captions put in brackets, are set aside."""
    lines = [Turn(who, _plain(line)) for who, text in snippets for line in text.splitlines()]
    sounds = notes(sound for _, line in lines for sound in _SOUND.findall(line))
    spoken = (Turn(who, _SOUND.sub("", _NEW_SPEAKER.sub("", line)).strip()) for who, line in lines)
    return turn_blocks((turn for turn in spoken if turn.text), are_snippets=True) + sounds


def _plain(line: str) -> str:
    return html.unescape(_STYLING.sub("", line)).strip()


def _snippets(cues: list[str]) -> Iterator[Turn]:
    """A name holds until the next, or until a dash or ">>" marks someone who is not named."""
    lines = [line for cue in cues for line in re.split(r"\n|(?=<v[ .])", cue) if line.strip()]
    plain = list(map(_plain, lines))
    labelled = [_label(_NEW_SPEAKER.sub("", line)) for line in plain]
    has_labels = are_speakers([turn.speaker for turn in labelled], is_speech=True)
    speaker = None
    for line, bare, (name, rest) in zip(lines, plain, labelled, strict=True):
        if voice := _VOICE.search(line):
            speaker, rest = html.unescape(voice[1]).strip(), bare
        elif name and (has_labels or name.isupper()):
            speaker = name
        else:
            speaker, rest = None if _NEW_SPEAKER.match(bare) else speaker, bare
        yield Turn(speaker, rest)


def _label(line: str) -> Turn:
    """Square brackets hold a sound, unless a colon follows them."""
    return Turn(None, line) if line.startswith("[") and "]:" not in line else split_label(line)


def _cues(content: str) -> list[str]:
    import srt
    import webvtt

    try:
        if content.startswith("WEBVTT"):
            # Automatic captions put a line of one space inside a cue, which would end it.
            content = re.sub(r"(?m)(-->.*\n) +\n", r"\1", content)
            cues = [cue.raw_text for cue in webvtt.from_string(content).captions]
        else:
            cues = [cue.content for cue in srt.parse(content)]
    except Exception as error:  # each library raises several kinds
        cause = " ".join(str(error).split())
        raise InputError(f"not valid subtitles ({cause:.160})") from None
    spoken = len(re.findall(r"(?m)^[\d:., ]+-->.*\n[ \t]*\S", content))
    if len(cues) < spoken:
        raise InputError(f"not valid subtitles: {spoken - len(cues)} cues have a broken time")
    return cues
