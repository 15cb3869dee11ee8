"""Read SRT and WebVTT subtitles as running speech."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import groupby

import srt
import webvtt

from reorder_summary.errors import InputError
from reorder_summary.readers.article import Article
from reorder_summary.readers.files import InputFile
from reorder_summary.text.unpunctuated import is_unpunctuated

_STYLING = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|^\([^()]{1,40}\)$|\([A-Z ]{4,40}\)|[\u266a\u266b]")
_NEW_SPEAKER = re.compile(r"^(?:- ?(?!\d)|>>+ ?)")
_WORDS_IN_A_LINE = 500


def read(file: InputFile) -> list[Article]:
    content = file.whole().lstrip()
    # Captions that scroll repeat each line in the next cue.
    speech = " ".join(line for line, _ in groupby(_spoken_lines(_cues(content))))
    if is_unpunctuated(speech):
        words = speech.split()
        starts = range(0, len(words), _WORDS_IN_A_LINE)
        speech = "\n".join(" ".join(words[start : start + _WORDS_IN_A_LINE]) for start in starts)
    return [Article(speech, has_headline=False)]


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


def _spoken_lines(cues: list[str]) -> Iterator[str]:
    for line in "\n".join(cues).splitlines():
        plain = html.unescape(_STYLING.sub("", line)).strip()
        if spoken := _SOUND.sub("", _NEW_SPEAKER.sub("", plain)).strip():
            yield spoken
