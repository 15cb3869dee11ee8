"""List the words that mend a break at a line's end: python -m benchmarks.recipes.word_list DATA

Every source allows commercial use, since every command that reads text may open the list.
"""

from __future__ import annotations

import gzip
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.corpora import read_rows
from reorder_summary.runtime.folder import MODELS_FOLDER

SOURCES = ("wikipedia", "wikinews", "ntrex", "onestop")
# A word that only one passage uses is often a misspelling.
FEWEST_PASSAGES = 2
_LETTERS = r"[^\W\d_]+"


def main(data: Path) -> None:
    rows = (row for name in SOURCES for row in read_rows(data / f"passages/{name}.jsonl.gz"))
    texts = (" ".join(row["sentences"]).lower() for row in rows)
    uses, hyphenated = Counter[str](), Counter[str]()
    for text in texts:
        uses.update(set(re.findall(_LETTERS, text)))
        compounds = re.findall(f"{_LETTERS}(?:-{_LETTERS})+", text)
        hyphenated.update({compound.replace("-", "") for compound in compounds})
    # "longterm" is left out, so that the usual "long-term" keeps its hyphen.
    words = sorted(w for w, count in uses.items() if count >= max(FEWEST_PASSAGES, hyphenated[w]))
    (MODELS_FOLDER / "words.txt.gz").write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
