"""The trainer's rate beside another checkout's: python -m benchmarks.trainer_speed TEXTS CHECKOUT

Each trains joint with MiniLM for a minute. The rate is the one that the model's folder records.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def tokens_a_second(checkout: Path, texts: Path) -> float:
    with tempfile.TemporaryDirectory() as out:
        train = ["train", "joint", str(texts.resolve()), "--out", out, "--encoder", ENCODER]
        limits = ["--max-minutes", "1", "--val-texts", "4"]
        # `python -m` finds the package in the folder where it starts.
        command = [sys.executable, "-m", "reorder_summary", *train, *limits]
        subprocess.run(command, cwd=checkout, check=True, capture_output=True)
        run = json.loads(Path(out, "config.json").read_bytes())["training"]["run"]
    return float(run["tokens"] / run["seconds"])


def main(texts: Path, other: Path) -> None:
    theirs, ours = (tokens_a_second(checkout, texts) for checkout in (other, Path.cwd()))
    print(f"{ours:.0f} tokens a second, against {theirs:.0f} ({ours / theirs:.1f}x)")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
