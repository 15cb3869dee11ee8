"""Show an ordering as text, with or without `--explain`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reorder_summary.reorder.explanation import Placement


def sentence_lines(
    sentences: Sequence[object], explanation: Sequence[Placement], explain: bool
) -> Iterator[str]:
    for sentence, placement in zip(sentences, explanation, strict=True):
        yield str(sentence)
        if explain:
            yield f"    {'; '.join(_facts(placement))}"


def _facts(placement: Placement) -> Iterator[str]:
    position = None if placement.position is None else f"sentence {placement.position + 1}"
    origin = [str(part) for part in (placement.source, position, placement.date) if part]
    yield f"from {', '.join(origin)}" if origin else f"from input sentence {placement.index + 1}"
    direction = "up" if placement.moved < 0 else "down"
    yield f"moved {direction} {abs(placement.moved)}" if placement.moved else "not moved"
    if placement.confidence is not None:
        yield f"{placement.confidence:.0%} sure that it precedes the next"
    if placement.reason:
        yield placement.reason
