"""Summarise with sumy, then put its sentences in reading order."""

from pathlib import Path

from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

from reorder_summary import load_reorderer, read_documents, split_sentences


class OfflineTokenizer:
    """Stands in for sumy's Tokenizer("english"), which needs a download from NLTK."""

    def to_sentences(self, paragraph: str) -> list[str]:
        return split_sentences(paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return [word.strip('.,"') for word in sentence.split()]


articles = read_documents(Path(__file__).parent / "docs")
text = "\n\n".join(article.text for article in articles)
picked = LexRankSummarizer()(PlaintextParser(text, OfflineTokenizer()).document, 4)

ordering = load_reorderer().reorder(picked, documents=articles)
for index, sentence in zip(ordering.indices, ordering.sentences, strict=True):
    print(index, sentence)
