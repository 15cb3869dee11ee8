"""Show an ordering as text, with or without `--explain`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reorder_summary.collection.differences import Mismatch
from reorder_summary.reorder.explanation import Placement


def sentence_lines(
    sentences: Sequence[object],
    explanation: Sequence[Placement],
    explain: bool,
    counts: Sequence[str] = (),
) -> Iterator[str]:
    """`counts` say, for each sentence of a summary of reviews, how many mention its subject."""
    for n, (sentence, placement) in enumerate(zip(sentences, explanation, strict=True)):
        yield str(sentence)
        if explain:
            yield f"    {'; '.join(filter(None, [*counts[n : n + 1], *_facts(placement)]))}"


def _origin(found: Placement | Mismatch) -> str:
    position = None if found.position is None else f"sentence {found.position + 1}"
    return ", ".join(str(part) for part in (found.source, position, found.date) if part)


def _facts(placement: Placement) -> Iterator[str]:
    if mismatch := placement.mismatch:
        yield (
            f"differs from {_origin(mismatch) or 'its source'}" if mismatch.runs else mismatch.note
        )
        for kind, words in mismatch.runs:
            if kind != "equal":
                yield f'{"adds" if kind == "insert" else "leaves out"} "{words}"'
    else:
        yield f"from {_origin(placement) or f'input sentence {placement.index + 1}'}"
    direction = "up" if placement.moved < 0 else "down"
    yield f"moved {direction} {abs(placement.moved)}" if placement.moved else "not moved"
    if placement.confidence is not None:
        yield f"{placement.confidence:.0%} sure that it precedes the next"
    if placement.reason:
        yield placement.reason
