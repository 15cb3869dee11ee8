"""Train the default pipeline's entity recogniser.

python -m benchmarks.recipes.entity_recogniser LABELS VECTORS OUT
"""

from __future__ import annotations

import random
import sys
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vectors import Vectors
from thinc.api import Adam, fix_random_seed

from benchmarks.recipes.word_vectors import save_pipeline

EPOCHS = 3
BATCH_SENTENCES = 48
LEARNING_RATE = 2e-3
DROPOUT = 0.1
RECOGNISER = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "ner",
    "extra_state_tokens": False,
    "hidden_width": 64,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2",
            "width": 96,
            "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
            "rows": [5000, 500, 2500, 1000],
            "include_static_vectors": True,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": 96,
            "depth": 4,
            "window_size": 1,
            "maxout_pieces": 3,
        },
    },
}


def examples_of(nlp: Language, labelled: list[Doc]) -> list[Example]:
    return [Example(nlp.make_doc(doc.text), doc) for doc in labelled]


def save(nlp: Language, out: Path) -> None:
    """Write the pipeline without the training text's strings, which would only slow loading."""
    lean = spacy.blank("en")
    lean.vocab.vectors = Vectors(
        strings=lean.vocab.strings, data=nlp.vocab.vectors.data, attr="LOWER"
    )
    for key, row in nlp.vocab.vectors.key2row.items():
        lean.vocab.vectors.add(lean.vocab.strings.add(nlp.vocab.strings[key]), row=row)
    recogniser = lean.add_pipe("ner", config={"model": RECOGNISER})
    recogniser.from_bytes(nlp.get_pipe("ner").to_bytes(exclude=["vocab"]), exclude=["vocab"])  # type: ignore[attr-defined]
    lean.meta.update(name="news_small", version="1.0.0", spacy_version=">=3.8.0,<3.9.0")
    save_pipeline(lean, out)


def main(labels: Path, vectors: Path, out: Path) -> None:
    fix_random_seed(0)
    nlp = spacy.load(vectors)
    val, cased, recased = (
        list(DocBin().from_disk(labels / f"{name}.spacy").get_docs(nlp.vocab))
        for name in ("val", "cased", "recased")
    )
    nlp.add_pipe("ner", config={"model": RECOGNISER})
    nlp.config["initialize"]["vectors"] = None
    train = cased + recased
    nlp.initialize(lambda: examples_of(nlp, cased[::10]))
    optimizer = Adam(LEARNING_RATE, L2=0.01, grad_clip=1.0, use_averages=False)
    for epoch in range(EPOCHS):
        random.shuffle(train)
        for start in range(0, len(train), BATCH_SENTENCES):
            progress = (epoch + start / len(train)) / EPOCHS
            optimizer.learn_rate = LEARNING_RATE * min(progress / 0.01 + 0.01, 1 - progress)
            batch = examples_of(nlp, train[start : start + BATCH_SENTENCES])
            nlp.update(batch, drop=DROPOUT, sgd=optimizer)
        score = nlp.evaluate(examples_of(nlp, val))["ents_f"]
        print(f"epoch {epoch + 1}: labelled F1 {score:.3f} on held-out articles", flush=True)
        save(nlp, out)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
