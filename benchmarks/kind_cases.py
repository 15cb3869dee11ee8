"""The documents, meetings and reviews that the editor learns from, and what people said of them."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.article_pool import key_of
from benchmarks.corpora import read_rows
from benchmarks.editor_labels import LABELS, Row
from reorder_summary import Document
from reorder_summary.arrays import Floats
from reorder_summary.collection.articles import Collection, Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import WORD_WEIGHT, Concepts, codes_in
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.languages.language import Language
from reorder_summary.readers.objects import as_documents
from reorder_summary.summarize.opinions import Opinions
from reorder_summary.text.words import letters

NO_JUDGE = Language("english", DEFAULT_LANGUAGE.conventions, DEFAULT_LANGUAGE.stop_words)
"""English, with only what every other language has."""
_MOST_WORDS = 32_000
_ROLES = {"decision": 3, "substance": 5, "procedure": 5, "chat": 6, "vague": 2}
_WORTH_OF_ROLES = {"decision": 1.0, "correction": 1.0, "substance": 0.3, "cancelled": 0.3}
_INVENTED_FOR_EACH = 10
_JOINED, _PILES_IN_ONE, _JOINED_REFERENCES = 24, (6, 14), 12


@dataclass
class Case:
    name: str
    kind: Kind
    texts: list[str]
    references: list[str] = field(default_factory=list)
    acts: dict[str, float] = field(default_factory=dict)
    """The worth of the passages that people picked from a meeting."""
    roles: dict[str, str] = field(default_factory=dict)
    """In an invented meeting, each sentence's."""
    labels: Row | None = None
    """An editor's choice from its shortlist."""

    @cached_property
    def candidates(self) -> Candidates:
        return self.read_as(DEFAULT_LANGUAGE)

    def read_as(self, language: Language) -> Candidates:
        collection = Collection(self._documents)
        collection.kind, collection.language = self.kind, language
        return Candidates(collection, by_content=True)

    @cached_property
    def _documents(self) -> list[Document]:
        return as_documents([{"text": text} for text in self.texts])

    @cached_property
    def concepts(self) -> Concepts:
        return Concepts(self.candidates, np.ones(len(self.candidates.texts)))

    @cached_property
    def shares(self) -> Floats:
        """For each concept, the share of people's summaries that have it."""
        terms = self.candidates.collection.terms
        codes = (codes_in(terms.words([each]))[1] for each in self.references)
        return np.asarray(np.mean([np.isin(self.concepts.codes, each) for each in codes], axis=0))

    @cached_property
    def worth(self) -> Floats:
        """From 0 to 1: how much of a person's summary each has for its length, or an editor's."""
        candidates = self.candidates
        if self.roles:
            roles = (self.roles.get(text, "") for text in candidates.texts)
            return np.array([_WORTH_OF_ROLES.get(role, 0) for role in roles])
        if not self.references:
            return self.edited(np.zeros(len(candidates.texts)))
        uses = self.concepts.covers.sum(axis=0)
        weights = self.shares * np.where(self.concepts.is_word, 3 * WORD_WEIGHT, 1) / uses**0.3
        overlap = self.concepts.covers @ weights / (candidates.lengths + 12)
        wanted = int(np.clip(len(self.references[0].split()) / 35, 2, 12))
        worth = np.minimum(overlap / (np.sort(overlap)[-wanted:][0] or 1), 1) ** 3
        if self.acts:
            acts = {letters(act): own for act, own in self.acts.items() if len(act.split()) > 4}
            picked = [
                max((own for act, own in acts.items() if act in text), default=0)
                for text in map(letters, candidates.texts)
            ]
            worth = 0.6 * worth + 0.4 * np.array(picked)
        if self.kind is Kind.SPEECH:
            # A rambling sentence may hold a decision, and still be no use to a reader.
            worth = worth * np.minimum(35 / candidates.lengths, 1)
        if self.labels:
            edited = self.edited(worth)
            # A review's sentence is no use if it reads badly, whatever it says.
            worth = (worth * (self.kind is not Kind.REMARKS or edited > 0) + edited) / 2
        return np.asarray(worth)

    def edited(self, otherwise: Floats) -> Floats:
        """Each sentence's worth to the editor, or `otherwise` if the editor did not see it."""
        assert self.labels
        keys = self.labels["sentences"]
        listed = dict.fromkeys(keys, 0.0) | {keys[n]: 0.4 for n in self.labels["usable"]}
        listed |= {keys[n]: 1.0 for own in self.labels["points"] for n in own}
        pairs = zip(self.candidates.texts, otherwise, strict=True)
        return np.array([listed.get(key_of(text), own) for text, own in pairs])


def opinions_of(candidates: Candidates) -> Opinions | None:
    return Opinions(candidates) if candidates.collection.kind is Kind.REMARKS else None


def all_cases(data: Path) -> Iterator[Case]:
    """A name that ends in `/flat` is a copy without headings or paragraphs."""
    labels = {row["case"]: row for row in read_rows(LABELS / "kinds.jsonl")}
    restaurants = []
    for case in _unlabelled_cases(data):
        yield replace(case, labels=labels.get(case.name))
        if case.name.startswith("fewsum-yelp") and "food" in " ".join(case.references):
            restaurants.append(replace(case, labels=labels[case.name]))
    yield from joined_piles(restaurants)


def joined_piles(piles: list[Case]) -> Iterator[Case]:
    """Large piles with long summaries, as the corpora have none, from small ones that are alike."""
    rng = random.Random(0)
    for number in range(_JOINED):
        own = rng.sample(piles, rng.randint(*_PILES_IN_ONE))
        summaries = [text for each in own for text in each.references]
        references = [" ".join(rng.sample(summaries, 3)) for _ in range(_JOINED_REFERENCES)]
        keys = [key_of(text) for each in own for text in each.candidates.texts]
        worth = np.concatenate([each.edited(np.zeros(len(each.worth))) for each in own])
        labels = {"sentences": keys, "points": [], "usable": np.flatnonzero(worth).tolist()}
        texts = [text for each in own for text in each.texts]
        yield Case(f"fewsum-yelp-joined-{number}", Kind.REMARKS, texts, references, labels=labels)


def _unlabelled_cases(data: Path) -> Iterator[Case]:
    def rows(name: str) -> list[Row]:
        return read_rows(data / f"kinds-train/{name}.jsonl.gz")

    for row in [*rows("papers")[::3], *rows("reports")]:
        name, text = row["id"], row["documents"][0]["text"]
        if row["references"] and len(text.split()) < _MOST_WORDS:
            yield Case(name, Kind.DOCUMENT, [text], row["references"])
            if name.startswith(("crs", "gao")):
                flat = " ".join(re.sub("(?m)^#.*", "", text).split())
                yield Case(f"{name}/flat", Kind.DOCUMENT, [flat], row["references"])
    for row in rows("wikipedia")[::10]:
        text = row["documents"][0]["text"]
        # What stands between a page's title and its first heading is its summary.
        yield Case(row["id"], Kind.DOCUMENT, [text], [re.split("(?m)^#.*", text)[1]])
    for row in rows("meetings"):
        acts = dict.fromkeys(row.get("picked", ()), 0.3)
        acts |= dict.fromkeys(row.get("decisions", ()), 1)
        yield Case(row["id"], Kind.SPEECH, [row["documents"][0]["text"]], row["references"], acts)
    yield from _invented_meetings()
    for row in rows("reviews"):
        texts = [each["text"] for each in row["documents"]]
        yield Case(row["id"], Kind.REMARKS, texts, row["references"])


def _invented_meetings() -> Iterator[Case]:
    """Short and tidy ones, as the corpora have none, shuffled together from labelled sentences."""
    rng, said = random.Random(0), defaultdict[tuple[str, str], list[Row]](list)
    for row in read_rows(LABELS / "speech.jsonl"):
        said[row["subject"], row["label"]].append(row)
    for subject in sorted({subject for subject, _ in said} - {"any"}):
        for number in range(_INVENTED_FOR_EACH):
            lines, share = [], rng.uniform(0.3, 1.3)
            for role, count in _ROLES.items():
                pool = said[subject, role] + said["any", role]
                rows = rng.sample(pool, max(round(count * share), 1))
                tidy = DEFAULT_LANGUAGE.fluent if number % 3 else str
                lines += [(tidy(row["text"]), role) for row in rows]
            rng.shuffle(lines)
            if number % 2:
                row, place = rng.choice(said["any", "correction"]), rng.randrange(len(lines))
                gap = rng.randrange(len(lines)) * (len(row["text"].split()) > 4)
                lines.insert(place + gap, (row["text"], "correction"))
                lines.insert(place, (row["cancels"], "cancelled"))
            names = ["Ada", "Ben", "Cleo"][: 2 + (len(lines) > 12)]
            text = "\n".join(f"{names[n % len(names)]}: {t}" for n, (t, _) in enumerate(lines))
            yield Case(f"invented-{subject}-{number}", Kind.SPEECH, [text], roles=dict(lines))
