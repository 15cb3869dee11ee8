"""Find a reorderer by name, by path, or among the plug-ins."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING

from reorder_summary.collection.articles import Articles
from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL, is_commercial
from reorder_summary.options import (
    DEFAULT_LAMBDA,
    DEFAULT_MAX_SENTENCES,
    Options,
    ReordererSpec,
    SupportsOrder,
    check_lambda,
)
from reorder_summary.reorder.base import Arrangement, Item, Ordering, Reorderer, Task
from reorder_summary.reorder.baselines import (
    MetadataOrder,
    OriginalOrder,
    RandomOrder,
    SimilarityOrder,
)
from reorder_summary.runtime.folder import (
    CONFIG_FILE,
    METHODS,
    MODELS_FOLDER,
    check_terms,
    fingerprint,
    read_config,
)

if TYPE_CHECKING:
    from reorder_summary.coherence import Coherence

DECODER_NAMES = ("beam", "topological", "likelihood")
ENTRY_POINT_GROUP = "reorder_summary.reorderers"
SIMILARITY = "similarity"
PAPERS_MODELS = ("adjonly", "allpairs", "pointer")
SHIPPED_MODELS = (DEFAULT_MODEL, "joint", "joint-fast", *PAPERS_MODELS)
TABLE_REORDERERS = (
    "original",
    "random",
    "position",
    "chronological",
    DEFAULT_MODEL,
    "joint",
    *PAPERS_MODELS,
    SIMILARITY,
)

_BASELINES: dict[str, tuple[str, Callable[[int], Reorderer]]] = {
    "original": ("Keeps the order of the input", lambda seed: OriginalOrder()),
    "random": ("A seeded shuffle", RandomOrder),
    "position": (
        "By position in the source article",
        lambda seed: MetadataOrder("position", ("position", "date", "source")),
    ),
    "chronological": (
        "By date, then position",
        lambda seed: MetadataOrder("chronological", ("date", "position", "source")),
    ),
}
_IMPORT_PATH = re.compile(r"[\w.]{2,}:[\w.]+")
_SIMILARITY_DESCRIPTION = "Maximises the coherence metric, to show its ceiling"
_BUILT_IN = (*SHIPPED_MODELS, *_BASELINES, SIMILARITY)


@dataclass(frozen=True)
class ReordererInfo:
    name: str
    kind: str
    description: str
    path: str | None = None


class _PlugIn(Reorderer):
    def __init__(
        self, plug_in: SupportsOrder, name: str, reload: Callable[[], Reorderer] | None = None
    ) -> None:
        self.plug_in = plug_in
        self.name = name
        self.reload = reload

    @cached_property
    def _takes_documents(self) -> bool:
        return takes_documents(self.plug_in.order)

    def arrange(self, task: Task) -> Arrangement:
        articles = {"documents": task.documents} if self._takes_documents else {}
        return Arrangement(self.plug_in.order(list(task.sentences), **articles))


def load_reorderer(
    reorderer: ReordererSpec | None = None,
    *,
    seed: int = 0,
    decoder: str | None = None,
    max_sentences: int = DEFAULT_MAX_SENTENCES,
    metric: Coherence | None = None,
    lambda_: float = DEFAULT_LAMBDA,
    device: str = "cpu",
) -> Reorderer:
    """Load a reorderer by name or model folder, or wrap any object with `order(sentences)`.

    The default is joint-open.
    `seed` applies to `random`. `decoder` applies to joint, adjonly and allpairs, `device` to every
    model, and `max_sentences` to adjonly, allpairs, pointer and `similarity`. `metric` and
    `lambda_` are what `similarity` maximises.
    A name wins over a folder of the same name; write `./adjonly` for the folder.
    """
    options = Options(
        reorderer=reorderer,
        seed=seed,
        decoder=decoder,
        max_sentences=max_sentences,
        lambda_=lambda_,
        device=device,
    )
    return reorderer_for(options, None if metric is None else lambda: metric)


def reorderer_for(options: Options, metric: Callable[[], Coherence] | None = None) -> Reorderer:
    """`load_reorderer`, with the options in one object. `metric` is called only if it is needed."""
    if options.decoder not in (None, *DECODER_NAMES):
        choices = ", ".join(DECODER_NAMES)
        raise InputError(f"unknown decoder {options.decoder!r}; choose from {choices}")
    chosen = DEFAULT_MODEL if options.reorderer is None else options.reorderer
    if isinstance(chosen, Reorderer):
        return chosen
    if not isinstance(chosen, str | os.PathLike):
        return _wrap(chosen, getattr(chosen, "name", type(chosen).__name__))
    name = os.fspath(chosen)
    if chosen in _BASELINES:
        return _BASELINES[name][1](options.seed)
    if maximises_metric(chosen):
        return _for_english(_load_similarity(options, metric))
    # Only these travel with a pickled model, and tell one loaded model from another.
    settings = Options(
        decoder=options.decoder, max_sentences=options.max_sentences, device=options.device
    )
    if chosen in SHIPPED_MODELS:
        return _load_shipped(name, settings)
    if chosen in (plug_ins := _plug_ins()):
        return _load_plug_in(plug_ins[name])
    if os.path.isdir(name):
        return _load_folder(Path(name), name, settings)
    if isinstance(chosen, str) and _IMPORT_PATH.fullmatch(name):
        return _load_plug_in(EntryPoint(name, name, ENTRY_POINT_GROUP))
    built_in = [DEFAULT_MODEL, *_BASELINES] if is_commercial() else _BUILT_IN
    raise InputError(
        f"unknown reorderer {name!r}; choose from {', '.join([*built_in, *plug_ins])}, "
        f"or give a model folder (one that holds {CONFIG_FILE}) or module:object"
    )


def maximises_metric(reorderer: ReordererSpec | None) -> bool:
    """Whether this names the reorderer that needs the coherence metric, and depends on its λ."""
    return reorderer == SIMILARITY


def is_default(reorderer: Reorderer, options: Options) -> bool:
    """If so, the editor's own order of what it picked is kept."""
    return reorderer.name in (DEFAULT_MODEL, "cues") and options.decoder in (None, "beam")


def reorder_many(
    summaries: Iterable[Iterable[Item]],
    reorderer: ReordererSpec | None = None,
    *,
    keep_first: bool = False,
    documents: Iterable[Articles] | None = None,
    cautious: bool = False,
    standalone: bool = False,
    read_ahead: bool = False,
) -> Iterator[Ordering[Item]]:
    """Yield the ordering of each summary, a list of sentences, in turn.

    `documents` has a list of articles for each summary. A list of summaries uses all the cores,
    and so does an iterator with `read_ahead`.
    """
    return load_reorderer(reorderer).reorder_many(
        summaries,
        keep_first=keep_first,
        documents=documents,
        cautious=cautious,
        standalone=standalone,
        read_ahead=read_ahead,
    )


def _load_folder(folder: Path, name: str, settings: Options) -> Reorderer:
    """Open a model folder with the module of its family."""
    config = read_config(folder)
    family = import_module(f"reorder_summary.reorder.{METHODS[config.method].family}")
    model: Reorderer = family.load(name, folder, config, settings)
    model.reload = partial(_load_folder, folder.absolute(), name, settings)
    return model


def _load_shipped(name: str, settings: Options) -> Reorderer:
    check_terms(MODELS_FOLDER / name)
    model = copy(_kept_loaded(name, settings))  # so that a caller may rename it
    model.reload = partial(_load_shipped, name, settings)
    return model


# Otherwise each one-line call, and each task of a cluster's worker, would load the weights again.
@lru_cache(maxsize=len(SHIPPED_MODELS) + 1)
def _kept_loaded(name: str, settings: Options) -> Reorderer:
    return _for_english(_load_folder(MODELS_FOLDER / name, name, settings))


def _for_english(reorderer: Reorderer) -> Reorderer:
    """What ships reads only English. A model that a user trained may be for any language."""
    from reorder_summary.reorder.joint import ArticleOrder

    reorderer.for_other_languages = ArticleOrder()
    return reorderer


def describe_exactly(name: str) -> str:
    """A name that has loaded, with a hash of its weights if it is a model's."""
    folder = MODELS_FOLDER / name if name in SHIPPED_MODELS else Path(name)
    is_model = name in SHIPPED_MODELS or (name not in _BUILT_IN and (folder / CONFIG_FILE).exists())
    return f"{folder.resolve().name}@{fingerprint(folder)}" if is_model else name


def list_reorderers() -> list[ReordererInfo]:
    """In commercial use, only those that it allows."""
    models = [DEFAULT_MODEL] if is_commercial() else SHIPPED_MODELS
    folders = {name: MODELS_FOLDER / name for name in models}
    ceiling = ReordererInfo(SIMILARITY, "baseline", _SIMILARITY_DESCRIPTION)
    return [
        *(
            ReordererInfo(n, "model", read_config(f).description, str(f))
            for n, f in folders.items()
        ),
        *(ReordererInfo(name, "baseline", text) for name, (text, _) in _BASELINES.items()),
        *([] if is_commercial() else [ceiling]),
        *(ReordererInfo(name, "plug-in", entry.value) for name, entry in _plug_ins().items()),
    ]


def _load_similarity(options: Options, metric: Callable[[], Coherence] | None) -> Reorderer:
    from reorder_summary.coherence import metric_for

    lambda_ = check_lambda(options.lambda_)
    loaded = metric() if metric else metric_for(options)
    return SimilarityOrder(partial(loaded.similarities, lambda_=lambda_), options.max_sentences)


def takes_documents(order: Callable[..., object]) -> bool:
    """Whether a caller's function asks for the articles."""
    try:
        return "documents" in inspect.signature(order).parameters
    except ValueError:  # it is compiled code that does not say
        return False


def _plug_ins() -> dict[str, EntryPoint]:
    """Installing a plug-in never changes what a built-in name means."""
    found = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name)
    return {e.name: e for e in found if e.name not in _BUILT_IN}


def _load_plug_in(entry: EntryPoint) -> Reorderer:
    try:
        target = entry.load()
        is_factory = isinstance(target, type) or (callable(target) and not hasattr(target, "order"))
        if is_factory and not isinstance(target, type) and _needs_arguments(target):
            plug_in = SimpleNamespace(order=target)
        else:
            plug_in = target() if is_factory else target
    except Exception as error:  # another package's code can raise anything
        raise InputError(f"the plug-in {entry.name!r} ({entry.value}) failed: {error!r}") from error
    return _wrap(plug_in, entry.name, partial(load_reorderer, entry.name))


def _needs_arguments(function: Callable[..., object]) -> bool:
    """A factory needs none, and a function that orders needs the sentences."""
    try:
        inspect.signature(function).bind()
    except TypeError:
        return True
    return False


def _wrap(
    plug_in: SupportsOrder, name: str, reload: Callable[[], Reorderer] | None = None
) -> Reorderer:
    if isinstance(plug_in, type) or not callable(getattr(plug_in, "order", None)):
        raise InputError(
            "a reorderer is a name, a model folder, or an instance with an "
            f"`order(sentences)` method, but got {plug_in!r:.80}"
        )
    return _PlugIn(plug_in, name, reload)
