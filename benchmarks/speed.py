"""Our speed beside sumy's, in one run: python -m benchmarks.speed DATA

Run it in a base install on an idle Unix machine. spaCy imports torch if it is installed.
"""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

REPEATS = 5
SENTENCES = 1000


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def run_process(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, megabytes


def compare_commands(cluster: Path, form: str) -> None:
    ours = [sys.executable, "-m", "reorder_summary", str(cluster), "--format", form]
    theirs = [sys.executable, str(Path(__file__).with_name("sumy_alone.py")), str(cluster)]
    # Alternating spreads any disturbance over both sides.
    runs = [(run_process(ours), run_process(theirs)) for _ in range(REPEATS)]
    our_time, their_time = (median(run[side][0] for run in runs) for side in (0, 1))
    print(
        f"{form} on {cluster.name}, cold: {our_time:.2f} s against sumy's {their_time:.2f} s "
        f"({our_time / their_time:.2f}x), peak {max(run[0][1] for run in runs):.0f} MB"
    )


def compare_summarisers(clusters: Path) -> None:
    # Imported late, because a child process's peak memory counts that of its parent.
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer

    from benchmarks.sumy_alone import RegexTokenizer, configured
    from reorder_summary import Document, read_documents, summarize_documents

    sentences = [s for d in read_documents(clusters) for s in d.sentences][:SENTENCES]
    documents = [Document(tuple(sentences))]

    def with_sumy(summarizer_class: type) -> None:
        paragraph = Paragraph([Sentence(s.text, RegexTokenizer()) for s in sentences])
        configured(summarizer_class)(ObjectDocumentModel([paragraph]), 5)

    for name, rival in (("textrank", TextRankSummarizer), ("lexrank", LexRankSummarizer)):
        ours = partial(
            summarize_documents, documents, summarizer=name, sentences=5, reorderer="original"
        )
        runs = [(timed(ours), timed(partial(with_sumy, rival))) for _ in range(REPEATS)]
        our_time, their_time = map(median, zip(*runs, strict=True))
        print(
            f"{name} on {len(sentences):,} sentences: {1000 * our_time:.0f} ms against sumy's "
            f"{their_time:.2f} s ({their_time / our_time:.0f}x faster)"
        )


def main(data: Path) -> None:
    clusters = data / "duc2004/docs"
    by_size = sorted(clusters.iterdir(), key=lambda c: sum(f.stat().st_size for f in c.iterdir()))
    for form in ("text", "paragraph"):
        compare_commands(by_size[len(by_size) // 2], form)
    compare_summarisers(clusters)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
