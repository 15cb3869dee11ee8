"""Label news with a teacher pipeline.

python -m benchmarks.recipes.entity_labels DATA TEACHER VECTORS OUT
"""

from __future__ import annotations

import random
import re
import sys
from pathlib import Path

import sentencex
import spacy
from spacy.tokens import DocBin

from benchmarks.corpora import cased_articles, extract_sentences
from benchmarks.recipes.recase import Recaser

HELD_OUT_ARTICLES = 60
RECASED_SENTENCES = 70_000


def americanise(sentence: str) -> str:
    """The BBC drops the stops that American newswire keeps."""
    sentence = re.sub(r"\b(Mr|Mrs|Ms|Dr)\b(?!\.)", r"\1.", sentence)
    return re.sub(r"\bU([SNK])\b(?!\.)", r"U.\1.", sentence)


def sentences_of(articles: list[str]) -> list[str]:
    pieces = (piece.split() for text in articles for piece in sentencex.segment("en", text))
    return list(dict.fromkeys(" ".join(words) for words in pieces if 3 <= len(words) <= 100))


def main(data: Path, teacher_name: str, vectors: Path, out: Path) -> None:
    rng = random.Random(0)
    articles = cased_articles(data)
    held_out = sentences_of(articles[-HELD_OUT_ARTICLES:])
    cased = sentences_of(articles[:-HELD_OUT_ARTICLES])
    cased = [americanise(text) if rng.random() < 0.5 else text for text in cased]
    blank = spacy.load(vectors)
    recaser = Recaser(blank.pipe(cased), blank.vocab)
    lower_cased = rng.sample(extract_sentences(data), RECASED_SENTENCES)
    recased = [recaser.recase(sentence) for sentence in blank.pipe(lower_cased)]
    # The whole pipeline's parser would keep entities within its sentences, which these already are.
    teacher = spacy.load(teacher_name, enable=["ner"])
    out.mkdir(parents=True, exist_ok=True)
    for name, texts in (("val", held_out), ("cased", cased), ("recased", recased)):
        labelled = DocBin(["ENT_IOB", "ENT_TYPE"], docs=teacher.pipe(texts, batch_size=128))
        labelled.to_disk(out / f"{name}.spacy")
        print(name, len(texts), "sentences", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
