"""Write a summary as Markdown, with numbered citations."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

from reorder_summary.types import Sentence

_MARKUP = re.compile(r"[\\`*_|<>~\[\]]|&(?=#?\w+;)|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def markdown_text(text: str) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d{3,9})([.)] )", r"\1\\\2", escaped)


def source_labels(sources: Sequence[str | None]) -> dict[str | None, str]:
    """Each source, with no more of an absolute path than tells it from the others."""
    distinct = list(dict.fromkeys(sources))
    paths = {s: PurePath(s).parts for s in distinct if s and PurePath(s).is_absolute()}
    depth = 1
    while len({parts[-depth:] for parts in paths.values()}) < len(set(paths.values())):
        depth += 1
    labels: dict[str | None, str] = {source: source or "Unknown source" for source in distinct}
    return labels | {source: "/".join(parts[-depth:]) for source, parts in paths.items()}


def as_markdown(sentences: Sequence[Sentence]) -> str:
    labels = source_labels([sentence.source for sentence in sentences])
    cited = dict.fromkeys((sentence.source, sentence.date) for sentence in sentences)
    numbers = {origin: number for number, origin in enumerate(cited, start=1)}
    prose = " ".join(
        f"{markdown_text(s.revised or s.text)} [{numbers[s.source, s.date]}]" for s in sentences
    )
    sources = (
        f"{number}. {markdown_text(labels[source])}{f', {date}' if date else ''}"
        for (source, date), number in numbers.items()
    )
    return "\n".join([prose, "", "Sources:", "", *sources])
