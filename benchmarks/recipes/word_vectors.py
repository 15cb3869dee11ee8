"""Train the default pipeline's word vectors: python -m benchmarks.recipes.word_vectors DATA OUT"""

from __future__ import annotations

import json
import sys
import zlib
from pathlib import Path

import numpy as np
import spacy
from gensim.models import Word2Vec
from spacy.attrs import LOWER
from spacy.language import Language
from spacy.vectors import Vectors

from benchmarks.corpora import cased_articles, extract_sentences, read_rows

WIDTH = 96
ROWS = 30_000


def stable_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def save_pipeline(nlp: Language, out: Path) -> None:
    nlp.to_disk(out)
    # spaCy reads this setting but does not write it. Without it, capitalised words have no vector.
    (out / "vocab/vectors.cfg").write_text(json.dumps({"mode": "default", "attr": LOWER}))


def main(data: Path, out: Path) -> None:
    texts = [" ".join(row["sentences"]) for row in read_rows(data / "multi-news/train.jsonl.gz")]
    texts += extract_sentences(data) + cased_articles(data, multi_news_split="train")
    corpus = [
        [sys.intern(token.lower_) for token in tokens if not token.is_space]
        for tokens in map(spacy.blank("en").make_doc, texts)
    ]
    print(f"{sum(map(len, corpus)):,} tokens", flush=True)
    # One worker, because gensim's threads make a seeded run unrepeatable.
    trained = Word2Vec(
        corpus,
        vector_size=WIDTH,
        sg=1,
        window=3,
        min_count=4,
        sample=1e-4,
        epochs=5,
        workers=1,
        seed=0,
        hashfxn=stable_hash,
    ).wv
    nlp = spacy.blank("en")
    # Half precision loses nothing that matters, and halves the size in the wheel.
    table = trained.vectors.astype(np.float16).astype(np.float32)
    keys = [nlp.vocab.strings.add(word) for word in trained.index_to_key]
    nlp.vocab.vectors = Vectors(
        strings=nlp.vocab.strings, data=table[:ROWS], keys=keys[:ROWS], attr="LOWER"
    )
    # A rare word shares the row of its nearest common word.
    _, nearest, _ = nlp.vocab.vectors.most_similar(table[ROWS:], batch_size=2048, sort=False)
    for key, row in zip(keys[ROWS:], nearest[:, 0], strict=True):
        nlp.vocab.vectors.add(key, row=int(row))
    save_pipeline(nlp, out)
    print(f"{len(keys):,} words on {ROWS:,} rows")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
