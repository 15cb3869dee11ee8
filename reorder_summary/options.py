"""Every choice that a run can be given, as one frozen object."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Protocol

from reorder_summary.errors import InputError
from reorder_summary.types import Sentence

COVERAGE = "coverage"
DEFAULT_WORDS = 100
DEFAULT_MAX_SENTENCES = 64
DEFAULT_LAMBDA = 0.8
TABLE_LAMBDAS = (0.0, 0.3, 0.5, 0.7, 1.0)


def check_lambda(value: float) -> float:
    """λ is the weight of shared entities in the coherence metric."""
    if not 0 <= value <= 1:
        raise InputError(f"lambda must lie between 0 and 1, but got {value!r}")
    return value


# Scripts with no spaces between words, and about how many characters make a word in each.
_UNSPACED = (
    (re.compile("[\u3040-\u30ff\u3400-\u9fff]"), 1.7),  # Chinese and Japanese
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), 4.5),  # Thai and its neighbours
)


def count_words(text: str) -> int:
    """The words between spaces, or an estimate for a script that has no spaces."""
    if text.isascii():
        return len(text.split())
    estimate = sum(len(script.findall(text)) / length for script, length in _UNSPACED)
    return max(len(text.split()), round(estimate))


class SupportsOrder(Protocol):
    """All that a plug-in needs."""

    def order(self, sentences: Sequence[Sentence]) -> list[int]: ...


ReordererSpec = str | os.PathLike[str] | SupportsOrder
LanguageModel = Callable[[str], str]
"""From a prompt to its answer."""


@dataclass(frozen=True)
class Budget:
    """At most one of: a number of words, sentences or characters, or a share of the sentences."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    characters: int | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1:
            raise InputError(f"give one budget, not {' and '.join(given)}")
        for name, value in given.items():
            if name == "ratio" and not (isinstance(value, Real) and 0 < float(value) <= 1):
                raise InputError(f"ratio must be above 0 and at most 1, but got {value!r}")
            if name != "ratio" and not (isinstance(value, Integral) and int(value) >= 1):
                raise InputError(f"{name} must be a whole number from 1, but got {value!r}")

    def limits(self, available: int) -> tuple[float, float]:
        """The most that the sentences may cost, and the most sentences."""
        if self.ratio is not None:
            return math.inf, max(round(self.ratio * available), 1)
        if self.sentences is not None:
            return math.inf, self.sentences
        if self.characters is not None:
            return self.characters + 1, math.inf  # the last sentence has no space after it
        return self.words or DEFAULT_WORDS, math.inf

    def cost(self, text: str) -> int:
        return count_words(text) if self.characters is None else len(text) + 1

    def __str__(self) -> str:
        given = [f"{name}={value}" for name, value in vars(self).items() if value is not None]
        return given[0] if given else f"words={DEFAULT_WORDS}"


@dataclass(frozen=True)
class Options:
    """Each field is the command line's option of that name. See docs/command-line.md."""

    strict: bool = False
    text_field: str | None = None
    abbreviations: Sequence[str] = ()
    language: str | None = None

    summarizer: str | Callable[..., Any] = COVERAGE
    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    characters: int | None = None
    query: str | None = None
    standalone: bool = False
    polish: bool = False
    llm: LanguageModel | None = None

    reorderer: ReordererSpec | None = None
    keep_first: bool = False
    cautious: bool = False
    explain: bool = True
    """Whether to run the reorderer on an order that is settled, for its confidence and reasons."""
    seed: int = 0
    decoder: str | None = None
    max_sentences: int = DEFAULT_MAX_SENTENCES
    device: str = "cpu"

    lambda_: float = DEFAULT_LAMBDA
    spacy_model: str | os.PathLike[str] | None = None
    vectors: str | os.PathLike[str] | None = None
    drop_stop_words: bool = False

    budget: Budget = field(init=False)

    def __post_init__(self) -> None:
        budget = Budget(self.words, self.sentences, self.ratio, self.characters)
        object.__setattr__(self, "budget", budget)
        if not (self.llm is None or callable(self.llm)):
            kind = type(self.llm).__name__
            raise InputError(f"llm must be a function from a prompt to its answer, not a {kind}")

    def text_fields(self, usual: Sequence[str]) -> Sequence[str]:
        """Where a row's text is sought: in the field that the user named, or else in these."""
        return (self.text_field,) if self.text_field else usual


DEFAULTS = Options()
