"""The yardstick for speed: sumy's LexRank on a DUC cluster, with nothing of ours imported."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Any

from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words


class RegexTokenizer:
    """Cheaper than sumy's own, which needs a download from NLTK."""

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[a-z]{2}[.?!])\s+(?=[A-Z`])", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"\w+", sentence)


def configured(summarizer_class: type) -> Any:
    summarizer = summarizer_class(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer


if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).iterdir())
    text = "\n\n".join(re.split("</?TEXT>", file.read_text("utf-8"))[1] for file in files)
    document = PlaintextParser(text, RegexTokenizer()).document
    print(*configured(LexRankSummarizer)(document, 4), sep="\n")
