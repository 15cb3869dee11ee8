"""Keep the slow models' readings on disk, so that the editor can be fitted again in minutes."""

from __future__ import annotations

import pickle
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reorder_summary import load_reorderer
from reorder_summary.editor.order_features import Relations
from reorder_summary.runtime.sentence_encoder import shipped_encoder


def on_disk(path: Path, work: Callable[[Any], Any]) -> Callable[[Any], Any]:
    store = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
    store.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS results (key PRIMARY KEY, value)"
    )

    def remembered(given: Any) -> Any:
        key = ascii(given)
        if row := store.execute("SELECT value FROM results WHERE key = ?", [key]).fetchone():
            return pickle.loads(row[0])
        result = work(given)
        store.execute("REPLACE INTO results VALUES (?, ?)", [key, pickle.dumps(result)])
        return result

    return remembered


def remember_the_judge(work: Path) -> None:
    encoder: Any = shipped_encoder("judge")
    read = on_disk(work / "judge.sqlite", encoder._read_afresh)
    encoder.read = lambda texts: list(map(read, texts))


def remembering(name: str, work: Path) -> Any:
    """A joint model whose text model reads each set only once."""
    model: Any = load_reorderer(name)
    afresh = model.read
    read = on_disk(work / f"{name}.sqlite", lambda texts: tuple(vars(afresh(texts)).values()))
    model.read = lambda texts: Relations(*read(tuple(texts)))
    return model
