"""Time and memory as the input grows: python -m benchmarks.scale DATA

Run it in a base install on an idle Unix machine.
"""

from __future__ import annotations

import gzip
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.speed import run_process

COMMAND = [sys.executable, "-m", "reorder_summary"]
BATCH_COMMANDS = (["reorder", "--reorderer", "pointer"], ["score", "--no-order", "--no-rating"])
BATCH_SIZES = (1000, 10_000)


def report(job: str, arguments: list[str]) -> None:
    seconds, megabytes = run_process(COMMAND + arguments)
    print(f"| {job} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


def main(data: Path) -> None:
    clusters = [str(path) for path in sorted((data / "duc2004/docs").iterdir())]
    for summarizer in ("textrank", "lexrank"):
        for count in (5, 50):
            arguments = [*clusters[:count], "--summarizer", summarizer]
            report(f"`{summarizer}`, {10 * count} DUC articles as one cluster", arguments)
    extracts = data / "multi-news/extracts-train.jsonl.gz"
    with tempfile.TemporaryDirectory() as scratch:
        rows, out = Path(scratch) / "rows.jsonl", Path(scratch) / "out.jsonl"
        for command in BATCH_COMMANDS:
            for size in BATCH_SIZES:
                with gzip.open(extracts) as corpus, rows.open("wb") as file:
                    file.writelines(islice(corpus, size))
                arguments = [*command, str(rows), "--output", str(out)]
                report(f"`{' '.join(command)}`, {size:,} extracts", arguments)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
