"""The table of trainable methods.

A family has a module of its name under `reorder`, whose `load` opens a model folder,
and under `training`, whose `defaults` and `method` modules train one.
"""

from __future__ import annotations

from dataclasses import dataclass

WEIGHTS_FILE = "model.onnx"
DECODER_FILE = "decoder.onnx"
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class Method:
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
