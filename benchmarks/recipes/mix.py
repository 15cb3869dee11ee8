"""Write the texts that the transformers are trained on: python -m benchmarks.recipes.mix DATA OUT

SIND, OneStopEnglish and DUC are in no file, so they show how a model does on unfamiliar text.
"""

from __future__ import annotations

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from benchmarks.corpora import bbc_articles, read_rows

Texts = list[list[str]]

OPEN_NEWS = ("wikinews", "wikinews-full", "ntrex", "senate-press")
OPEN_OTHER = (
    "wikipedia",
    "wikipedia-more",
    "openstax",
    "oanc-travel",
    "oanc-nonfiction",
    "oanc-plos",
    "sotu",
    "pratham-stories",
)
RESEARCH_NEWS = ("allsides-news", "reuters-c50", "reuters-21578")
RESEARCH_OTHER = ("allsides-roundups", "abstracts", "brown", "rocstories-extra")

# Each kind's share of the words in a stage of joint. The open fifth keeps what it knew.
STAGE_SHARES = {
    "summaries": 0.42,
    "thinned summaries": 0.06,
    "extracts": 0.06,
    "abstracts": 0.11,
    "stories": 0.05,
    "passages": 0.10,
    "open": 0.20,
}
STAGE_WORDS = 185_000
STAGES = 2


class Mixer:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.rng = random.Random(0)

    def open_texts(self, split: str) -> Texts:
        return self._news(OPEN_NEWS, split) + self._passages(OPEN_OTHER, split)

    def research_texts(self, split: str) -> dict[str, Texts]:
        is_train = split == "train"
        passages = self._news(RESEARCH_NEWS, split) + self._passages(RESEARCH_OTHER, split)
        summaries = self._texts(f"multi-news/{split}")
        extracts = read_rows(self.data / f"multi-news/extracts-{split}.jsonl.gz")
        # ROCStories has no training split here, so nine tenths of `val` serve as one.
        stories = enumerate(self._texts("rocstories/val"))
        bbc = bbc_articles(self.data, held_out=False) if is_train else []
        return {
            "summaries": summaries,
            "thinned summaries": self._thinned(summaries),
            "extracts": [[each["text"] for each in row["sentences"]] for row in extracts],
            "abstracts": self._texts(f"acl/{split}") + self._texts(f"neurips/{split}"),
            "stories": [story for number, story in stories if (number % 10 > 0) == is_train],
            "articles": bbc + self._thinned(bbc),
            "passages": passages,
        }

    def _texts(self, name: str) -> Texts:
        return [row["sentences"] for row in read_rows(self.data / f"{name}.jsonl.gz")]

    def _passages(self, names: Sequence[str], split: str) -> Texts:
        rows = (row for name in names for row in read_rows(self.data / f"passages/{name}.jsonl.gz"))
        return [row["sentences"] for row in rows if row["split"] == split]

    def _news(self, names: Sequence[str], split: str) -> Texts:
        """The passages, and then each whole article, thinned."""
        articles: dict[str, dict[int, str]] = defaultdict(dict)
        for name in names:
            for row in read_rows(self.data / f"passages/{name}.jsonl.gz"):
                if row["split"] == split:
                    articles[row["doc"]].update(enumerate(row["sentences"], row["start"]))
        wholes = [[each[place] for place in sorted(each)] for each in articles.values()]
        return self._passages(names, split) + self._thinned(wholes)

    def _thinned(self, texts: Texts) -> Texts:
        """Texts that have lost sentences, as an extract has, so no link gives their order away."""
        kept = []
        for text in (text for text in texts if len(text) >= 7):
            count = self.rng.randint(4, min(8, len(text) - 2))
            # Extracts favour the top of an article.
            delays = [self.rng.expovariate(1 / (place + 1) ** 0.7) for place in range(len(text))]
            places = sorted(range(len(text)), key=delays.__getitem__)[:count]
            kept.append([text[place] for place in sorted(places)])
        return kept


def draw_stages(kinds: dict[str, Texts]) -> list[Texts]:
    """No text is in two stages."""
    rng = random.Random(1)
    stages: list[Texts] = [[] for _ in range(STAGES)]
    for kind, share in STAGE_SHARES.items():
        remaining = rng.sample(kinds[kind], len(kinds[kind]))
        for stage in stages:
            words = 0
            while words < share * STAGE_WORDS:
                stage.append(remaining.pop())
                words += sum(len(sentence.split()) for sentence in stage[-1])
    return stages


def main(data: Path, out: Path) -> None:
    def write(name: str, texts: Iterable[list[str]]) -> None:
        lines = (json.dumps({"sentences": text}, ensure_ascii=False) + "\n" for text in texts)
        (out / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")

    out.mkdir(parents=True, exist_ok=True)
    mixer = Mixer(data)
    open_texts, research = mixer.open_texts("train"), mixer.research_texts("train")
    write("open", open_texts)
    write("everything", chain(open_texts, *research.values()))
    write("multi-news", research["summaries"])
    for number, stage in enumerate(draw_stages(research | {"open": open_texts}), start=1):
        write(f"stage-{number}", stage)

    sample, open_val = mixer.rng.sample, mixer.open_texts("val")
    write("open-val", sample(open_val, 300))
    some_open, research_val = sample(open_val, 75), mixer.research_texts("val")
    write("everything-val", sample(some_open + sample([*chain(*research_val.values())], 225), 300))
    write("mn-val", research_val["summaries"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
