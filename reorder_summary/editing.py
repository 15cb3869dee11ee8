"""Mend a summary that any tool made: drop what spoils it, and bring in what the rest needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any

from reorder_summary.collection.articles import Articles, Collection, as_collection
from reorder_summary.errors import InputError
from reorder_summary.languages.known import language_for, split_sentences
from reorder_summary.options import LanguageModel, Options, ReordererSpec
from reorder_summary.readers.objects import as_documents
from reorder_summary.reorder.base import Placement, make_task, reorder_with
from reorder_summary.reorder.registry import is_default, reorderer_for
from reorder_summary.summarize.mending import Draft
from reorder_summary.summarize.polish import revise
from reorder_summary.types import Sentence, as_list, as_sentence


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
    `(text, None)` among pairs, and otherwise a `Sentence`."""
    indices: list[int | None]
    dropped: list[Dropped]
    added: list[Sentence] = field(default_factory=list)
    """Those that were brought in, in reading order, each with its place in its article."""
    explanation: list[Placement] = field(default_factory=list, repr=False, compare=False)
    """For each of `sentences`, its origin and its move. With `explain`, its confidence too."""
    revised: list[str] | None = field(default=None, repr=False, compare=False)
    """Each sentence after polishing, if that was asked for."""

    @property
    def text(self) -> str:
        """The prose, polished if that was asked for."""
        return " ".join(self.revised or [each.text for each in sentences_in(self.sentences)])


def edit_summary(
    sentences: Iterable[object],
    documents: Articles = None,
    words: int | None = None,
    *,
    reorderer: ReordererSpec | None = None,
    keep_first: bool = False,
    polish: bool = False,
    llm: LanguageModel | None = None,
    language: str | None = None,
    explain: bool = False,
) -> EditedSummary:
    """Drop the sentences that spoil a summary, bring in those that the rest need, and order them.

    New sentences come word for word from `documents`; without those it only drops and orders.
    The result is no longer than the input, or than `words` if that is given. With `llm`, a
    function from a prompt to its answer, that model chooses the sentences. `explain` spends one
    more run of the reorderer on the confidence and the reason for each step.
    """
    options = Options(
        words=words,
        reorderer=reorderer,
        keep_first=keep_first,
        polish=polish,
        llm=llm,
        language=language,
        explain=explain,
    )
    if not isinstance(documents, Collection | None):
        documents = as_documents(documents, options)
    articles = as_collection(documents)
    if isinstance(sentences, str):
        code = articles.language.code if articles else language
        sentences = split_sentences(sentences, language=code)
    return edit(sentences, articles, options)


def edit(given: Iterable[object], articles: Collection | None, options: Options) -> EditedSummary:
    """`edit_summary`, with the options in one object."""
    if options.polish and articles is None:
        raise InputError("polishing needs the articles that the sentences came from")
    items = as_list(given)
    sentences = sentences_in(items)
    if not any(each.has_words for each in sentences):
        dropped = [Dropped(n, each.text, "it has no words") for n, each in enumerate(sentences)]
        return EditedSummary([], [], dropped, revised=[] if options.polish else None)
    if articles is None:
        # To the English judge, every sentence of another language looks like broken text.
        language = language_for(" ".join(map(str, sentences)), options.language)
        options = replace(options, language=language.code)
    # This warns if the articles are the wrong ones, before their sentences replace the summary's.
    make_task(sentences, articles)
    draft = Draft([each.text for each in sentences], articles, options)
    reorderer = reorderer_for(options).for_language(draft.language.code)
    proposal = cache(lambda: reorder_with(reorderer, sentences, articles, options))
    chosen = draft.mended(lambda: proposal().indices)

    keeps_order = is_default(reorderer, options)
    in_turn = chosen if keeps_order else _in_input_order(chosen, draft)
    indices = list(map(draft.index_of, in_turn))
    kept = [
        draft.sentence(candidate) if index is None else sentences[index]
        for candidate, index in zip(in_turn, indices, strict=True)
    ]
    as_kept = list(range(len(kept)))
    if not keeps_order:
        is_whole = indices == list(range(len(sentences)))
        ordering = proposal() if is_whole else reorder_with(reorderer, kept, articles, options)
    elif options.explain and proposal.cache_info().currsize and proposal().indices == indices:
        ordering = replace(proposal(), indices=as_kept)
    else:
        ordering = reorder_with(reorderer, kept, articles, options, as_kept)

    indices = [indices[n] for n in ordering.indices]
    told = list(zip(ordering.sentences, indices, strict=True))
    return EditedSummary(
        [_like(items, sentence) if index is None else items[index] for sentence, index in told],
        indices,
        [Dropped(n, sentences[n].text, why) for n, why in draft.reasons(chosen).items()],
        [sentence for sentence, index in told if index is None],
        _renumbered(ordering.explanation, indices),
        revise(ordering.sentences, articles) if options.polish and articles else None,
    )


def sentences_in(items: Iterable[object]) -> list[Sentence]:
    """An item may also be summa's pair of a sentence and its score."""
    return [as_sentence(item[0] if _is_scored(item) else item) for item in as_list(items)]


def _is_scored(item: object) -> bool:
    return type(item) is tuple and len(item) == 2 and isinstance(item[0], str)


def _in_input_order(chosen: Sequence[int], draft: Draft) -> list[int]:
    """For a reorderer such as `original`. A new sentence follows the one that it was put after."""
    places: dict[int, int] = {}
    place = -1
    for candidate in chosen:
        index = draft.index_of(candidate)
        places[candidate] = place = place if index is None else index
    return sorted(chosen, key=places.__getitem__)


def _renumbered(explanation: list[Placement], indices: list[int | None]) -> list[Placement]:
    """A move is counted among the sentences that were kept, so that a cut moves nothing."""
    kept = [index for index in indices if index is not None]
    moves = {index: kept.index(index) - place for place, index in enumerate(sorted(kept))}
    return [
        replace(placement, index=index, moved=0 if index is None else moves[index])
        for placement, index in zip(explanation, indices, strict=True)
    ]


def _like(items: Sequence[object], sentence: Sentence) -> object:
    if all(isinstance(item, str) for item in items):
        return sentence.text
    if all(map(_is_scored, items)):
        return sentence.text, None
    return sentence.to_dict() if any(isinstance(item, Mapping) for item in items) else sentence
