"""The model folder: its format, and the checks that it passes on load."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL, is_commercial, refuse_if_commercial

WEIGHTS_FILE = "model.onnx"
DECODER_FILE = "decoder.onnx"
TOKENIZER_FILE = "tokenizer.json"

FORMAT_VERSION = 2
"""The newest that is read. Format 2 adds `blend_with_shipped`, as copies of an older joint have."""
WRITTEN_VERSION = 1
CONFIG_FILE = "config.json"
CARD_FILE = "README.md"
BLEND_FOLDER = "blend"
MODELS_FOLDER = Path(__file__).parents[1] / "models"
# In a licence, or as the word vectors that a biLSTM started from.
_NON_COMMERCIAL = re.compile(r"non-?commercial|BY-NC|en_news_small", re.IGNORECASE)


@dataclass(frozen=True)
class Method:
    """A kind of model that can be trained, and the files of its folder.

    Its `family` names a module under `reorder`, whose `load` opens the folder, and one
    under `training`, with `build`, `export`, `describe` and `OUTPUT`.
    """

    family: str
    graphs: tuple[str, ...]

    @property
    def files(self) -> tuple[str, ...]:
        return (*self.graphs, TOKENIZER_FILE)


METHODS = {
    "joint": Method("joint", (WEIGHTS_FILE, DECODER_FILE)),
    "adjonly": Method("pairwise", (WEIGHTS_FILE,)),
    "allpairs": Method("pairwise", (WEIGHTS_FILE,)),
    "pointer": Method("pointer", (WEIGHTS_FILE, DECODER_FILE)),
}


@dataclass(frozen=True)
class ModelConfig:
    """What a reorderer needs to know of its model, as `config.json` states it."""

    method: str
    description: str
    decoder: str
    both_directions: bool
    max_tokens: int
    lowercase: bool
    window: int = 0
    """The most tokens that a joint model encodes at once."""
    blend_share: float = 0.0
    """The weight of the pointer network in a joint model's `blend` folder, if it has one."""
    editor: str = ""
    """The editor's weights that were fitted for a shipped joint model."""


def write_config(folder: Path, config: ModelConfig, training: dict[str, Any]) -> None:
    """`training` is a record for readers; loading does not use it."""
    content = {
        "format_version": WRITTEN_VERSION,
        **asdict(config),
        "sha256": {name: _sha256(folder / name) for name in METHODS[config.method].files},
        "training": training,
    }
    (folder / CONFIG_FILE).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def read_config(folder: Path) -> ModelConfig:
    """Read the configuration, having checked that the folder is whole."""
    check_terms(folder)
    path = folder / CONFIG_FILE
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; is this a finished model folder?") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None
    version = content.get("format_version") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: no `format_version`; `reorder-summary train` did not write this")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: format version {version} is newer than the {FORMAT_VERSION} "
            "that this release reads; upgrade reorder-summary"
        )
    content = {"editor": ""} | content
    if content.get("method") != "joint":
        content = {"window": 0, "blend_share": 0.0} | content
    expected_types = {field.name: field.type for field in fields(ModelConfig)} | {"sha256": "dict"}
    for name, expected in expected_types.items():
        if type(content.get(name)).__name__ != expected:
            raise InputError(f"{path}: `{name}` is missing or is not of type {expected}")
    if content["method"] not in METHODS:
        raise InputError(
            f"{path}: this release has no method {content['method']!r}; upgrade reorder-summary"
        )
    _check_sums(folder, METHODS[content["method"]].files, content["sha256"])
    return ModelConfig(**{field.name: content[field.name] for field in fields(ModelConfig)})


def check_files(folder: Path, names: Sequence[str]) -> None:
    """For a shipped model that is no reorderer, whose configuration has only checksums."""
    try:
        sums = _stated_sums(folder)
    except (OSError, ValueError, KeyError):
        raise InputError(f"{folder / CONFIG_FILE}: missing or broken; install again") from None
    _check_sums(folder, names, sums)


def write_sums(folder: Path, names: Sequence[str]) -> None:
    """Write the configuration that `check_files` reads."""
    sums = {"sha256": {name: _sha256(folder / name) for name in names}}
    (folder / CONFIG_FILE).write_text(json.dumps(sums, indent=2) + "\n", encoding="utf-8")


def tokenizer_file(folder: Path) -> Path:
    """The shipped ALBERT models share one tokenizer, and so do copies of their folders."""
    own, shared = folder / TOKENIZER_FILE, MODELS_FOLDER / DEFAULT_MODEL
    if own.exists():
        return own
    is_shared = _stated_sums(folder).get(TOKENIZER_FILE) == _stated_sums(shared)[TOKENIZER_FILE]
    return shared / TOKENIZER_FILE if is_shared else own


def _stated_sums(folder: Path) -> dict[str, str]:
    return dict(json.loads((folder / CONFIG_FILE).read_bytes())["sha256"])


def _check_sums(folder: Path, names: Sequence[str], sums: dict[str, str]) -> None:
    for name in names:
        path = tokenizer_file(folder) if name == TOKENIZER_FILE else folder / name
        if _sha256(path) != sums.get(name):
            raise InputError(f"{path}: truncated or altered (its checksum does not match)")


def check_terms(folder: Path) -> None:
    """In commercial use, refuse a model if its record shows that it rests on research data."""
    if not is_commercial():
        return
    instead = f"use {DEFAULT_MODEL}, or a model that was trained from it"
    if folder.resolve().parent == MODELS_FOLDER.resolve() and folder.name != DEFAULT_MODEL:
        refuse_if_commercial(f"the model {folder.resolve().name!r}", instead)
    try:
        content = json.loads((folder / CONFIG_FILE).read_bytes())
        stages = [content.get("training")]
        while stages[-1]:
            stages.append(stages[-1].get("started_from"))
        terms = [(each.get("licence"), each["settings"].get("vectors")) for each in stages[:-1]]
    except (OSError, ValueError, AttributeError, KeyError):
        return  # `read_config` names the cause, if the folder cannot be used
    if _NON_COMMERCIAL.search(str(terms)):
        refuse_if_commercial(f"by its record of training, the model in {folder}", instead)


def blend_folder(folder: Path) -> Path:
    """Where a joint model's pointer network is. A format 2 folder may name the shipped one."""
    shipped = json.loads((folder / CONFIG_FILE).read_bytes()).get("blend_with_shipped")
    return MODELS_FOLDER / "pointer" if shipped else folder / BLEND_FOLDER


def fingerprint(folder: Path) -> str:
    """Names the weights of a folder that has passed `read_config`."""
    content = json.loads((folder / CONFIG_FILE).read_bytes())
    share = content.get("blend_share")
    parts = [content["sha256"], share, share and fingerprint(blend_folder(folder))]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:8]


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
