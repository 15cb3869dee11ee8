"""`reorder-summary PATH...`: summarise articles, and show the result in the format asked for."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reorder_summary.cli import options
from reorder_summary.cli.batches import summarize_each
from reorder_summary.cli.console import as_json, format_score, notices_so_far
from reorder_summary.cli.files import check_destinations, emit
from reorder_summary.cli.metric_process import ScoreAll, scoring
from reorder_summary.collection.articles import Collection, language_of
from reorder_summary.errors import check_report_size
from reorder_summary.languages.known import DEFAULT_LANGUAGE, find_language
from reorder_summary.licensing import is_commercial
from reorder_summary.options import COVERAGE, DEFAULT_LAMBDA, Options
from reorder_summary.readers.documents import read_chosen, read_seen
from reorder_summary.readers.files import STDIN, is_folder, subfolders, visible_entries
from reorder_summary.reorder.registry import reorderer_for
from reorder_summary.report.prose import (
    as_markdown,
    brief_as_markdown,
    brief_sources,
    sentence_lines,
    support_of,
)
from reorder_summary.text.paragraphs import as_shown
from reorder_summary.types import Document

if TYPE_CHECKING:
    from reorder_summary.brief import Story
    from reorder_summary.coherence import Coherence, CoherenceScore
    from reorder_summary.pipeline import Summary

    Result = Summary | list[Story]


logger = logging.getLogger(__name__)


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@options.summary_settings(COVERAGE)
@options.language
@options.polish
@options.llm
@click.option("--stories", is_flag=True, help="Sort the articles into stories, and summarise each.")
@click.option("--max-stories", type=options.POSITIVE, help="Keep only the biggest stories.")
@click.option(
    "--grain", type=float, default=0, help="Above 0 for finer stories, below for coarser, up to 5."
)
@click.option(
    "--seen",
    metavar="PATH",
    multiple=True,
    help="Say only what is not in these articles, or this earlier JSON. May be repeated.",
)
@click.option("--each", is_flag=True, help="One summary for each subfolder or row.")
@options.reorderer
@options.reorderer_settings
@options.control
@click.option(
    "--lambda",
    "lambda_",
    type=options.lambda_value,
    metavar="L",
    default=DEFAULT_LAMBDA,
    help="Weight of shared entities in the coherence score, from 0 to 1.",
)
@options.metric_settings
@options.score
@options.commercial
@options.all_notices
@options.formats("text", "paragraph", "markdown", "json")
@options.output
@options.resume
@options.report
def summarize(
    paths: tuple[str, ...],
    stories: bool,
    max_stories: int | None,
    grain: float,
    seen: tuple[str, ...],
    each: bool,
    explain: bool,
    score: bool | None,
    output_format: str,
    output: Path | None,
    resume: bool,
    report: Path | None,
    **given: Any,
) -> None:
    """Summarise and reorder articles (the default command).

    PATH is a folder, a file, or - for standard input.
    """
    _check_together(each, explain, output_format, resume, report)
    if not stories and any(map(options.was_given, ("max_stories", "grain"))):
        raise click.UsageError("--max-stories and --grain go with --stories")
    form = "json" if each and output_format == "text" else output_format
    chosen = options.take_options(given | {"explain": explain or report is not None})
    check_destinations()
    if not (each or stories):
        _suggest_each(paths)
    language = find_language(chosen.language)
    if score and not language.is_english:
        raise click.UsageError("the score is for English alone; drop --score")
    score = options.wants_score(score, chosen) and language.is_english
    # Loading the metric takes longer than the summary does, and prose does not need it.
    metric = cache(partial(_load_metric, chosen))
    score_all = None
    if score and (form == "json" or (form == "text" and not stories)):
        apart = not (each or report or is_commercial()) and options.only_scores_by_default(chosen)
        score_all = click.get_current_context().with_resource(scoring(metric, apart))
    presenter = _Presenter(score_all, chosen.lambda_, explain)
    from reorder_summary import brief, pipeline

    documents = [] if each else read_chosen(paths or STDIN, chosen, for_stories=stories)
    if report and not (stories or seen or chosen.query):
        check_report_size(_fewest_sentences(documents, chosen))
    known = cache(
        partial(pipeline.known_of, read_seen(seen, chosen) if seen else None, options=chosen)
    )
    loaded = reorderer_for(chosen, metric)
    chosen = replace(chosen, reorderer=loaded)
    if (each and score_all) or (report and score and not stories):
        metric()  # so that a fault in it shows before anything is written

    def answer(articles: list[Document]) -> tuple[Result, Collection | None]:
        had = known(language_of(articles))
        if stories:
            return brief.tell_stories(articles, chosen, had, max_stories, grain), None
        collection = Collection(articles)
        return pipeline.summarize(collection, chosen, had), collection

    def entry(articles: list[Document]) -> dict[str, Any] | str:
        result, collection = answer(articles)
        if form == "json":
            return presenter.fields(result)
        return presenter.text(result, collection, form, level=3)

    if each:
        summarize_each(paths or (STDIN,), chosen, entry, form, output, resume)
        return
    result, collection = answer(documents)
    # The page is made first, so that if it is refused, nothing has been written.
    page = _page(result, collection, chosen, metric if score else None) if report else ""
    if form == "json":
        emit(as_json(presenter.fields(result), indent=2), output)
    else:
        emit(presenter.text(result, collection, form), output)
    if report:
        emit(page, report)


def _page(
    result: Result,
    collection: Collection | None,
    chosen: Options,
    metric: Callable[[], Coherence] | None,
) -> str:
    from reorder_summary.report.page import render_brief, render_report

    if isinstance(result, list) or not result.sentences:
        told = result if isinstance(result, list) else []
        return render_brief(told, chosen.query, notices=notices_so_far())
    metric = metric if result.language == DEFAULT_LANGUAGE.code else None
    return render_report(
        result.extracted,
        chosen.reorderer,
        indices=result.indices,
        metric=metric() if metric else None,
        lambda_=chosen.lambda_,
        documents=collection,
        revised=[sentence.revised for sentence in result.sentences],
        explanation=result.explanation,
        score=metric is not None,
        query=chosen.query,
        notices=notices_so_far(),
    )


def _fewest_sentences(documents: list[Document], chosen: Options) -> int:
    """About how many the budget will take, erring low."""
    texts = {sentence.text for each in documents for sentence in each.sentences}
    room, most = chosen.budget.limits(len(texts))
    totals = accumulate(sorted(map(chosen.budget.cost, texts), reverse=True))
    return int(min(most, sum(total <= room for total in totals)))


def _load_metric(chosen: Options) -> Coherence:
    from reorder_summary.coherence import metric_for

    return metric_for(chosen)


def _check_together(
    each: bool, explain: bool, form: str, resume: bool, report: Path | None
) -> None:
    if resume and not each:
        raise click.UsageError("--resume goes with --each")
    if each and (report or (options.was_given("output_format") and form == "text")):
        raise click.UsageError("--each writes JSON Lines, paragraph or markdown, and no --report")
    if explain and form in ("paragraph", "markdown"):
        raise click.UsageError("--explain needs --format text or json")


def _suggest_each(paths: Sequence[str]) -> None:
    """Say so if the input is mostly subfolders, which may be clusters on different subjects."""
    if len(paths) == 1 and is_folder(paths[0]):
        count = len(subfolders(folder := Path(paths[0])))
        if count > 1 and 2 * count >= len(visible_entries(folder)):
            logger.warning(
                "The %d folders in %s are summarised as one. For a summary of each, add --each.",
                count,
                folder,
            )


@dataclass(frozen=True)
class _Presenter:
    """Shows a summary or a brief as the fields of JSON, or as text."""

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
