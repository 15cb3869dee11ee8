"""The λ-weighted coherence metric (Nayeem and Chali 2017, as used by Shen and Baldwin 2021)."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from reorder_summary.errors import InputError, require
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.options import DEFAULT_LAMBDA, Options, check_lambda
from reorder_summary.readers.files import PathName
from reorder_summary.types import Signature, as_sentence, as_sentences

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from spacy.language import Language
    from spacy.tokens import Token


METRIC_VERSION = 1
_REMEMBERED_SENTENCES = 4096

DEFAULT_PIPELINE = Path(__file__).parent / "models" / "en_news_small"
_ENTITY_ATTRIBUTE = "doc.ents"


@dataclass(frozen=True)
class CoherenceScore:
    """Both parts of the metric, which give the score at any λ. Below two sentences, None."""

    entity: float | None
    embedding: float | None
    signature: Signature

    def at(self, lambda_: float = DEFAULT_LAMBDA) -> float | None:
        """The score at this weight of shared entities."""
        check_lambda(lambda_)
        if self.entity is None or self.embedding is None:
            return None
        return lambda_ * self.entity + (1 - lambda_) * self.embedding

    def to_dict(self, lambda_: float = DEFAULT_LAMBDA) -> dict[str, Any]:
        """The fields that the commands print as JSON."""
        return {
            "score": self.at(lambda_),
            "lambda": lambda_,
            "entity": self.entity,
            "embedding": self.embedding,
            "signature": self.signature,
        }


@dataclass(frozen=True)
class _Features:
    entities: frozenset[str]
    direction: NDArray[np.float64]
    """The summed word vectors at length 1, or zeros if no word has a vector."""

    def entity_similarity(self, other: _Features) -> float:
        smaller = min(len(self.entities), len(other.entities))
        return len(self.entities & other.entities) / smaller if smaller else 0.0

    def embedding_similarity(self, other: _Features) -> float:
        return min(float(self.direction @ other.direction), 1.0)


class Coherence:
    """The mean, over adjacent sentences, of λ·NESim + (1-λ)·CosSim."""

    def __init__(
        self,
        spacy_model: PathName | None = None,
        vectors: PathName | None = None,
        *,
        drop_stop_words: bool = False,
    ) -> None:
        self._reload = partial(Coherence, spacy_model, vectors, drop_stop_words=drop_stop_words)
        self._vectors: Any = None
        vectors_name = "pipeline"
        if vectors is not None:
            self._vectors, vectors_name = load_vectors(vectors)
        self._nlp, pipeline_name = load_pipeline(spacy_model)
        self._drop_stop_words = drop_stop_words
        # spaCy keeps every word that it meets, unless told to forget. Other pipelines may have
        # components that cannot bear that.
        self._forgetting: Any = self._nlp.memory_zone if spacy_model is None else nullcontext
        self._lock = threading.Lock()
        # The same sentences are scored in several orders.
        self._features = lru_cache(maxsize=_REMEMBERED_SENTENCES)(self._analyse)
        self._width = (
            self._nlp.vocab.vectors_length if self._vectors is None else self._vectors.vector_size
        )
        if not self._width:
            raise InputError(
                f"the spaCy pipeline {str(spacy_model)!r} has no word vectors; "
                "add --vectors FILE, or choose one that has them, such as en_core_web_md"
            )
        self.signature = Signature.of(
            {
                "nlp": pipeline_name,
                "vectors": vectors_name,
                "stop-words": "dropped" if drop_stop_words else "kept",
                "version": METRIC_VERSION,
            }
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._reload, ()

    def score(self, sentences: Iterable[object]) -> CoherenceScore:
        """Score the sentences in the order given."""
        neighbours = list(pairwise(self._features(s.text) for s in as_sentences(sentences)))
        if not neighbours:
            return CoherenceScore(None, None, self.signature)
        return CoherenceScore(
            fmean(left.entity_similarity(right) for left, right in neighbours),
            fmean(left.embedding_similarity(right) for left, right in neighbours),
            self.signature,
        )

    def similarities(
        self, sentences: Iterable[object], lambda_: float = DEFAULT_LAMBDA
    ) -> NDArray[np.float64]:
        """The score that each pair of sentences would have as neighbours."""
        check_lambda(lambda_)
        features = [self._features(sentence.text) for sentence in as_sentences(sentences)]
        entity = np.array([[a.entity_similarity(b) for b in features] for a in features])
        embedding = np.array([[a.embedding_similarity(b) for b in features] for a in features])
        return np.asarray(lambda_ * entity + (1 - lambda_) * embedding)

    def entities(self, sentence: object) -> frozenset[str]:
        """The case-folded entities that the metric sees in a sentence."""
        return self._features(as_sentence(sentence).text).entities

    def _analyse(self, text: str) -> _Features:
        total = np.zeros(self._width)
        with self._lock, self._forgetting():
            doc = self._nlp(" ".join(text.encode(errors="replace").decode().split()))
            for token in doc:
                if not (self._drop_stop_words and token.is_stop):
                    total += self._vector(token)
            entities = frozenset(entity.text.casefold() for entity in doc.ents)
        return _Features(entities, total / (np.linalg.norm(total) or 1.0))

    def _vector(self, token: Token) -> NDArray[np.floating]:
        if self._vectors is None:
            return np.asarray(token.vector)
        for form in (token.text, token.lower_):
            if form in self._vectors:
                return np.asarray(self._vectors[form])
        return np.zeros(self._width)


def metric_for(options: Options) -> Coherence:
    """The metric with the pipeline and the vectors that the options name."""
    return Coherence(options.spacy_model, options.vectors, drop_stop_words=options.drop_stop_words)


def load_pipeline(name: PathName | None) -> tuple[Language, str]:
    """The pipeline, and its name for the signature."""
    if name is None or Path(name).resolve() == DEFAULT_PIPELINE.resolve():
        refuse_if_commercial(
            "en_news_small, the entity recogniser and word vectors of the coherence score,",
            "name a pipeline of your own with --spacy-model, or for training, --vectors",
        )
    require("spacy", "the coherence score")
    import spacy

    source = DEFAULT_PIPELINE if name is None else name
    overrides = _with_an_empty_tokenizer() if name is None else {}
    try:
        nlp = spacy.load(source if isinstance(source, str) else Path(source), config=overrides)
    except Exception as error:  # a damaged pipeline fails in many ways
        cause = str(error).strip().split("\n")[0]
        raise InputError(f"cannot load the spaCy pipeline {str(source)!r}: {cause}") from None
    if not any(_ENTITY_ATTRIBUTE in nlp.get_pipe_meta(pipe).assigns for pipe in nlp.pipe_names):
        raise InputError(f"the spaCy pipeline {str(source)!r} has no entity recogniser")
    # Every pipeline that a user trains is called en_pipeline-0.0.0, so the name is not enough.
    folders = [nlp.path / part for part in ("vocab", *nlp.pipe_names)] if nlp.path else []
    files = [file for folder in folders for file in sorted(folder.rglob("*"), key=Path.as_posix)]
    digest = _digest(file for file in files if file.is_file())
    return nlp, f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}@{digest}"


def _with_an_empty_tokenizer() -> dict[str, Any]:
    """spaCy would first build English's rules, only to replace them with the saved ones."""
    from spacy.tokenizer import Tokenizer
    from spacy.util import registry

    name = "reorder_summary.EmptyTokenizer.v1"
    registry.tokenizers.register(name, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
    return {"nlp.tokenizer.@tokenizers": name}


def load_vectors(path: PathName) -> tuple[KeyedVectors, str]:
    """GloVe or word2vec vectors, as text or binary, and their name for the signature."""
    require("gensim", "reading a file of vectors")
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    file = Path(path).absolute()  # so that gensim never takes the name for a URL
    try:
        with open_compressed(str(file), "rb") as content:
            header, first_row = content.readline(1 << 16).split(), content.readline(1 << 16)
        has_header = len(header) == 2 and all(field.isdigit() for field in header)
        binary = has_header and not _is_text_row(first_row, int(header[1]))
        vectors = KeyedVectors.load_word2vec_format(
            str(file), binary=binary, no_header=not has_header, unicode_errors="replace"
        )
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except (ValueError, EOFError, TypeError) as error:
        raise InputError(f"{path}: not GloVe or word2vec vectors ({error!s:.120})") from None
    if not len(vectors) or not vectors.vector_size:
        raise InputError(f"{path}: it holds no vectors")
    return vectors, f"{file.name}@{_digest([file])}"


def _is_text_row(row: bytes, width: int) -> bool:
    try:
        return len([float(field) for field in row.split()[1:]]) == width
    except ValueError:
        return False


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:8]
