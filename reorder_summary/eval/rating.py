"""A rating from 1 to 5 that predicts people's judgement of coherence, and the faults behind it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, log_softmax

from reorder_summary.arrays import Floats
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.terms import Terms
from reorder_summary.editor.judge import Assessment
from reorder_summary.eval.order_score import relations_as_given
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.runtime.folder import MODELS_FOLDER, fingerprint
from reorder_summary.text.words import has_stray_mark, tokens
from reorder_summary.types import Signature, as_sentences

RATING_VERSION = 2
RATING_FILE = MODELS_FOLDER / "rating.json"
_SHOWN_SENTENCES = 3
_SHOWN_REASONS = 2


@dataclass(frozen=True)
class Fault:
    """A sentence that lowers the rating, and why."""

    index: int
    text: str
    cost: float
    """Roughly, the points that the sentence takes off the rating."""
    reasons: list[str]


def relate(texts: Sequence[str]) -> tuple[Floats, Floats]:
    """The logits of the shipped `joint`, in the form that `measure_faults` takes."""
    found = relations_as_given(texts)
    return found.precedence, found.succession


def on_the_scale(points: float) -> float:
    """Level through the middle of the scale, and never past its ends, so no two ratings tie."""
    return 3 + 2 * float(np.tanh((points - 3) / 2))


class Rater:
    """It needs no reference and no articles. Every fault can only lower the rating."""

    def __init__(self) -> None:
        refuse_if_commercial("the rating", "leave it out with --no-rating")
        content = RATING_FILE.read_bytes()
        self._fit = json.loads(content)
        weights = hashlib.sha256(content).hexdigest()[:8]
        models = f"@{weights}+joint@{fingerprint(MODELS_FOLDER / 'joint')}"
        self.signature = Signature.of({"rating": models, "version": RATING_VERSION})

    def __reduce__(self) -> tuple[Any, ...]:
        return Rater, ()

    def score(self, sentences: Iterable[object]) -> float | None:
        """None for fewer than two sentences."""
        texts = [sentence.text for sentence in as_sentences(sentences)]
        if len(texts) < 2:
            return None
        return on_the_scale(
            self._fit["flawless"] - sum(c.sum() for c in self._costs(texts).values())
        )

    def explain(self, sentences: Iterable[object]) -> list[Fault]:
        """The sentences that cost the most, the worst first."""
        texts = [sentence.text for sentence in as_sentences(sentences)]
        if len(texts) < 2:
            return []
        # Every sentence has a little of most faults, so only what exceeds the usual is a reason.
        excess = {
            name: np.maximum(cost - self._usual(name, len(texts)), 0)
            for name, cost in self._costs(texts).items()
        }
        totals = np.sum(list(excess.values()), axis=0)
        faults = []
        for index in np.argsort(-totals, kind="stable")[:_SHOWN_SENTENCES].tolist():
            ranked = sorted(((cost[index], name) for name, cost in excess.items()), reverse=True)
            reasons = [
                FAULTS[name] for cost, name in ranked[:_SHOWN_REASONS] if cost > totals[index] / 10
            ]
            if totals[index] >= 0.01:
                faults.append(Fault(index, texts[index], float(totals[index]), reasons))
        return faults

    def _usual(self, name: str, count: int) -> float:
        """In people's own summaries."""
        shared_by = 1 if name.endswith("opening") else count
        return float(self._fit["weights"][name] * self._fit["usual"][name] / shared_by)

    def _costs(self, texts: list[str]) -> dict[str, Floats]:
        found = measure_faults(texts, relate)
        return {name: found[name] * weight for name, weight in self._fit["weights"].items()}


Relate = Callable[[Sequence[str]], tuple[Floats, Floats]]
"""A model's logits that each row's sentence precedes each column's, and comes straight before."""

# What `--explain` says of each.
FAULTS = {
    "bad_opening": "does not stand alone as an opening",
    "leaning_opening": "opens by referring to something unsaid",
    "out_of_order": "seems to belong elsewhere in the order",
    "after_its_next": "would read better before the sentence above it",
    "weak_link": "does not follow on from the sentence before",
    "wrong_opening": "is not the best opening that the summary has",
    "fresh_start": "reads like the start of another text",
    "jump": "has little to do with the sentence before",
    "apart": "is more like other sentences than the one before",
    "off_subject": "has little to do with the rest",
    "loose_reference": "refers to something that the sentence before does not give",
    "unknown_name": "names someone who has not been introduced",
    "unknown_noun": "takes as known something that has not been mentioned",
    "introduced_again": "introduces someone again",
    "repeat": "repeats an earlier sentence",
    "repeated_words": "repeats an earlier phrase",
    "fragment": "is not a whole sentence of content",
    "dateline": "keeps a dateline",
    "quotation": "is a quotation, or part of one",
    "relative_day": "names a day that the reader cannot place",
    "clipped": "is clipped, as a headline is",
    "unpunctuated": "runs on without a comma",
    "choppy": "is brief, which makes the text choppy",
    "short": "is very short",
}
# Each sentence is compared with this many before it, so that time grows with the length.
_WINDOW = 16
_READ_TOGETHER = 32
_PHRASE = 3


def measure_faults(sentences: Sequence[str], relate: Relate) -> dict[str, Floats]:
    """For each fault, the part in it of each of two or more sentences. The parts sum to 0 to 1."""
    texts = [DEFAULT_LANGUAGE.untokenised(" ".join(text.split())) for text in sentences]
    collection = Collection.of_sentences(texts)
    found = Assessment(texts, collection)
    surfaces, alone, leans = found.surfaces, found.stands_alone, found.needs_previous
    function_shares = np.array([_share_of(found.language.stop_words, text) for text in texts])
    words = np.array([len(text.split()) for text in texts])
    likeness = _likeness(texts, collection.terms)
    previous = likeness[:, 0]
    is_first = np.arange(len(texts)) == 0
    later = ~is_first / max(len(texts) - 1, 1)
    each = 1 / len(texts)
    known = np.nan_to_num(likeness)
    usual = known.sum(axis=1) / np.maximum(np.isfinite(likeness).sum(axis=1), 1)
    previous = np.nan_to_num(previous)
    misplaced, reversed_step, weak_link = _doubts(texts, relate)
    return {
        "bad_opening": is_first * (1 - alone),
        "leaning_opening": is_first * (leans | surfaces[0].quotation) * 1.0,
        "out_of_order": each * misplaced,
        "after_its_next": later * reversed_step,
        "weak_link": later * weak_link,
        "wrong_opening": is_first * misplaced,
        "fresh_start": later * alone,
        "jump": later * np.exp(-10 * previous),
        "apart": later * (np.sqrt(known.max(axis=1)) - np.sqrt(previous)),
        "off_subject": later * np.exp(-20 * usual),
        "loose_reference": later * leans * np.exp(-10 * previous),
        "unknown_name": each * found.unknown_names(),
        "unknown_noun": each * found.unknown_nouns(),
        "introduced_again": later * found.introduced_again(),
        # One repeat is noticed however long the text is.
        "repeat": np.sqrt(later) * np.clip(2 * known.max(axis=1) - 1, 0, 1),
        "repeated_words": later * _repeated_phrases(texts),
        "fragment": each * ((found.not_content > 0.5) | [s.fragment for s in surfaces]),
        "dateline": each * np.array([s.dateline for s in surfaces]),
        "quotation": each
        * np.array(
            [s.quotation or has_stray_mark(t) for s, t in zip(surfaces, texts, strict=True)]
        ),
        "relative_day": later * np.array([s.relative_day for s in surfaces]),
        "clipped": each * np.clip(1 - function_shares / 0.6, 0, 1),
        "unpunctuated": each * np.clip(words / 30 - np.array([t.count(",") for t in texts]), 0, 1),
        "choppy": each * (1 - np.clip((words - 25) / 25, 0, 1)),
        "short": each * np.clip((14 - words) / 10, 0, 1),
    }


def _likeness(texts: list[str], terms: Terms) -> Floats:
    """Column k holds each sentence's cosine with the one k + 1 places before it."""
    vectors = terms.vectors(texts)
    found = np.full((len(texts), _WINDOW), np.nan)
    for start in range(0, len(texts), _WINDOW):
        first = max(start - _WINDOW, 0)
        cosines = (vectors[start : start + _WINDOW] @ vectors[first : start + _WINDOW].T).toarray()
        for row, values in enumerate(cosines, start):
            before = values[: row - first][::-1][:_WINDOW]
            found[row, : len(before)] = before
    return found


def _doubts(texts: list[str], relate: Relate) -> Floats:
    """The model's doubt of each sentence's place, of its side of the last, and of their link."""
    doubts = np.full((3, len(texts)), 0.5)
    for run in np.array_split(np.arange(len(texts)), -(-len(texts) // _READ_TOGETHER)):
        precedence, succession = relate([texts[index] for index in run])
        wrong = expit(-precedence * np.sign(run - run[:, None]))
        others = np.where(np.eye(len(run), dtype=bool), -np.inf, succession)
        over_chance = np.diagonal(log_softmax(others, axis=1), 1) + np.log(len(run) - 1)
        doubts[0, run] = (wrong.sum(axis=1) - 0.5) / (len(run) - 1)
        doubts[1:, run[1:]] = np.diagonal(wrong, 1), expit(-over_chance)
    return doubts


def _share_of(stop_words: frozenset[str], text: str) -> float:
    words = tokens(text)
    return sum(word in stop_words for word in words) / max(len(words), 1)


def _repeated_phrases(texts: list[str]) -> Floats:
    seen: set[tuple[str, ...]] = set()
    shares = []
    for text in texts:
        words = tokens(text)
        phrases = [words[start : start + _PHRASE] for start in range(len(words) - _PHRASE + 1)]
        shares.append(1 - len(set(phrases) - seen) / len(phrases) if phrases else 0.0)
        seen.update(phrases)
    return np.array(shares)
