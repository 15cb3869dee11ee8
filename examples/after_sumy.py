"""Summarise with sumy, then put its sentences in reading order."""

from pathlib import Path

from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

from reorder_summary import load_reorderer, split_sentences


class OfflineTokenizer:
    """Stands in for sumy's Tokenizer("english"), which needs a download from NLTK."""

    def to_sentences(self, paragraph: str) -> list[str]:
        return split_sentences(paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return [word.strip('.,"') for word in sentence.split()]


articles = sorted((Path(__file__).parent / "docs").glob("*.txt"))
text = "\n\n".join(path.read_text(encoding="utf-8") for path in articles)
picked = LexRankSummarizer()(PlaintextParser(text, OfflineTokenizer()).document, 4)

ordering = load_reorderer("adjonly").reorder(picked)
for index, sentence in zip(ordering.indices, ordering.sentences, strict=True):
    print(index, sentence)
