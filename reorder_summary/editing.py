"""Mend a summary that any tool made: drop what spoils it, and bring in what the rest needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from reorder_summary.collection.articles import Articles, Collection, as_collection
from reorder_summary.errors import InputError
from reorder_summary.options import LanguageModel, Options, ReordererSpec
from reorder_summary.readers.sentences import as_list, as_sentences
from reorder_summary.reorder.base import reorder_with
from reorder_summary.reorder.explanation import Placement
from reorder_summary.reorder.registry import is_default, reorderer_for
from reorder_summary.summarize.mending import Draft
from reorder_summary.summarize.polish import revise
from reorder_summary.types import Sentence


@dataclass(frozen=True)
class Dropped:
    """A sentence that editing cut, and why."""

    index: int
    """Its place in the input, from 0."""
    text: str
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class EditedSummary:
    """`sentences[k]` was at `indices[k]` in the input, or was brought in if that is None."""

    sentences: list[Any]
    """The caller's own objects. A new one is a string among strings, a mapping among mappings,
    and otherwise a `Sentence`."""
    indices: list[int | None]
    dropped: list[Dropped]
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)
    revised: list[str] | None = field(default=None, repr=False, compare=False)
    """Each sentence after polishing, if that was asked for."""

    @property
    def text(self) -> str:
        """The prose, polished if that was asked for."""
        return " ".join(self.revised or [each.text for each in as_sentences(self.sentences)])


def edit_summary(
    sentences: Iterable[object],
    documents: Articles = None,
    words: int | None = None,
    *,
    reorderer: ReordererSpec | None = None,
    keep_first: bool = False,
    polish: bool = False,
    llm: LanguageModel | None = None,
) -> EditedSummary:
    """Drop the sentences that spoil a summary, bring in those that the rest need, and order them.

    New sentences come word for word from `documents`; without those it only drops and orders.
    The result is no longer than the input, or than `words` if that is given. With `llm`, a
    function from a prompt to its answer, that model chooses the sentences.
    """
    options = Options(
        words=words, reorderer=reorderer, keep_first=keep_first, polish=polish, llm=llm
    )
    return edit(sentences, as_collection(documents), options)


def edit(given: Iterable[object], articles: Collection | None, options: Options) -> EditedSummary:
    """`edit_summary`, with the options in one object."""
    if options.polish and articles is None:
        raise InputError("polishing needs the articles that the sentences came from")
    items = as_list(given)
    sentences = as_sentences(items)
    if not any(each.has_words for each in sentences):
        dropped = [Dropped(n, each.text, "it has no words") for n, each in enumerate(sentences)]
        return EditedSummary([], [], dropped)
    draft = Draft([each.text for each in sentences], articles, options)
    reorderer = reorderer_for(options).for_language(draft.language.code)
    proposed = reorder_with(reorderer, sentences, articles, options).indices
    chosen = draft.mended(proposed)

    indices = [draft.index_of(candidate) for candidate in chosen]
    kept = [
        draft.sentence(candidate) if index is None else sentences[index]
        for candidate, index in zip(chosen, indices, strict=True)
    ]
    as_chosen = range(len(kept)) if is_default(reorderer, options) else None
    ordering = reorder_with(reorderer, kept, articles, options, as_chosen)
    indices = [indices[n] for n in ordering.indices]
    return EditedSummary(
        [
            _like(items, sentence) if index is None else items[index]
            for sentence, index in zip(ordering.sentences, indices, strict=True)
        ],
        indices,
        [Dropped(n, sentences[n].text, why) for n, why in draft.reasons(chosen).items()],
        [
            replace(placement, index=index, moved=0 if index is None else place - index)
            for place, (placement, index) in enumerate(
                zip(ordering.explanation, indices, strict=True)
            )
        ],
        revise(ordering.sentences, articles) if options.polish and articles else None,
    )


def _like(items: Sequence[object], sentence: Sentence) -> object:
    if all(isinstance(item, str) for item in items):
        return sentence.text
    return sentence.to_dict() if any(isinstance(item, Mapping) for item in items) else sentence
