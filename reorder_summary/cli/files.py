"""Read and write the files of a command, so that no input is lost and no output is half written.

The checks go by the names of the running command's parameters, so every command is covered alike.
"""

from __future__ import annotations

import hashlib
import logging
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

import click
import safer

from reorder_summary.errors import InputError, located
from reorder_summary.languages.known import split_sentences, warn_if_foreign
from reorder_summary.readers.files import (
    JOURNAL_SUFFIX,
    STDIN,
    InputFile,
    PathName,
    files_read,
    find_files,
    is_folder,
    subfolders,
)
from reorder_summary.readers.formats import parse_articles
from reorder_summary.text.characters import show_controls
from reorder_summary.types import Sentence, as_sentences

logger = logging.getLogger(__name__)

_DESTINATIONS = ("output", "report", "plot", "per_text")
# Only `reorder` and `score` have this argument. Their output may replace it, as `sort -o` may.
_OWN_INPUT = "file"
_ARTICLES = ("paths", "clusters", "sources", "seen")
_OTHER_INPUTS = (_OWN_INPUT, "data", "val", "references", "predictions", "vectors", "spacy_model")
_MODELS = ("reorderer", "names", "encoder", "start_from", "blend")
_MODEL_FILES = ("*.onnx", "config.json", "tokenizer.json", "cues.json", "README.md")


def read_summary(
    file: InputFile, abbreviations: Sequence[str] = (), language: str | None = None
) -> list[Sentence]:
    """The sentences of a file that holds one summary as text."""
    text = "\n\n".join(article.summary or article.body for article in parse_articles(file))
    with located(file.name):
        sentences = as_sentences(split_sentences(text, abbreviations, language=language))
        if not any(sentence.has_words for sentence in sentences):
            raise InputError("it holds no words")
    warn_if_foreign(map(str, sentences), file.name, language)
    return sentences


def check_destination(path: Path) -> Path:
    """Refuse a path that cannot be written, before the work and not after it."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path}: not a regular file, so it cannot be replaced")
    if not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
        raise InputError(f"{path}: its folder does not exist, or cannot be written to")
    return path


def emit(text: str, path: Path | None = None) -> None:
    """Print a result, or write it to `path`."""
    text = show_controls(text)
    if path is None:
        click.echo(text, nl=bool(text))
    else:
        replace_whole(path, [as_line(text)] if text else [])


def replace_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a file that appears only once it is complete."""
    # A temporary file that safer names itself is private, whatever the umask says.
    temporary = path.resolve().with_name(f".{secrets.token_hex(8)}.tmp")
    with safer.open(path, "wb", temp_file=str(temporary)) as file:
        file.writelines(chunks)


def as_line(text: str) -> bytes:
    """The text as UTF-8, with a line ending."""
    return f"{text}\n".encode(errors="backslashreplace")


def check_destinations() -> None:
    """Refuse, before any work, to write over an input, or to write two results to one file."""
    params = click.get_current_context().params
    if params.get("resume") and params["output"] is None:
        raise click.UsageError("--resume needs the --output of the run that was stopped")
    written = {name: params[name] for name in _DESTINATIONS if params.get(name)}
    flags = {name: f"--{name.replace('_', '-')}" for name in written}
    for name, path in written.items():
        if name != "output" and "output" in written and _is_same(path, written["output"]):
            raise click.UsageError(
                f"--output and {flags[name]} both name {path}; give each its own file"
            )
    at_risk = [(name, flags[name], _status(path)) for name, path in written.items()]
    if "output" not in written:
        # `>` has emptied its file by now, but `>>` would have us read our own earlier output.
        appended = _status(sys.stdout)
        at_risk.append(("", "standard output", appended if appended and appended.st_size else None))
    elif "resume" in params:
        journal = journal_of(written["output"])
        at_risk.append(("", f"{journal}, where --output is gathered,", _status(journal)))
    if existing := [(name, label, status) for name, label, status in at_risk if status]:
        for source, file in _inputs():
            found = _status(sys.stdin if file == STDIN else file)
            for name, label, status in existing:
                if found and os.path.samestat(found, status):
                    _refuse_unless_own(name, label, source, file)
    _warn_of_the_next_run(path for name, path in written.items() if name in ("output", "plot"))


def _refuse_unless_own(destination: str, label: str, source: str, file: PathName) -> None:
    if (destination, source) != ("output", _OWN_INPUT):
        shown = "that standard input comes from" if file == STDIN else file
        verb = "replace" if destination else "change"
        raise click.UsageError(
            f"{label} would {verb} the input {shown}; name another file, outside any input folder"
        )


def _warn_of_the_next_run(destinations: Iterable[Path]) -> None:
    folders = [Path(path).resolve() for name in _ARTICLES for path in _read_as_articles(name)]
    for path in destinations:
        target = path.resolve()
        for folder in filter(target.parent.is_relative_to, folders):
            if not any(part.startswith(".") for part in target.relative_to(folder).parts):
                logger.warning(
                    "%s is in an input folder, so later runs will take it as input.", path
                )
                break


def check_model_folder(out: Path) -> None:
    """Refuse, before any work, to write a model over what it is trained from."""
    if out.exists() and not out.is_dir():
        raise click.UsageError(f"--out needs a folder, but {out} is a file")
    for name in (*_OTHER_INPUTS, *_MODELS):
        for path in _given(name):
            if os.path.exists(path) and Path(path).resolve().is_relative_to(out.resolve()):
                raise click.UsageError(f"--out {out} holds the input {path}; name another folder")


def journal_of(output: Path) -> Path:
    """Where a batch gathers its answers until all are there."""
    return output.with_name(output.name + JOURNAL_SUFFIX)


def digest_of(path: PathName) -> str:
    """A hash of the names and contents of the files that are read at or under a path."""
    digest = hashlib.sha256()
    for file in files_read([path]):
        digest.update(ascii(os.path.relpath(file, path)).encode())
        if file == STDIN or not os.path.isfile(file):
            return f"a pipe, which cannot be compared ({secrets.token_hex(4)})"
        if os.access(file, os.R_OK):  # the readers will say that it is not
            with open(file, "rb") as opened:
                digest.update(hashlib.file_digest(opened, "sha256").digest())
    return digest.hexdigest()[:16]


def shared_inputs() -> dict[str, list[str]]:
    """A hash of each input on which every answer of a batch depends."""
    from reorder_summary.reorder.registry import describe_exactly

    found = {
        name: [digest_of(path) for path in _given(name) if path == STDIN or os.path.exists(path)]
        for name in ("seen", "sources", "vectors", "spacy_model")
    }
    found["reorderer"] = list(map(describe_exactly, _given("reorderer")))
    return {f"contents of --{name.replace('_', '-')}": each for name, each in found.items() if each}


def _given(name: str) -> list[str]:
    value: Any = click.get_current_context().params.get(name)
    if name == "paths" and value == ():
        return [STDIN]
    return list(map(str, value if isinstance(value, tuple) else [value] if value else []))


def _read_as_articles(name: str) -> list[PathName]:
    """Where each subfolder is a cluster, the files beside them are not read."""
    is_each = name == "paths" and click.get_current_context().params.get("each")
    found: list[PathName] = []
    for path in _given(name):
        if (is_each or name == "clusters") and is_folder(path) and subfolders(Path(path)):
            found += subfolders(Path(path))
        else:
            found.append(path)
    return found


def _inputs() -> Iterator[tuple[str, PathName]]:
    """Each file that the command would read, with the parameter that leads to it."""
    yield from (("paths", file) for file in files_read(_read_as_articles("paths")))
    for name in _ARTICLES[1:]:
        for path in _read_as_articles(name):
            yield from ((name, file) for file in files_read([path]))
    for name in _OTHER_INPUTS:
        yield from ((name, f) for f in find_files(_given(name)) if not isinstance(f, Exception))
    for name in _MODELS:
        for folder in map(Path, _given(name)):
            yield from ((name, file) for pattern in _MODEL_FILES for file in folder.rglob(pattern))


def _status(file: PathName | TextIO) -> os.stat_result | None:
    """None for all but a regular file. Links are followed."""
    try:
        status = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.normcase(first.resolve()) == os.path.normcase(second.resolve())
