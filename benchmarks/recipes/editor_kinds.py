"""Fit the editor's weights for documents, meetings and reviews, after `skim`.

python -m benchmarks.recipes.editor_kinds DATA WORK

WORK is a folder in which the judge's readings are kept between runs.
"""

from __future__ import annotations

import logging
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from benchmarks.article_pool import key_of
from benchmarks.editor_labels import Row
from benchmarks.kind_cases import NO_JUDGE, Case, all_cases, opinions_of
from benchmarks.pick_cases import Example, Step
from benchmarks.recipes.editor_network import Recipe
from benchmarks.recipes.editor_pick import fit_weights
from benchmarks.remembered import remember_the_judge
from reorder_summary.collection.articles import Kind
from reorder_summary.collection.candidates import Candidates
from reorder_summary.editor.concepts import WORD_WEIGHT
from reorder_summary.editor.kind_features import Skimmed, SkimmedShortlist
from reorder_summary.editor.network import EDITOR_FOLDER, Network
from reorder_summary.options import Budget
from reorder_summary.summarize.coverage import skimmed
from reorder_summary.text.words import tokens

RECIPE = Recipe(hidden=24, epochs=20, rate=1e-2, decay=0.5, vector_rank=16, vector_dropout=0.4)
# They were chosen by ROUGE and by reading, on the training cases.
SETTINGS = {
    Kind.DOCUMENT: {"caution": 0.5, "content": 4.0, "for_a_step": 1.5, "for_one_of": 5.0},
    Kind.SPEECH: {"caution": 0.5, "content": 2.0, "for_a_step": 1.5},
    Kind.REMARKS: {"caution": 3.5, "content": 12.0, "for_a_step": 2.0, "ruled_out": 5.0},
}
SHARED_SETTINGS = {"favour": 2.5, "ruled_out": 0.0}
FOR_AN_ORACLE = 0.4
_MOST_STEPS, _LONGEST, _MOST_FOR_A_QUERY = 7, 300, 0.2
_SPARED = 0.6


@dataclass
class Choice:
    """What an editor made of a shortlist. The numbers are places in it."""

    points: list[list[int]]
    """Most important first. Each lists the sentences that make one point, best first."""
    usable: list[int] = field(default_factory=list)
    junk: list[int] | None = None
    """None if nobody looked for faults. Otherwise a sentence in none of these lists is trivia."""
    opens: bool = False
    """The first point must come first."""


def example_of(name: str, shortlist: SkimmedShortlist, choice: Choice, weight: float) -> Example:
    """The points are taken in a loose order of importance, and any that is left is a good step."""
    rng, costs, room = random.Random(name), shortlist.costs, shortlist.material.room
    example, read = Example("picks", name, shortlist.of_sentences), list[int]()
    left, made = list(choice.points), list[int]()
    share = min(_MOST_STEPS / shortlist.material.room_in_sentences, 1)
    while True:
        fitting = ([n for n in own if costs[[*read, n]].sum() <= room] for own in left)
        on_offer = [own for own in fitting if own][: 1 if choice.opens and not read else None]
        if not on_offer and not read:
            return example
        chances = 1 / np.arange(1, len(on_offer) + 1)
        if not (read and on_offer) or rng.random() < share:
            step = example.step(shortlist, read)
            for own, chance in zip(on_offer, weight * chances / chances.sum(), strict=True):
                step.next[own] += chance / 2 / len(own)
                step.next[own[0]] += chance / 2
            if not on_offer:
                spare = [n for n in choice.usable if step.fits[n]]
                step.next[[*spare, -1]] = weight / (len(spare) + 1)
            if choice.junk is not None:
                _mark_faults(step, choice, made, is_opening=not read)
        if not on_offer:
            return example
        [taken] = rng.choices(on_offer, (chances**2).tolist())
        read.append(rng.choice([taken[0], rng.choice(taken)]))
        made += next(own for own in left if taken[0] in own)
        left = [own for own in left if taken[0] not in own]


def _mark_faults(step: Step, choice: Choice, made: list[int], *, is_opening: bool) -> None:
    everything = list(range(len(step.faults)))
    listed = [n for own in choice.points for n in own]
    junk = choice.junk or []
    sound = [*listed, *choice.usable]
    faults = {"junk": junk, "repeat": made, "trivia": [n for n in everything if n not in sound]}
    step.mark(everything, ["trivia", "unclear", "overtaken", "sequence", "opening"], faults, 0.3)
    step.mark([*sound, *junk], ["junk"], faults, 0.5)
    step.mark(sound, ["repeat"], faults, 1)
    if is_opening and choice.opens:
        poor = [n for n in everything if n not in choice.points[0]]
        step.mark(everything, ["opening"], {"opening": poor}, 0.5)


def material_of(candidates: Candidates, words: int, query: str | None = None) -> Skimmed:
    return skimmed(candidates, Budget(words), query, opinions_of(candidates))


def labelled(case: Case, row: Row, candidates: Candidates, sizes: list[int]) -> Iterator[Example]:
    """A sentence that the text no longer splits into is passed over."""
    known = {key_of(text): n for n, text in reversed(list(enumerate(candidates.texts)))}
    found = [known.get(key) for key in row["sentences"]]
    members = sorted({n for n in found if n is not None})

    def renumbered(numbers: Sequence[int]) -> list[int]:
        return [members.index(own) for n in numbers if (own := found[n]) is not None]

    points = [own for own in map(renumbered, row["points"]) if own]
    is_document = case.kind is Kind.DOCUMENT
    choice = Choice(points, renumbered(row["usable"]), renumbered(row["junk"]), is_document)
    material = material_of(candidates, sizes[0])
    for words in sizes:
        shortlist = SkimmedShortlist(replace(material, budget=Budget(words)), members)
        yield example_of(f"{case.name} {words}", shortlist, choice, 1)


def invented(case: Case, words: int) -> Example:
    material = material_of(case.candidates, words)
    shortlist = SkimmedShortlist(material, range(len(case.candidates.texts)))

    def having(*roles: str) -> list[int]:
        found = [case.roles.get(text) for text in shortlist.texts]
        return [n for role in roles for n, own in enumerate(found) if own == role]

    # "Make that Thursday" means nothing without the sentence that it corrects.
    is_bare = any(len(shortlist.texts[n].split()) < 5 for n in having("correction"))
    decided = having("correction", *["cancelled"] * is_bare, "decision")
    choice = Choice(
        [[n] for n in decided], having("substance"), having("chat", "procedure", "vague")
    )
    return example_of(case.name, shortlist, choice, 1)


def oracle(case: Case, words: int, query: str | None = None) -> Example:
    """Of the shortlist, each time the sentence that adds most of people's summaries."""
    material = material_of(case.candidates, words, query)
    members = material.most_promising(np.ones(len(material.costs), bool))
    shortlist, covers = SkimmedShortlist(material, members), case.concepts.covers[members]
    weights = case.shares * np.where(case.concepts.is_word, 2 * WORD_WEIGHT, 1)
    appeal = (material.relevance[members] if query else 1) / (shortlist.costs + 8)
    if case.kind is Kind.REMARKS and query is None:
        appeal = appeal * (case.worth[members] > 0)
    points: list[list[int]] = []
    while (
        len(points) < 2 * material.room_in_sentences and (gains := covers @ weights * appeal).any()
    ):
        points.append([best := int(gains.argmax())])
        weights[covers[[best]].indices] = 0
    example = example_of(f"{case.name} {query}", shortlist, Choice(points), FOR_AN_ORACLE)
    # Only an editor knows what makes an opening.
    if case.kind is Kind.DOCUMENT and query is None:
        del example.steps[:1]
    return example


def query_for(case: Case, rng: random.Random) -> str | None:
    """Two words of a person's summary that some sentences have, and most do not."""
    sentences = [set(tokens(text)) for text in case.candidates.texts]
    words = sorted(set(tokens(case.references[0])) - case.candidates.language.stop_words)
    most = _MOST_FOR_A_QUERY * len(sentences)
    fit = [word for word in words if 2 < sum(word in each for each in sentences) <= most]
    return " ".join(rng.sample(fit, 2)) if len(fit) > 1 else None


def examples_of(case: Case) -> Iterator[Example]:
    rng = random.Random(case.name)
    short, long = (rng.randint(20, 60), 110) if case.kind is Kind.REMARKS else (80, 170)
    if (row := case.labels) and row["points"]:
        yield from labelled(case, row, case.candidates, [short, long])
        yield from labelled(case, row, case.read_as(NO_JUDGE), [rng.choice([short, long])])
    if case.roles:
        yield invented(case, rng.choice([30, 60, 100, 150]))
    # The judge is slow, and there are more of these than the network needs.
    is_spared = not row and not case.name.startswith("wikipedia") and rng.random() < _SPARED
    if case.references and not is_spared:
        yield oracle(case, int(np.clip(len(case.references[0].split()), 40, _LONGEST)))
        if rng.random() < 0.3 and (query := query_for(case, rng)):
            yield oracle(case, 80, query)


def fit_kind(kind: Kind, examples: Sequence[Example], recipe: Recipe = RECIPE) -> Network:
    network = fit_weights([each for each in examples if each.steps], recipe)
    # No example has these, so their weights are still those that they began with.
    network.into_hidden[[network.inputs.index(name) for name in ("given", "editing")]] = 0
    return replace(network, settings=SHARED_SETTINGS | SETTINGS[kind])


def main(data: Path, work: Path) -> None:
    logging.disable(logging.WARNING)
    remember_the_judge(work)
    for kind in SETTINGS:
        cases = (case for case in all_cases(data) if case.kind is kind)
        examples = [each for case in cases for each in examples_of(case)]
        fit_kind(kind, examples).save(EDITOR_FOLDER / f"{kind.name.lower()}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
