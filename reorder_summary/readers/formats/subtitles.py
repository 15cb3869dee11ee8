"""Read SRT and WebVTT subtitles as running speech."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

import srt
import webvtt

from reorder_summary.errors import InputError
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.text.turns import Turn, are_speakers, joined, split_label

_STYLING = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|^\([^()]{1,40}\)$|\([A-Z ]{4,40}\)|[\u266a\u266b]")
_NEW_SPEAKER = re.compile(r"^(?:- ?(?!\d)|>>+ ?)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
_LANGUAGE = re.compile(r"^Language: *([\w-]+)", re.MULTILINE)


def read(file: InputFile) -> list[Article]:
    content = file.whole().lstrip()
    declared = _LANGUAGE.search(content.partition("\n\n")[0])
    return [Article.of_speech(joined(_snippets(_cues(content))), language=declared and declared[1])]


def spoken_lines(cue: str) -> Iterator[str]:
    for line in cue.splitlines():
        plain = html.unescape(_STYLING.sub("", line)).strip()
        if spoken := _SOUND.sub("", _NEW_SPEAKER.sub("", plain)).strip():
            yield spoken


def _snippets(cues: list[str]) -> Iterator[Turn]:
    """A name holds until the next, or until a dash or ">>" marks someone who is not named."""
    lines = [line.strip() for cue in cues for line in cue.splitlines()]
    plain = [html.unescape(_STYLING.sub("", line)).strip() for line in lines]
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
        yield from (Turn(speaker, spoken) for spoken in spoken_lines(rest))


def _label(line: str) -> Turn:
    """Square brackets hold a sound, unless a colon follows them."""
    return Turn(None, line) if line.startswith("[") and "]:" not in line else split_label(line)


def _cues(content: str) -> list[str]:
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
