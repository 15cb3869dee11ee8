"""The rating of our summaries beside published systems': python -m benchmarks.outside_view DATA"""

from __future__ import annotations

import sys
from pathlib import Path

from benchmarks.corpora import read_rows
from reorder_summary import coherence_table, read_documents, split_sentences, summarize_documents
from reorder_summary.report.tables import FORMATS


def main(data: Path) -> None:
    clusters = {
        folder.name: read_documents(folder) for folder in sorted((data / "duc2004/docs").iterdir())
    }
    ours = [
        {
            "group": summarizer,
            "cluster": name,
            "sentences": summarize_documents(documents, summarizer=summarizer).sentences,
        }
        for summarizer in ("coverage", "textrank")
        for name, documents in clusters.items()
    ]
    theirs = [
        {"group": row["system"], "cluster": row["id"], "sentences": split_sentences(row["text"])}
        for row in read_rows(data / "duc2004/system-summaries.jsonl")
    ]
    print(FORMATS["text"](coherence_table(ours + theirs, [], [0.8], order=False, correct=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
