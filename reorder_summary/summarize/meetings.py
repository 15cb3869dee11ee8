"""Pick from a meeting, a talk or a chat."""

from __future__ import annotations

import re

import numpy as np

from reorder_summary.arrays import Floats
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import Concepts
from reorder_summary.editor.judge import Assessment, Judge
from reorder_summary.editor.roles import as_chances, role_logits
from reorder_summary.options import Budget
from reorder_summary.summarize.filling import Filling

# What each of the fitted roles is worth: decision, substance, procedure, chat and vague.
ROLE_WORTH = np.array([1, 0.5, 0.03, 0, 0.03])
# Below this, a sentence is left out even if there is room for it.
_WORTHLESS = 0.1
DECISION, QUESTION, UNFINISHED = 1.6, 0.15, 0.2
# What is left of a sentence's worth if one word in ten is filler, or is like "you" or "it".
_FOR_FILLER, _FOR_POINTING = 0.7, 0.75
_FEWEST_CONTENT_WORDS = 2
_LONG = 45
_SHORT = 9
# A word said twice, or begun and then said whole: "ex extract".
_STUTTER = re.compile(
    r"\b(\w+(?:'\w+)?(?: \w+)?),? \1\b| [b-hj-z] |\b(\w{2,3}) (?=\2\w{3})", re.IGNORECASE
)
# A meeting's purpose is sought in this share of it.
_AT_THE_START = 0.15


def pick_from_speech(
    candidates: Candidates, judge: Judge, concepts: Concepts, wanted: Floats, budget: Budget
) -> list[int]:
    texts, wording = candidates.plain, candidates.language.patterns
    patterns = (wording.hesitation, wording.chatter, _STUTTER)
    filler = np.array([sum(len(each.findall(text)) for each in patterns) for text in texts])
    pointing = np.array([len(wording.conversational.findall(text)) for text in texts])
    is_question = np.array([text.endswith("?") for text in texts])
    decides = np.array([bool(wording.decision.search(text)) for text in texts]) & ~is_question
    is_empty = np.diff(candidates.counts.indptr) < _FEWEST_CONTENT_WORDS
    appeal = (
        wanted
        * _FOR_FILLER ** (10 * filler / candidates.lengths)
        * _FOR_POINTING ** (10 * pointing / candidates.lengths)
        * np.where(is_question, QUESTION, 1)
        * np.where([signs.broken for signs in candidates.signs], UNFINISHED, 1)
        * np.minimum(_LONG / candidates.lengths, 1)
        * np.where(decides, 1, np.minimum(candidates.lengths / _SHORT, 1) ** 2)
    )
    is_filler = (is_empty & ~decides) | (filler > candidates.lengths / 3)
    appeal *= ~is_filler if (appeal * ~is_filler).any() else 1
    content = concepts.recurring(np.where(decides, DECISION, 1) * wanted.clip(1))
    filling = Filling(candidates, judge, content, appeal, budget, _for_the_minutes)
    depth = candidates.positions / np.bincount(candidates.articles)[candidates.articles]
    is_purpose = (depth < _AT_THE_START) & [bool(wording.purpose.search(text)) for text in texts]
    if wanted.max() == 1 and (purpose := filling.best(is_purpose)) is not None:
        filling.take(purpose)
    while filling.is_open and (best := filling.best()) is not None:
        filling.take(best)
    return filling.finished()


def _for_the_minutes(found: Assessment) -> Floats:
    logits = role_logits(found.texts, found.meanings, found.language)
    worth = as_chances(logits) @ ROLE_WORTH
    return np.where(worth < _WORTHLESS, 0, worth)
