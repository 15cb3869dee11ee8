"""Load the entity recogniser and the word vectors that the coherence metric reads."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reorder_summary.errors import InputError
from reorder_summary.extras import require
from reorder_summary.licensing import refuse_if_commercial
from reorder_summary.readers.files import PathName

if TYPE_CHECKING:
    import numpy as np
    from gensim.models import KeyedVectors
    from numpy.typing import NDArray
    from spacy.language import Language

DEFAULT_PIPELINE = Path(__file__).parent.parent / "models" / "en_news_small"
_ENTITY_ATTRIBUTE = "doc.ents"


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


def load_word_table(path: PathName | None) -> tuple[dict[str, NDArray[np.float32]], str]:
    """Vectors by lower-cased word, commonest first, and their name. None gives the shipped ones."""
    if path is None:
        nlp, name = load_pipeline(None)
        shipped = nlp.vocab.vectors
        return {
            nlp.vocab.strings[key]: shipped.data[row] for key, row in shipped.key2row.items()
        }, name
    vectors, name = load_vectors(path)
    table: dict[str, NDArray[np.float32]] = {}
    for word, row in vectors.key_to_index.items():
        table.setdefault(word.lower(), vectors.vectors[row])
    return table, name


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
