"""Time and memory as the input grows: python -m benchmarks.scale DATA

Run it in a base install on an idle Unix machine.
"""

from __future__ import annotations

import gzip
import json
import re
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.corpora import read_rows
from benchmarks.speed import run_process

COMMAND = [sys.executable, "-m", "reorder_summary"]
ROWS = {"extracts": "multi-news/extracts-train.jsonl.gz", "stories": "rocstories/test.jsonl.gz"}
BATCHES = (
    ("reorder", "extracts", (50, 500)),
    ("reorder --reorderer joint-fast", "stories", (1000, 10_000)),
    ("score --no-order --no-rating", "extracts", (200, 2000)),
)
DISTINCT_ROWS = 10_000
BOOK_WORDS = 200_000


def report(job: str, arguments: list[str]) -> None:
    seconds, megabytes = run_process(COMMAND + arguments)
    print(f"| {job} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


def book_of(data: Path) -> str:
    """Each chapter is a report."""
    reports = [row["documents"][0]["text"] for row in read_rows(data / "kinds/reports.jsonl.gz")]
    book = "".join(f"\n\n# Chapter {number}\n\n{text}" for number, text in enumerate(reports, 1))
    return "".join(re.findall(r"\S+\s*", book)[:BOOK_WORDS])


def main(data: Path) -> None:
    clusters = [str(path) for path in sorted((data / "duc2004/docs").iterdir())]
    for summarizer in ("textrank", "lexrank"):
        for count in (5, 50):
            arguments = [*clusters[:count], "--summarizer", summarizer]
            report(f"`{summarizer}`, {10 * count} DUC articles as one cluster", arguments)
    with tempfile.TemporaryDirectory() as scratch:
        rows, out = Path(scratch) / "rows.jsonl", Path(scratch) / "out.jsonl"
        (book := Path(scratch) / "book.md").write_text(book_of(data), "utf-8")
        report("A book of 200,000 words", [str(book)])
        reviews = (d for r in read_rows(data / "kinds/reviews.jsonl.gz") for d in r["documents"])
        rows.write_text("\n".join(map(json.dumps, reviews)))
        report("Every review of `kinds/reviews` as one pile", [str(rows)])
        for command, kind, sizes in BATCHES:
            with gzip.open(data / ROWS[kind]) as corpus:
                distinct = list(islice(corpus, DISTINCT_ROWS))
            for size in sizes:
                with rows.open("wb") as file:
                    file.writelines(islice(cycle(distinct), size))
                arguments = [*command.split(), str(rows), "--output", str(out)]
                report(f"`{command}`, {size:,} {kind}", arguments)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
