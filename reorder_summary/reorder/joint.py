"""The joint reorderers: a text model relates every pair in one pass, and the editor orders them."""

from __future__ import annotations

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reorder_summary.arrays import Floats, probabilities
from reorder_summary.collection.articles import Collection
from reorder_summary.collection.matching import Place
from reorder_summary.editor.judge import Assessment
from reorder_summary.editor.network import Network, shipped_network
from reorder_summary.editor.old_cues import CUES_FILE, CueWeights, read_cues
from reorder_summary.editor.order_features import OrderFeatures, Relations, order_features
from reorder_summary.editor.ordering import (
    SAME_ARTICLE,
    WHOLE,
    WORDING,
    Odds,
    Reasons,
    best_order,
    standalone_breaches,
)
from reorder_summary.editor.search import Beam
from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL
from reorder_summary.options import DEFAULTS, Options
from reorder_summary.reorder import pointer
from reorder_summary.reorder.base import (
    Arrangement,
    LearnedReorderer,
    Reason,
    Reorderer,
    Task,
    canonical_order,
)
from reorder_summary.reorder.pairwise import confidence_from, find_decoder
from reorder_summary.reorder.pointer import PointerReorderer, pairwise_precedence
from reorder_summary.runtime.folder import (
    DECODER_FILE,
    WEIGHTS_FILE,
    ModelConfig,
    blend_folder,
    read_config,
)
from reorder_summary.runtime.session import Graph, TextTokenizer, load_tokenizer
from reorder_summary.types import Sentence

RelateTexts = Callable[[Sequence[str]], Relations]
Tokens = Sequence[int]

OWN_DECODER = "beam"
# The head's memory grows with the square of this.
LARGEST_BLOCK = 256


def split_into_windows(sentences: Sequence[Tokens], window: int) -> list[range]:
    """The fewest runs of like size that each fit the window. No sentence is longer than it."""
    fewest = math.ceil(sum(map(len, sentences)) / window)
    for count in range(fewest, len(sentences)):
        runs = even_runs(len(sentences), count)
        if all(sum(len(sentences[index]) for index in run) <= window for run in runs):
            return runs
    return even_runs(len(sentences), len(sentences))


def even_runs(length: int, count: int) -> list[range]:
    return [range(length * run // count, length * (run + 1) // count) for run in range(count)]


def pack(rows: Sequence[Sequence[Tokens]]) -> dict[str, NDArray[np.int64]]:
    """One row for each set. `sentence_ids` counts from 1, and is 0 on the padding."""
    shape = (len(rows), max(sum(map(len, row)) for row in rows))
    ids, owners = np.zeros(shape, dtype=np.int64), np.zeros(shape, dtype=np.int64)
    for number, row in enumerate(rows):
        tokens = list(chain.from_iterable(row))
        ids[number, : len(tokens)] = tokens
        owners[number, : len(tokens)] = _owners(row) + 1
    return {"input_ids": ids, "sentence_ids": owners}


def relate(sentences: Sequence[Tokens]) -> dict[str, NDArray[np.float32]]:
    """By sentence and token: its first token, its own tokens, and others' that it repeats."""
    owners = _owners(sentences)
    vocabulary, words = np.unique(list(chain.from_iterable(sentences)), return_inverse=True)
    uses = np.zeros((len(sentences), len(vocabulary)), dtype=bool)
    uses[owners, words] = True
    members = owners == np.arange(len(sentences))[:, None]
    arrays = {
        "starts": members & (np.diff(owners, prepend=-1) > 0),
        "members": members,
        "repeats": uses[:, words] & ~members,
    }
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def _owners(sentences: Sequence[Tokens]) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(sentences)), [len(tokens) for tokens in sentences])


class JointGraphs:
    """Runs a trained joint network on ONNX Runtime."""

    def __init__(
        self, folder: Path, tokenizer: TextTokenizer, window: int, device: str = "cpu"
    ) -> None:
        self._tokenizer = tokenizer
        self._window = window
        self._encoder = Graph(folder / WEIGHTS_FILE, device)
        self._head = Graph(folder / DECODER_FILE, device)

    def __call__(self, texts: Sequence[str]) -> Relations:
        """A set beyond the window is encoded in parts. The head still relates all of it."""
        sentences = [encoding.ids for encoding in self._tokenizer.encode_texts(texts)]
        states = [
            self._encoder(pack([sentences[run.start : run.stop]]))["states"][0]
            for run in split_into_windows(sentences, self._window)
        ]
        logits = self._head({"states": np.concatenate(states), **relate(sentences)})
        return Relations(**{name: values.astype(np.float64) for name, values in logits.items()})


class _OnFirstUse:
    """A text model that is started when it is first asked, and only once."""

    def __init__(self, start: Callable[[], RelateTexts]) -> None:
        self._start, self._starting = cache(start), threading.Lock()

    def __call__(self, texts: Sequence[str]) -> Relations:
        with self._starting:
            read = self._start()
        return read(texts)


def pointer_precedence(pointer: PointerReorderer, texts: Sequence[str]) -> Floats:
    """The logits of a network that `load_blend` has opened."""
    found = pairwise_precedence(pointer.encode(texts))
    assert found is not None
    return found


def blended(own: Floats, other: Floats, share: float) -> Floats:
    return (1 - share) * own + share * other


@dataclass(frozen=True)
class BlendedRelations:
    """A joint model whose precedence is mixed with a pointer network's.

    A pointer network is cheap enough to learn from a whole corpus, of which a transformer on a CPU
    sees a small part. It adds little to the time of a pass.
    """

    own: RelateTexts
    pointer: PointerReorderer
    share: float
    """The pointer's, from 0 to 1."""

    def __call__(self, texts: Sequence[str]) -> Relations:
        own, other = self.own(texts), pointer_precedence(self.pointer, texts)
        return Relations(blended(own.precedence, other, self.share), own.succession)


@dataclass(frozen=True)
class Editors:
    """The editor's weights for each kind of input."""

    usual: Network
    for_bare_text: Network | None
    """None if the text model decides alone."""
    cues: CueWeights | None = None
    """A folder's own weights from an earlier release, which decide when there are articles."""

    @classmethod
    def shipped(cls, name: str = "order") -> Editors:
        """The weights that were fitted for a shipped text model."""
        return cls(shipped_network(name), shipped_network(name))

    @classmethod
    def for_folder(cls, folder: Path) -> Editors:
        """A model that a user trained knows their kind of text better than the editor does."""
        cues = folder / CUES_FILE
        return cls(shipped_network("order"), None, read_cues(cues) if cues.exists() else None)

    @property
    def one_article(self) -> float:
        """The chance that two sentences of one article belong in its order."""
        return self.cues.one_article if self.cues else self.usual.settings["one_article"]

    def for_task(self, task: Task) -> Network | None:
        """Text is bare if it has no articles, and no positions or dates to compare."""
        is_placed = sum(each.position is not None for each in task.sentences) > 1
        is_dated = len({each.date for each in task.sentences} - {None}) > 1
        return self.usual if task.cluster or is_placed or is_dated else self.for_bare_text


@dataclass(frozen=True)
class _Weighed:
    odds: Odds
    reason: Reason
    breaches: Callable[[Beam], Floats] | None
    calibration: float = 1.0
    """The factor that makes the odds honest. The editor's own have it in their weights."""


def blocks(count: int) -> list[range]:
    """The fewest runs of like size that are each small enough for one pass."""
    return even_runs(count, math.ceil(count / LARGEST_BLOCK))


def one_article_order(places: Sequence[list[Place]]) -> list[int] | None:
    """The sentences that were found, in the order of the earliest article that has them all."""
    found = {n: {p.article: p for p in each} for n, each in enumerate(places) if each}
    shared = set.intersection(*map(set, found.values())) if len(found) > 1 else set()
    return sorted(found, key=lambda n: found[n][min(shared)]) if shared else None


def stated_order(sentences: Sequence[Sentence]) -> list[int] | None:
    """That of their positions, if they all say that they are from one article."""
    positions = {each.position: n for n, each in enumerate(sentences) if each.position is not None}
    articles = {(each.source, each.date) for each in sentences}
    if len(articles) != 1 or not sentences[0].source or len(positions) < len(sentences):
        return None
    return [positions[position] for position in sorted(positions)]


def features_of(
    task: Task, text: Relations | None, *, is_judged: bool
) -> tuple[OrderFeatures, Assessment | None]:
    """What the editor knows of a set, and the judge's findings if it was asked."""
    texts = task.texts
    collection = task.cluster or Collection.of_sentences(texts)
    judged = Assessment(texts, collection) if is_judged and collection.language.is_english else None
    return order_features(task.sentences, collection, task.places, text, judged), judged


def by_support(sentences: Sequence[Sentence]) -> Arrangement:
    """Order the points of a summary of reviews, which tell no story.

    Praise stays together and so do complaints, and within each, the commonest subject is first.
    Sentences whose tone is not sure come last.
    """
    sides = Counter[str | None]()
    for sentence in sentences:
        sides[sentence.tone] += sentence.support or 0

    def rank(index: int) -> tuple[bool, int, str, int]:
        own = sentences[index]
        return not own.tone, -sides[own.tone], own.tone or "", -(own.support or 0)

    def reason(first: int, second: int) -> str:
        if sentences[first].tone != sentences[second].tone:
            return f"it closes the {sentences[first].tone} points"
        return "at least as many of the texts mention its subject"

    return Arrangement(sorted(range(len(sentences)), key=rank), reason=reason)


class JointReorderer(LearnedReorderer):
    """The editor, with a text model's opinion of each pair among its features."""

    def __init__(
        self,
        name: str,
        read: RelateTexts | None,
        editors: Editors,
        decoder: str = OWN_DECODER,
    ) -> None:
        """`read` is the text model, which a language other than English does without."""
        super().__init__(name)
        self.read = read
        self.editors = editors
        self.decoder = decoder
        self._plain_decoder = None if decoder == OWN_DECODER else find_decoder(decoder)

    def arrange(self, task: Task) -> Arrangement:
        if any(sentence.support for sentence in task.sentences):
            return by_support(task.sentences)
        as_written = one_article_order(task.places) or stated_order(task.sentences)
        if as_written and len(as_written) == len(task.sentences):
            return self._as_written(as_written)
        if len(task.sentences) > LARGEST_BLOCK:
            found = self._arrange_in_blocks(task)
        else:
            found = self._arrange_block(task)
        if not as_written:
            return found
        # The editor places only the sentences that are not the article's.
        own, rest = set(as_written), iter(as_written)
        return replace(found, order=[next(rest) if n in own else n for n in found.order])

    def _as_written(self, order: list[int]) -> Arrangement:
        place, sure = np.argsort(order), self.editors.one_article
        return Arrangement(
            order,
            lambda a, b: 0.5 + (sure - 0.5) * float(np.sign(place[b] - place[a])),
            lambda a, b: SAME_ARTICLE,
        )

    def _arrange_block(self, task: Task) -> Arrangement:
        found = self._weigh(task)
        if self._plain_decoder:
            order = self._plain_decoder(found.odds.precedence)
            if found.breaches:
                order = best_order(Odds.of_order(order), task.first, found.breaches)
        else:
            order = best_order(found.odds, task.first, found.breaches)
        confidence = confidence_from(found.odds.precedence * found.calibration)
        return Arrangement(order, confidence, found.reason)

    def _weigh(self, task: Task) -> _Weighed:
        text = self.read(task.texts) if self.read else None
        network = self.editors.for_task(task)
        # The judge would double the time of the fastest model, so it reads only with articles.
        is_judged = bool(network and network.settings["judges_without_articles"])
        is_judged |= bool(task.cluster) or task.standalone
        features, judged = features_of(task, text, is_judged=is_judged)
        breaches = standalone_breaches(judged, features) if judged and task.standalone else None
        cues, calibration = self.editors.cues, 1.0
        if cues and task.cluster:
            network, features = cues.as_editor(features, len(task.documents))
            calibration = cues.articles_scale
        if network:
            reasons = Reasons(network, features, task.sentences, judged)
            return _Weighed(Odds.of(network, features), reasons, breaches, calibration)
        assert text is not None
        odds = Odds.of_text(text)

        def reason(first: int, second: int) -> str:
            return WORDING if odds.precedence[first, second] > 0 else WHOLE

        return _Weighed(odds, reason, breaches, cues.text_scale if cues else 1.0)

    def _arrange_in_blocks(self, task: Task) -> Arrangement:
        """Rank each sentence within an arbitrary block, then order each stretch of the ranking."""
        runs = blocks(len(task.sentences))
        rough = (self._weigh(task.permuted(run)).odds.precedence for run in runs)
        lateness = [probabilities(each).mean(axis=0) for each in rough]
        ranking = np.argsort(np.concatenate(lateness), kind="stable").tolist()

        order: list[int] = []
        sure: dict[tuple[int, int], float | None] = {}
        why: dict[tuple[int, int], str | None] = {}
        for run in runs:
            members = sorted(ranking[run.start : run.stop])
            within = self._arrange_block(replace(task.permuted(members), first=None))
            within = within.restored(members)
            order += within.order
            for step in pairwise(within.order):
                sure[step], why[step] = within.confidence(*step), within.reason(*step)
        return Arrangement(order, lambda a, b: sure.get((a, b)), lambda a, b: why.get((a, b)))


class ArticleOrder(Reorderer):
    """For a language that no text model reads: the editor goes by the articles alone."""

    name = "cues"
    is_thread_safe = True

    def arrange(self, task: Task) -> Arrangement:
        """Without articles there is nothing to go by, and the order stays."""
        if task.cluster is None:
            return Arrangement(range(len(task.sentences)))
        canonical = canonical_order(task.sentences)
        found = JointReorderer(self.name, None, Editors.shipped()).arrange(task.permuted(canonical))
        return found.restored(canonical)


def load_blend(folder: Path, options: Options = DEFAULTS) -> PointerReorderer:
    """Open a pointer network that a joint model can be blended with."""
    if (config := read_config(folder)).method == "pointer":
        model = pointer.load(str(folder), folder, config, options)
        if pairwise_precedence(model.encode(["a", "b"])) is not None:
            return model
    raise InputError(f"{folder}: a blend needs a pointer network with its FUTURE module")


def load(name: str, folder: Path, config: ModelConfig, options: Options) -> JointReorderer:
    """Open a joint model's folder, and the pointer network that it is blended with, if any."""

    def start() -> JointGraphs:
        return JointGraphs(folder, load_tokenizer(folder, config), config.window, options.device)

    # A summary that keeps its picked order never runs the default model, whose checksums have
    # passed. Any other model, or another device, should fail before the work begins.
    may_wait = name == DEFAULT_MODEL and options.device == "cpu"
    read: RelateTexts = _OnFirstUse(start) if may_wait else start()
    if config.blend_share:
        read = BlendedRelations(read, load_blend(blend_folder(folder), options), config.blend_share)
    editors = Editors.shipped(config.editor) if config.editor else Editors.for_folder(folder)
    return JointReorderer(name, read, editors, options.decoder or config.decoder)
