"""Summarise with sumy, then put its sentences in reading order, or edit them."""

from pathlib import Path

from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

from reorder_summary import edit_summary, load_reorderer, read_documents, split_sentences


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
edited = edit_summary(picked, articles)

print("From sumy:", *picked, sep="\n")
print("\nReordered:", *ordering.sentences, sep="\n")
print("\nEdited:", *edited.sentences, sep="\n")
