"""Matching, one article, and caution: python -m benchmarks.do_no_harm DATA WORK"""

from __future__ import annotations

import logging
import random
import re
import sys
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.corpora import bbc_articles, read_rows
from benchmarks.remembered import remember_the_judge, remembering
from reorder_summary import Sentence, load_reorderer, read_documents, split_sentences
from reorder_summary.collection.articles import Collection
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.readers.rows import read_ordered_texts

STRANGERS = 1000


def matching(data: Path) -> None:
    folders = sorted((data / "duc2004/docs").iterdir())
    clusters = {folder.name: Collection(read_documents(folder)) for folder in folders}
    rows = read_rows(data / "duc2004/system-summaries.jsonl")
    sentences = [(r["id"], Sentence(text)) for r in rows for text in split_sentences(r["text"])]
    found = fmean(bool(clusters[name].find(sentence)) for name, sentence in sentences)
    print(f"Found in their own cluster: {found:.1%} of {len(sentences):,}")
    rng = random.Random(0)
    false = sum(
        bool(clusters[rng.choice([other for other in clusters if other != name])].find(sentence))
        for name, sentence in rng.sample(sentences, STRANGERS)
    )
    print(f"Found in another: {false} of {STRANGERS:,}")


def one_article(data: Path) -> None:
    joint, rng, right = load_reorderer(), random.Random(0), []
    for article in bbc_articles(data, held_out=True):
        if len(set(article)) == len(article) >= 5:
            places = rng.sample(range(len(article)), 5)
            changed = [re.sub(r"([,.])", r" \1", article[n]).replace('"', "\u201d") for n in places]
            order = joint.order(changed, documents=["\n\n".join(article)])
            right.append([places[index] for index in order] == sorted(places))
    print(f"Back in their article's order: {fmean(right):.1%} of {len(right)}")


def caution(data: Path, work: Path, most: int = 300) -> None:
    joint, rng = remembering("joint-open", work), random.Random(0)
    for path in ("duc2004/references.jsonl", "multi-news/test.jsonl.gz"):
        whole = read_ordered_texts(data / path, most)
        for length in (None, 3, 2):
            texts = [text[:length] for text in whole]
            shuffles = [rng.sample(range(len(text)), len(text)) for text in texts]
            for cautious in (False, True):
                order = partial(joint.order, cautious=cautious)
                kept = fmean(order(text) == list(range(len(text))) for text in texts)
                tau = fmean(
                    kendall_tau([shuffle[index] for index in order([text[n] for n in shuffle])])
                    for text, shuffle in zip(texts, shuffles, strict=True)
                )
                print(
                    f"{path}, {length or 'all'} sentences, cautious={cautious}: "
                    f"{kept:.1%} left alone; τ {tau:.3f} on shuffles"
                )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    data, work = map(Path, sys.argv[1:3])
    remember_the_judge(work)
    matching(data)
    one_article(data)
    caution(data, work)
