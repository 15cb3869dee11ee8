"""Find the sentences that later ones overtake: a story's figures, and a meeting's decisions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.languages.language import Language
from reorder_summary.text.words import tokens

# How alike two sentences must be to speak of one fact: a toll, and any other figure.
_SAME_TOLL, _SAME_FIGURE = 0.15, 0.5
# The same for a sentence and one that takes it back, may revise it, or only decides it again.
_RETRACTED, _REVISED, _DECIDED_AGAIN = 0.07, 0.14, 0.35
# A correction takes back so many of the sentences most like it, and "that" reaches so far back.
_MOST_CANCELLED, _WITHIN_REACH = 3, 8
# Further back than this, there are so many sentences that some are alike by chance. The likeness
# that is needed then grows, up to so many times.
_RECENT, _MOST_NEEDED = 20, 3


def overtaken(candidates: Candidates, shortlist: Sequence[int]) -> Floats:
    """1 for a figure that a later article revises. Without dates, a higher toll is the later."""
    stated: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    everywhere = list(map(candidates.language.figures, candidates.texts))
    for index, found in enumerate(everywhere):
        for kind, value in found.items():
            stated[kind].append((index, value))
    arrays = {kind: np.array(found).T for kind, found in stated.items()}
    result = np.zeros(len(shortlist))
    cosines = (candidates.vectors[list(shortlist)] @ candidates.vectors.T).toarray()
    for row, index in enumerate(shortlist):
        for kind, value in everywhere[index].items():
            others, values = arrays[kind][0].astype(int), arrays[kind][1]
            is_toll = kind in candidates.language.tolls
            later = candidates.days[others] > candidates.days[index]
            # A toll may be revised down, but a much smaller number is more likely a part of it.
            revises = later & (values != value) & (values > value * 0.7 * is_toll)
            if is_toll:
                revises |= (
                    ~(candidates.days[others] < candidates.days[index]) & ~later & (values > value)
                )
                revises &= values < 50 * value
                # A figure that a still later article repeats has not been overtaken.
                if (confirmed := later & (values == value)).any():
                    revises &= candidates.days[others] > candidates.days[others[confirmed]].max()
            revises &= candidates.articles[others] != candidates.articles[index]
            if revises.any():
                alike = cosines[row, others[revises]].max()
                result[row] = max(result[row], alike >= (_SAME_TOLL if is_toll else _SAME_FIGURE))
    return result


def stale_forecasts(candidates: Candidates, shortlist: Sequence[int]) -> Floats:
    """For a sentence about what is to come, the share of the articles that were written later."""
    days = np.unique(candidates.days[~np.isnan(candidates.days)])
    later = (days > candidates.days[list(shortlist), None] + 1).sum(axis=1) / max(len(days) - 1, 1)
    texts = (candidates.texts[index] for index in shortlist)
    return np.asarray(later * list(map(candidates.language.is_forecast, texts)))


def clashes(texts: Sequence[str], language: Language) -> Floats:
    """1 for two sentences that give different numbers for one toll."""
    stated = list(map(language.figures, texts))
    result = np.zeros((len(texts),) * 2)
    for kind in language.tolls:
        values = np.array([each.get(kind, np.nan) for each in stated])
        result = np.maximum(result, np.abs(values - values[:, None]) > 0)
    return result


def corrections(candidates: Candidates) -> dict[int, int]:
    """For each spoken sentence that a later one takes back, that later one.

    It errs towards finding one, which only keeps the earlier sentence from standing by itself.
    """
    patterns, texts = candidates.language.patterns, candidates.plain
    is_statement = np.array([not text.endswith("?") for text in texts])
    retracts, revises, decides, is_particular = (
        np.array([bool(pattern.search(text)) for text in texts])
        for pattern in (
            patterns.retraction,
            patterns.revision,
            patterns.decision,
            patterns.particular,
        )
    )
    is_plan = np.array(list(map(candidates.language.is_forecast, texts)))
    is_firm = (decides | is_particular | is_plan) & is_statement
    topics = [" ".join(w for w in tokens(t) if w not in patterns.light_words) for t in texts]
    vectors = candidates.collection.terms.weighted(topics)
    by_stem = vectors.T.tocsr()
    found: dict[int, tuple[bool, int]] = {}
    for index in np.flatnonzero((retracts | is_firm | revises) & is_statement).tolist():
        needed = np.sqrt(np.arange(index, 0, -1) / _RECENT).clip(1, _MOST_NEEDED)
        alike = (vectors[[index]] @ by_stem).toarray()[0, :index] / needed
        if retracts[index]:
            cancelled = _most_alike(alike * is_firm[:index], _RETRACTED)
            # "Scratch that" names nothing, so it means what was just said or just discussed.
            if not decides[cancelled].any():
                reasons = vectors[max(index - 2, 0) : index + 2] @ by_stem
                discussed = reasons.toarray().max(axis=0)[:index] * decides[:index] / needed
                recent = np.flatnonzero(is_firm[:index])
                recent = recent[recent >= index - _WITHIN_REACH]
                cancelled += [*_most_alike(discussed, _REVISED), *recent[-1:]]
                cancelled += [*recent[decides[recent]][-1:], *_most_alike(alike, _REVISED)]
        elif revises[index]:
            cancelled = _most_alike(
                alike * (decides if not is_firm[index] else is_firm)[:index], _REVISED
            )
        else:
            cancelled = _most_alike(alike * decides[:index], _DECIDED_AGAIN)
        for earlier in map(int, cancelled):
            # A plain retraction outranks a doubtful one, and otherwise the last word stands.
            found[earlier] = max(found.get(earlier, (False, 0)), (bool(retracts[index]), index))
    return {earlier: later for earlier, (_, later) in found.items()}


def _most_alike(likeness: Floats, least: float) -> list[int]:
    ranking = np.argsort(-likeness.round(9), kind="stable")[:_MOST_CANCELLED]
    return list(ranking[likeness[ranking] >= least].tolist())
