"""Fit the tone and the word classes for reviews: python -m benchmarks.recipes.reviews DATA [TAGGER]

TAGGER is spaCy's en_core_web_sm 3.8, by name or by folder. Without it, the shipped word classes are
kept. The tone is then measured on piles that play no part in the fitting.
"""

from __future__ import annotations

import hashlib
import json
import logging
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.corpora import read_rows
from benchmarks.editor_labels import LABELS
from benchmarks.logistic import Floats, fit_softmax
from reorder_summary import split_sentences
from reorder_summary.arrays import Flags, as_chances
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.candidates import Candidates
from reorder_summary.languages.known import DEFAULT_LANGUAGE
from reorder_summary.readers.objects import as_documents
from reorder_summary.runtime.folder import MODELS_FOLDER
from reorder_summary.summarize.opinions import (
    ENDING,
    MODEL_FILE,
    Lexicon,
    Opinions,
    ToneModel,
    one_sided,
    term_weight,
    tokens_of,
    tone_features,
)

MODEL = MODELS_FOLDER / "judge" / MODEL_FILE
COLUMNS = {"complaint": 0, "neither": 1, "mixed": 1, "praise": 2}
FOLDS, FEWEST_USES = 5, 3
PENALTY = 0.6
# Above nine in ten, to leave room for chance and for other kinds of review.
PRECISION = 0.93
# A word is a noun if it is tagged so this often, and may be one from the lower share.
MOSTLY, SOMETIMES = 0.8, 0.08
TAGGED_WORDS = 400_000
CLOSED_CLASSES = {
    "determiner": "the a an my our your their his its each every any some",
    "demonstrative": "this these those her",
    "pronoun": "i we you they he she it to will would can could should may might",
    "copula": "is are was were seems seemed looks looked feels felt",
    "preposition": "of in on at for from with by about after before into over under near during",
    "other": "one ones",
    "conjunction": "and",
    "contrast": "but although though however",
    "negation": """not no never nothing cannot without hardly barely can't couldn't didn't doesn't
        don't hadn't hasn't haven't shouldn't won't wouldn't ain't cant couldnt didnt doesnt dont
        wont wouldnt""",
    "negated copula": "isn't aren't wasn't weren't isnt arent wasnt werent",
    # These are nouns, but no review is about them.
    "vague": """thing lot bit way kind sort type part couple plenty thanks time minute hour day
        night morning afternoon evening week weekend month year today yesterday tomorrow lunchtime
        end fact reason point issue problem complaint downside drawback plus pro con star review
        people person anyone everyone someone anything everything something husband wife son
        daughter friend family mine job need lack number amount rest half top bottom side front
        gem must none ton bunch buy monday tuesday wednesday thursday friday saturday sunday
        january february march april june july august september october november december""",
}


def key_of(sentence: str) -> str:
    """The reviews may not be passed on, so the labels name each sentence by a hash."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Line:
    """A sentence of a review."""

    text: str
    review: int
    fold: int
    """Each pile is wholly in one."""
    stars: float | None
    """Its review's rating, from 0 to 1."""


def tagged(data: Path, tagger: str, reviews: list[str]) -> Iterator[tuple[str, str]]:
    import spacy

    pages = read_rows(data / "kinds-train/wikipedia.jsonl.gz")
    share = TAGGED_WORDS // len(pages)
    others = [" ".join(page["documents"][0]["text"].split()[:share]) for page in pages]
    nlp = spacy.load(tagger, enable=["tok2vec", "tagger", "attribute_ruler"])
    for document in nlp.pipe([*reviews, *others], batch_size=16):
        yield from ((token.lower_, token.pos_) for token in document if token.is_alpha)


def class_of(tags: Counter[str]) -> str:
    # A name says little of a word's use elsewhere, as with "Best Western".
    common = Counter({tag: count for tag, count in tags.items() if tag != "PROPN"}) or tags
    nouns = (common["NOUN"] + common["PROPN"]) / common.total()
    if nouns >= MOSTLY:
        return "noun" if common["NOUN"] else "either"
    if common["ADJ"] > max(common["NOUN"], common["VERB"], common["ADV"] / 2):
        return "adjective"
    return "either" if nouns >= SOMETIMES else "other"


def fit_lexicon(pairs: Iterator[tuple[str, str]]) -> Lexicon:
    by_word = defaultdict[str, Counter[str]](Counter)
    by_ending = defaultdict[str, Counter[str]](Counter)
    for word, tag in pairs:
        by_word[word][tag] += 1
    for word, tags in by_word.items():
        if tags.total() < FEWEST_USES and len(word) > ENDING and not tags["PROPN"]:
            by_ending[word[-ENDING:]] += tags
    words = {w: class_of(t) for w, t in by_word.items() if t.total() >= FEWEST_USES and w.isascii()}
    words |= {word: "other" for word in words if len(word) < ENDING and words[word] == "either"}
    for name, listing in CLOSED_CLASSES.items():
        plurals = [f"{word}s" for word in listing.split() if name == "vague"]
        words |= dict.fromkeys([*listing.split(), *plurals], name)
    endings = {e: class_of(t) for e, t in by_ending.items() if t.total() > FEWEST_USES}
    return Lexicon(
        words, {e: name for e, name in endings.items() if name not in ("noun", "either")}
    )


def lines_of(data: Path) -> Iterator[Line]:
    piles = read_rows(data / "kinds-train/reviews.jsonl.gz")
    for number, (pile, review) in enumerate((p, r) for p in piles for r in p["documents"]):
        rating, fold = review.get("rating"), zlib.crc32(pile["id"].encode()) % FOLDS
        stars = None if rating is None else max(rating - 1, 0) / (int(pile.get("scale", 5)) - 1)
        for text in split_sentences(review["text"]):
            yield Line(text, number, fold, stars)


def labels_of(split: str) -> dict[str, str]:
    rows = (row for row in read_rows(LABELS / "tones.jsonl") if row["split"] == split)
    return {key: row["label"] for row in rows for key in row["sentences"]}


def bag_of(terms: Sequence[list[str]], vocabulary: list[str]) -> sparse.csr_array:
    columns = {term: column for column, term in enumerate(vocabulary)}
    cells = [
        (term_weight(own), row, columns[term])
        for row, own in enumerate(terms)
        for term in own
        if term in columns
    ]
    values, *places = zip(*cells, strict=True)
    return sparse.csr_array((values, places), shape=(len(terms), len(columns)))


def least_chance(chances: Floats, is_right: Floats) -> float:
    """The lowest from which `PRECISION` of the answers are right."""
    order = np.argsort(-chances)
    precision = np.cumsum(is_right[order]) / np.arange(1, len(order) + 1)
    return round(float(chances[order][np.flatnonzero(precision >= PRECISION).max()]), 3)


def fit_tone(lines: list[Line], lexicon: Lexicon) -> ToneModel:
    tokens, owners = [tokens_of(each.text) for each in lines], np.array([e.review for e in lines])
    terms, _ = tone_features(tokens, owners, DEFAULT_LANGUAGE, lexicon, {})
    uses = Counter(term for own in terms for term in own)
    vocabulary = sorted(term for term in uses if uses[term] >= FEWEST_USES)
    bag, folds = bag_of(terms, vocabulary), np.array([each.fold for each in lines])
    stars = np.array([each.stars for each in lines], float)

    def leans_from(rows: Flags) -> dict[str, float]:
        rated = np.flatnonzero(rows & ~np.isnan(stars))
        answers = np.column_stack([1 - stars[rated], stars[rated]])
        weights = fit_softmax(bag[rated], answers, PENALTY) @ [-1, 1]
        return {t: w for t, w in zip(vocabulary, weights.round(2).tolist(), strict=True) if w}

    # A pile's own stars must not be in its cues, since a user's will not be.
    by_fold = [
        (folds == fold)[:, None]
        * tone_features(tokens, owners, DEFAULT_LANGUAGE, lexicon, leans_from(folds != fold))[1]
        for fold in range(FOLDS)
    ]
    cues = np.sum(by_fold, axis=0)
    labels = labels_of("train")
    places = {key: n for n, each in enumerate(lines) if (key := key_of(each.text)) in labels}
    rows, answers = list(places.values()), np.eye(3)[[COLUMNS[labels[key]] for key in places]]
    features = sparse.hstack([bag, sparse.csr_array(cues)], format="csr")[rows]
    chances = np.zeros_like(answers)
    for held in (folds[rows] == fold for fold in range(FOLDS)):
        chances[held] = as_chances(
            features[held] @ fit_softmax(features[~held], answers[~held], PENALTY)
        )
    chances[:, [0, 2]] *= one_sided(cues[rows])
    least = [least_chance(chances[:, column], answers[:, column]) for column in (0, 2)]
    print(f"fitted on {len(rows)} of {len(labels)} labels; sure from {least}")
    weights = fit_softmax(features, answers, PENALTY).round(2).tolist()
    by_term = {term: own for term, own in zip(vocabulary, weights, strict=False) if any(own)}
    return ToneModel(leans_from(folds >= 0), by_term, weights[len(vocabulary) :], least)


def measure(data: Path) -> None:
    labels, found = labels_of("test"), {}
    for pile in read_rows(data / "kinds/reviews.jsonl.gz"):
        candidates = Candidates(Collection(as_documents(pile["documents"])))
        for text, tone in zip(candidates.texts, Opinions(candidates).tones, strict=True):
            if (key := key_of(text)) in labels:
                found[key] = (tone, COLUMNS[labels[key]] - 1)
    given, true = np.array(list(found.values())).T
    print(f"{np.sum(given != 0)} of {len(given)} test sentences have a tone")
    for name, side in (("complaint", -1), ("praise", 1)):
        right, opposite = (np.sum((given == side) & (true == each)) for each in (side, -side))
        print(
            f"{name}: {right} right and {opposite} opposite of {np.sum(given == side)} given;",
            f"{np.sum(true == side)} were labelled so",
        )


def listed(classes: dict[str, str]) -> dict[str, str]:
    names = sorted(set(classes.values()))
    return {name: " ".join(sorted(w for w in classes if classes[w] == name)) for name in names}


def main(data: Path, tagger: str | None = None) -> None:
    logging.disable(logging.WARNING)
    lines = list(lines_of(data))
    if tagger:
        lexicon = fit_lexicon(tagged(data, tagger, [each.text for each in lines]))
    else:
        lexicon = Lexicon.of(json.loads(MODEL.read_bytes()))
    stored = {name: listed(classes) for name, classes in asdict(lexicon).items()}
    stored["tone"] = asdict(fit_tone(lines, lexicon))
    MODEL.write_text(json.dumps(stored, separators=(",", ":")) + "\n")
    measure(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
