"""Order a given set of sentences, and say which features decided each step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from reorder_summary.arrays import Floats, probabilities, surprise
from reorder_summary.editor.judge import Assessment
from reorder_summary.editor.network import Network, Table
from reorder_summary.editor.order_features import NEXT, THIS, OrderFeatures, Relations
from reorder_summary.editor.search import Beam, cheapest_path
from reorder_summary.types import Sentence, moment

BEAM_WIDTH = 64
SAME_ARTICLE = "its article tells it in this order"
WORDING = "the wording suggests this order"
WHOLE = "it suits the order as a whole"
# A text model alone is decoded as it was when its training chose the best checkpoint.
_FLOW_OF_TEXT_ALONE = 0.3
# More than any order can gain, so that a rule gives way only to another rule.
_BREACH = 1e6
_UNITS = (("year", 365), ("month", 30), ("week", 7), ("day", 1), ("hour", 1 / 24))

_Claim = tuple[tuple[str, ...], str | None]
"""How the names of some features begin, and what those features say of a pair."""


@dataclass(frozen=True)
class Odds:
    precedence: Floats
    """The log-odds that the row's sentence precedes the column's."""
    steps: Floats
    """The cost of going straight from the row's to the column's. A last row is for the opening."""

    @classmethod
    def of_text(cls, text: Relations) -> Odds:
        others = ~np.eye(len(text.precedence), dtype=bool)
        steps = _FLOW_OF_TEXT_ALONE * surprise(text.succession, others)
        return cls(text.precedence, np.vstack([steps, np.zeros(len(steps))]))

    @classmethod
    def of_order(cls, order: Sequence[int]) -> Odds:
        """Odds that favour nothing but staying near this order."""
        places = np.argsort(order)
        return cls(np.sign(places - places[:, None]), np.zeros((len(order) + 1, len(order))))

    @classmethod
    def of(cls, network: Network, features: OrderFeatures) -> Odds:
        found = network(*features.tables)
        opening = network(*features.opening_tables)["next"]
        others = ~np.eye(len(opening), dtype=bool)
        steps = (
            network.settings["flow"] * surprise(found["next"], others),
            network.settings["opening"] * surprise(opening, np.ones(len(opening), bool)),
        )
        return cls(found["precedence"] - found["precedence"].T, np.vstack(steps))


def best_order(
    odds: Odds, first: int | None = None, breaches: Callable[[Beam], Floats] | None = None
) -> list[int]:
    """The order with the fewest pairs expected to be wrong, and the likeliest steps."""
    regret, steps = np.maximum(1 - 2 * probabilities(odds.precedence), 0.0), odds.steps.copy()
    if first is not None:
        steps[-1] = np.where(np.arange(len(regret)) == first, 0, np.inf)

    def step_costs(beam: Beam) -> Floats:
        # einsum stays off BLAS, whose sums can vary with the number of threads.
        costs = np.einsum("sj,ij->si", beam.remaining, regret) + steps[beam.last]
        return np.asarray(costs + _BREACH * breaches(beam) if breaches else costs)

    return cheapest_path(len(regret), step_costs, width=BEAM_WIDTH)


def standalone_breaches(judged: Assessment, features: OrderFeatures) -> Callable[[Beam], Floats]:
    """What `standalone` promises: a clear opening, and each reference after what it refers to."""
    follows = features.of_pairs.column("place.follows") > 0
    leans = judged.needs_previous & follows.any(axis=0)

    def breaches(beam: Beam) -> Floats:
        read = ~beam.remaining
        unknown = judged.names.missing_after(read) + judged.nouns.missing_after(read)
        if not beam.length:
            return np.asarray(unknown + (judged.stands_alone < 0.5) + judged.needs_previous, float)
        return np.asarray(unknown + (leans & ~follows[beam.last]), float)

    return breaches


@dataclass(frozen=True)
class Reasons:
    """Of the true statements about a pair, the one whose features did most to decide it."""

    network: Network
    features: OrderFeatures
    sentences: Sequence[Sentence]
    judged: Assessment | None

    def __call__(self, first: int, second: int) -> str:
        claims = [(groups, claim) for groups, claim in self._claims(first, second) if claim]
        ahead, behind = self._row(first, second), self._row(second, first)
        names = [name.removeprefix(THIS).removeprefix(NEXT) for name in ahead.names]
        # Each claim's features change places. The more the odds fall, the more they counted.
        swapped = np.array([[name.startswith(groups) for name in names] for groups, _ in claims])
        swapped = np.vstack([np.zeros(len(names), bool), swapped])
        rows = np.stack(
            [np.where(swapped, b.values, a.values) for a, b in [(ahead, behind), (behind, ahead)]]
        )
        forwards, backwards = self.network(Table(ahead.names, rows))["precedence"]
        falls = (forwards - backwards)[0] - (forwards - backwards)[1:]
        return claims[falls.argmax()][1] if falls.max() > 0 else WHOLE

    def _row(self, first: int, second: int) -> Table:
        known, each = self.features, self.features.of_sentences
        parts = known.of_set, each[first].named(THIS), each[second].named(NEXT)
        return Table.joined([*parts, known.of_pairs[first, second]])

    def _claims(self, first: int, second: int) -> list[_Claim]:
        """Each is None unless it is true of this pair."""

        def pair(name: str) -> float:
            return float(self.features.of_pairs.column(name)[first, second])

        def lead(name: str) -> float:
            values = self.features.of_sentences.column(name)
            return float(values[first] - values[second])

        def when(is_true: bool, claim: str) -> str | None:
            return claim if is_true else None

        namings = self.judged.namings if self.judged else None
        names = namings[first].introduces & namings[second].assumes if namings else set()
        earlier = reported_earlier(self.sentences[first], self.sentences[second])
        by_place: _Claim
        introduces: str | None
        if pair("place.same_article") > 0:
            by_place = ("place.", "context.", "votes."), SAME_ARTICLE
        else:
            by_place = ("place.",), when(pair("place.deeper") > 0, "nearer the top of its article")
        if names:
            introduces = f"introduces {min(names)}, named only in short in the next"
        else:
            introduces = when(pair("introduced.noun") > 0, "introduces what the next refers to")
        return [
            by_place,
            (("introduced.",), introduces),
            (("date.",), earlier or when(pair("date.told") > 0, "it tells of an earlier day")),
            (("votes.",), when(pair("votes.count") > 0, "more articles tell it in this order")),
            (("alone.",), when(lead("alone.alone") > 0, "it is the easier to understand alone")),
            (
                ("words.spread", "echo.spread"),
                when(lead("words.spread") > 0, "more of the articles speak of it"),
            ),
            (
                ("salience.", "words.subject"),
                when(lead("salience.leads") > 0, "closer to what the articles lead with"),
            ),
            (
                ("words.mean_date", "words.first_date", "echo.mean_date", "echo.first_date"),
                when(
                    bool(self.features.of_set.column("dated")) and lead("words.mean_date") < 0,
                    "the earlier articles dwell on it",
                ),
            ),
            (("text.", "vector."), WORDING),
        ]


def reported_earlier(first: Sentence, second: Sentence) -> str | None:
    start, end = moment(first), moment(second)
    if not (first.date and second.date) or start is None or end is None or start >= end:
        return None
    has_hours = first.time is not None and second.time is not None and end - start < 1
    days = end - start if has_hours else (second.date - first.date).days
    for unit, length in _UNITS:
        if days >= length:
            count = round(days / length)
            amount = (
                f"{count} {unit}s" if count > 1 else f"{'an' if unit == 'hour' else 'a'} {unit}"
            )
            return f"reported {amount} earlier"
    return "reported minutes earlier" if has_hours else None
