"""Say in plain words why one sentence precedes another. Only what is true of the pair is said."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reorder_summary.reorder.decoders import Logits
from reorder_summary.reorder.joint.cues import Evidence
from reorder_summary.reorder.joint.weights import TEXT
from reorder_summary.types import Sentence, moment

SAME_ARTICLE = "its article tells it in this order"
WORDING = "the wording suggests this order"
WHOLE = "it suits the order as a whole"
_UNITS = (("year", 365), ("month", 30), ("week", 7), ("day", 1), ("hour", 1 / 24))


def reported_earlier(first: Sentence, second: Sentence) -> str | None:
    start, end = moment(first), moment(second)
    if not (first.date and second.date) or start is None or end is None or start >= end:
        return None
    has_hours = first.time is not None and second.time is not None and end - start < 1
    days = end - start if has_hours else (second.date - first.date).days
    for unit, length in _UNITS:
        if days >= length:
            count = round(days / length)
            amount = (
                f"{count} {unit}s" if count > 1 else f"{'an' if unit == 'hour' else 'a'} {unit}"
            )
            return f"reported {amount} earlier"
    return "reported minutes earlier" if has_hours else None


def from_origins(sentences: list[Sentence], text: Logits, first: int, second: int) -> str:
    a, b = sentences[first], sentences[second]
    is_one_source = a.source is not None and a.source == b.source
    if (
        is_one_source
        and None not in (a.position, b.position)
        and (a.position or 0) < (b.position or 0)
    ):
        return SAME_ARTICLE
    return reported_earlier(a, b) or (WORDING if text[first, second] > 0 else WHOLE)


def from_articles(
    sentences: list[Sentence],
    evidence: Evidence,
    parts: Mapping[str, Logits],
    first: int,
    second: int,
) -> str:
    pair = first, second
    namings = evidence.assessment.namings
    if names := namings[first].introduces & namings[second].assumes:
        return f"introduces {min(names)}, named only in short in the next"
    if evidence.cues["place.same_article"][pair] > 0:
        return SAME_ARTICLE

    # A fact that the reader can check is worth more than a vaguer cause of greater weight.
    if earlier := reported_earlier(sentences[first], sentences[second]):
        return earlier
    agree, differ = int(evidence.agreeing[pair]), int(evidence.agreeing[second, first])
    if agree > max(differ, 1):
        return f"{agree} of {agree + differ} articles tell it in this order"

    def weight(*groups: str) -> float:
        return float(sum(part[pair] for name, part in parts.items() if name.startswith(groups)))

    def candidates() -> Iterator[tuple[float, str]]:
        if evidence.cues["words.spread"][pair] < 0:
            yield weight("words.spread", "echo.spread"), "more of the articles speak of it"
        if evidence.cues["salience.leads"][pair] < 0:
            yield weight("salience", "words.subject"), "closer to what the articles lead with"
        if evidence.cues["words.mean_date"][pair] > 0:
            yield weight("words.mean_date", "echo.mean_date"), "the earlier articles dwell on it"
        if evidence.cues["place.depth"][pair] > 0 and all(evidence.places[n] for n in pair):
            yield weight("place", "words.depth", "echo.depth"), "nearer the top of its article"
        yield weight(TEXT), WORDING

    return max([(0.0, WHOLE), *candidates()])[1]
