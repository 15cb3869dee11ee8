"""Print the labelled cases as a labeller sees them, so that anyone can label them again.

python -m benchmarks.label_sheets DATA orders|picks|readings

labels/instructions.md has what the labeller is asked, and the form of its answers.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

from benchmarks.editor_labels import Labels, Row
from reorder_summary.summarize.llm import Request
from reorder_summary.text.words import letters

MARKS = {
    "p": "opening",
    "u": "unclear",
    "r": "repeat",
    "t": "trivia",
    "j": "junk",
    "o": "overtaken",
    "s": "sequence",
}


def sources_of(row: Row) -> list[tuple[int, str]]:
    """For each sentence, the first article that has it, and that article's date."""
    wholes = [letters(" ".join(s.text for s in each.sentences)) for each in row["documents"]]
    found = []
    for text in row["texts"]:
        home = next((n for n, whole in enumerate(wholes) if letters(text or "") in whole), -1)
        found.append((home, str(row["documents"][home].date or "") if home >= 0 else ""))
    return found


def order_sheet(row: Row) -> str:
    dates = [f"[{date}] " if date else "" for _, date in sources_of(row)]
    return "\n".join(f"{n + 1}. {dates[n]}{text}" for n, text in enumerate(row["texts"]))


def pick_sheet(row: Row) -> str:
    texts = [text or "" for text in row["texts"]]
    costs = [len(text.split()) for text in texts]
    asked = row.get("query"), row.get("given", ())
    return Request(texts, sources_of(row), costs, "words", row["words"], *asked).case()


def reading_sheet(row: Row) -> str:
    return "\n".join(f"{n + 1}. {row['texts'][own]}" for n, own in enumerate(row["order"]))


def places_in(answer: str) -> list[int]:
    return [int(number) - 1 for number in re.findall(r"\d+", answer)]


def faults_in(answer: str) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, marks in re.findall(r"(\d+)([a-z]+)", answer):
        for mark in marks:
            found.setdefault(MARKS[mark], []).append(int(number) - 1)
    return found


def main(data: Path, name: str) -> None:
    sheet = {"orders": order_sheet, "picks": pick_sheet, "readings": reading_sheet}[name]
    for number, row in enumerate(Labels(data).rows(name)):
        print(f"## {number}\n{sheet(row)}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
