"""Turn a model folder into a reorderer."""

from __future__ import annotations

from pathlib import Path

from tokenizers import Tokenizer

from reorder_summary.reorder.base import Reorderer
from reorder_summary.reorder.blend import BlendedReader
from reorder_summary.reorder.folder import BLEND_FOLDER, TOKENIZER_FILE, WEIGHTS_FILE, read_config
from reorder_summary.reorder.joint import JointReorderer, Reader
from reorder_summary.reorder.joint_reader import JointReader
from reorder_summary.reorder.onnx_pairs import OnnxPairScorer
from reorder_summary.reorder.pairwise import PairwiseReorderer
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.reorder.tokens import TextTokenizer


def load_model(
    folder: Path, name: str, decoder: str | None, max_sentences: int | None, device: str
) -> Reorderer:
    config = read_config(folder)
    tokenizer = TextTokenizer(
        Tokenizer.from_file(str(folder / TOKENIZER_FILE)),
        max_tokens=config.max_tokens,
        lowercase=config.lowercase,
    )
    if config.method == "joint":
        read: Reader = JointReader(folder, tokenizer, config.window, device)
        if config.blend_share:
            inner = folder / BLEND_FOLDER
            pointer = load_model(inner, str(inner), None, None, device)
            read = BlendedReader(read, pointer, config.blend_share)
        return JointReorderer(name, read, decoder or config.decoder)
    if config.method == "pointer":
        return PointerReorderer(name, folder, tokenizer, max_sentences, device)
    return PairwiseReorderer(
        name,
        OnnxPairScorer(folder / WEIGHTS_FILE, tokenizer, device),
        decoder=decoder or config.decoder,
        both_directions=config.both_directions,
        max_sentences=max_sentences,
    )
