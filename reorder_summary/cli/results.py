"""Show a summary or a brief in each of the main command's formats."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from reorder_summary.cli.console import format_score
from reorder_summary.cli.explain import sentence_lines
from reorder_summary.cli.metric_process import ScoreAll
from reorder_summary.collection.articles import Collection
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.report.citations import support_of
from reorder_summary.report.prose import as_markdown, brief_as_markdown, brief_sources
from reorder_summary.text.paragraphs import as_shown

if TYPE_CHECKING:
    from reorder_summary.brief import Story
    from reorder_summary.eval.coherence import CoherenceScore
    from reorder_summary.pipeline import Summary

    Result = Summary | list[Story]


@dataclass(frozen=True)
class Presenter:
    score_all: ScoreAll | None
    lambda_: float
    explain: bool

    def fields(self, result: Result) -> dict[str, Any]:
        if not isinstance(result, list):
            return self._fields([result])[0]
        return {"stories": self._fields(result)}

    def text(self, result: Result, collection: Collection | None, form: str, level: int = 2) -> str:
        """`level` is that of a story's heading in Markdown."""
        if not isinstance(result, list):
            assert collection is not None
            if form == "markdown":
                return as_markdown(result.sentences, collection)
            return _prose(result) if form == "paragraph" else self._lines(result, collection)
        if form == "markdown":
            return brief_as_markdown(result, level)
        blocks = []
        for story, sources in zip(result, brief_sources(result), strict=True):
            entries = [f"  - {description} {link}".rstrip() for description, link in sources]
            lines = [*self._sentences(story, len(story.articles)), *entries]
            body = [_prose(story)] if form == "paragraph" else lines
            blocks.append("\n".join([" ".join(story.headline.split()), *body]))
        return "\n\n".join(blocks)

    def _fields(self, summaries: Sequence[Summary]) -> list[dict[str, Any]]:
        rows = []
        for summary, scores in zip(summaries, self._scores(summaries), strict=True):
            named = zip(("coherence", "coherence_before"), scores, strict=False)
            own = summary.to_dict()
            rows.append(
                _only(own, "headline", "sentences")
                | {name: score.to_dict(self.lambda_) for name, score in named}
                | _only(
                    own,
                    "summarizer",
                    "reorderer",
                    "language",
                    "text",
                    *["explanation"] * self.explain,
                )
                | _only(own, "articles", "citations")
            )
        return rows

    def _scores(self, summaries: Sequence[Summary]) -> list[list[CoherenceScore]]:
        """For each, after and before reordering, or nothing."""
        scored = [each for each in summaries if self._is_scored(each)]
        orders = (order for each in scored for order in (each.sentences, each.extracted))
        texts = [[sentence.text for sentence in order] for order in orders]
        found = iter(self.score_all(texts) if self.score_all and texts else ())
        return [list(islice(found, 2 * self._is_scored(each))) for each in summaries]

    def _is_scored(self, summary: Summary) -> bool:
        """The metric's entities and word vectors are English."""
        return self.score_all is not None and summary.language == DEFAULT_LANGUAGE.code

    def _sentences(self, summary: Summary, articles: int) -> list[str]:
        texts = [as_shown([sentence])[0] for sentence in summary.sentences]
        counts = [support_of(sentence, articles) for sentence in summary.sentences]
        return list(sentence_lines(texts, summary.explanation, self.explain, counts))

    def _lines(self, summary: Summary, collection: Collection) -> str:
        lines = self._sentences(summary, len(collection.documents))
        if lines and self._is_scored(summary):
            [(after, before)] = self._scores([summary])
            figures = [format_score(each.at(self.lambda_)) for each in (before, after)]
            lines.append(
                f"\nCoherence (λ = {self.lambda_:g}): {figures[0]} before, "
                f"{figures[1]} after {summary.reorderer}"
            )
            lines.append(f"Signature: {after.signature}")
        return "\n".join(lines)


def _prose(summary: Summary) -> str:
    return "\n\n".join(summary.paragraphs)


def _only(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    """Only a story has a headline, articles and citations."""
    return {name: fields[name] for name in names if name in fields}
