"""Shen and Baldwin's Table 4 and Yin et al.'s Table 5: python -m benchmarks.duc_tables DATA [OUT]

Table 5 trains four small models into OUT, and is left out without it.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks.experiments import SMALL_POINTER, print_headings, print_row, train
from reorder_summary import coherence_table, read_documents, summarize_documents
from reorder_summary.eval.metrics import is_significant
from reorder_summary.options import TABLE_LAMBDAS
from reorder_summary.readers.files import find_clusters
from reorder_summary.reorder.registry import TABLE_REORDERERS

Published = Mapping[str, Sequence[float]]

TABLE_4: Published = {
    "original": (91.28, 69.97, 55.76, 41.55, 20.24),
    "allpairs": (91.02, 70.88, 57.45, 44.03, 23.89),
    "adjonly": (91.94, 71.76, 58.30, 44.85, 24.67),
}
TABLE_5: Published = {
    "original": (41.95,),
    "baseline": (45.92,),
    "msa": (46.35,),
    "mtl": (46.45,),
    "full": (48.67,),
    "pointer": (48.67,),
}
VARIANTS = ("baseline", "msa", "mtl", "full")
VARIANT_TEXTS = 4000


def print_table(
    clusters: Path,
    summarizer: str,
    reorderers: Sequence[str | Path],
    lambdas: Sequence[float],
    published: Published,
) -> None:
    summaries = [
        {
            "sentences": summarize_documents(
                documents, summarizer=summarizer, reorderer="original"
            ).sentences,
            "documents": documents,
        }
        for documents in map(read_documents, find_clusters(clusters))
    ]
    table = coherence_table(summaries, reorderers, lambdas, rating=False)
    print_headings("Reorderer", *(f"λ = {lambda_:g}" for lambda_ in lambdas), "Order")
    for row in table.rows:
        name = Path(row.reorderer).name
        cells = [
            f"{100 * score:.2f}" + r"\*" * is_significant(p)
            for score, p in zip(row.scores, row.p_values, strict=True)
        ]
        if name in published:
            cells = [f"{a} ({b:.2f})" for a, b in zip(cells, published[name], strict=True)]
        order = f"{100 * (row.order or 0):.1f}" + r"\*" * is_significant(row.order_p_value)
        print_row([f"`{name}`", *cells, order])
    print(f"\n{summarizer}, {table.summaries} clusters. {table.signature}")


def main(data: Path, out: Path | None) -> None:
    corpus, clusters = data / "multi-news", data / "duc2004/docs"
    print_table(clusters, "textrank", TABLE_REORDERERS, TABLE_LAMBDAS, TABLE_4)
    if out is None:
        return
    validation = corpus / "val.jsonl.gz"
    options = (*SMALL_POINTER, "--texts", VARIANT_TEXTS, "--epochs", 1, "--val", validation)
    variants = [
        train("pointer", corpus / "train.jsonl.gz", out / name, "--variant", name, *options)
        for name in VARIANTS
    ]
    print_table(clusters, "lexrank", ["random", *variants, "pointer", "similarity"], [0.8], TABLE_5)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
