"""A reorderer of your own: any object with an `order` method."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from reorder_summary import Coherence, Sentence, read_documents, summarize_documents


class NewestFirst:
    """Orders a summary like a live blog."""

    def order(self, sentences: Sequence[Sentence]) -> list[int]:
        dates = [sentence.date or datetime.date.min for sentence in sentences]
        return sorted(range(len(sentences)), key=lambda index: dates[index], reverse=True)


documents = read_documents(Path(__file__).parent / "docs")
summary = summarize_documents(documents, reorderer=NewestFirst())
for sentence in summary.sentences:
    print(sentence.date, sentence.text)
print(f"Coherence: {Coherence().score(summary.sentences).at(0.8):.3f}")
