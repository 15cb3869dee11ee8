"""The time of each step in a warm process: python -m benchmarks.step_speed DATA"""

from __future__ import annotations

import logging
import resource
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.corpora import read_rows
from benchmarks.speed import timed
from reorder_summary import Document, Rater, load_reorderer, read_documents, split_sentences
from reorder_summary.collection.articles import Collection
from reorder_summary.options import COVERAGE, Options
from reorder_summary.readers.objects import as_documents
from reorder_summary.summarize.picking import pick
from reorder_summary.summarize.rankers import find_summarizer

CLUSTERS = 20
MANY = 1000


def milliseconds(work: Callable[[Any], object], inputs: Iterable[object]) -> str:
    return f"{1000 * median(timed(partial(work, each)) for each in inputs):.0f} ms"


def picked(documents: list[Document]) -> list[str]:
    collection, options = Collection(documents), Options(standalone=True)
    return list(map(str, pick(collection, find_summarizer(COVERAGE), options).sentences))


def main(data: Path) -> None:
    logging.disable(logging.WARNING)
    clusters = [read_documents(f) for f in sorted((data / "duc2004/docs").iterdir())]
    tac = (row for year in (2009, 2010) for row in read_rows(data / f"clusters/tac{year}.jsonl.gz"))
    many = [
        *(d for c in clusters for d in c),
        *as_documents([d for row in tac for d in row["documents"]]),
    ][:MANY]
    print(f"Picking from ten articles: {milliseconds(picked, clusters)}")
    seconds = timed(partial(picked, many))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"From {len(many):,}: {seconds:.1f} s, {megabytes:.0f} MB")

    joint = load_reorderer()
    added: dict[int, list[float]] = {10: [], 100: []}
    for number, cluster in enumerate(clusters[:CLUSTERS]):
        sentences = [document.sentences[1].text for document in cluster[:5]]
        alone = min(timed(partial(joint.order, sentences)) for _ in range(2))
        for count, times in added.items():
            documents = many[10 * number : 10 * number + count]
            times.append(timed(partial(joint.order, sentences, documents=documents)) - alone)
    print({f"Added by {n} articles": f"{1000 * median(t):.0f} ms" for n, t in added.items()})

    rater = Rater()
    summaries = [
        split_sentences(r["text"]) for r in read_rows(data / "duc2004/system-summaries.jsonl")
    ]
    print(f"Rating 100 words: {milliseconds(rater.score, summaries[::13])}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
