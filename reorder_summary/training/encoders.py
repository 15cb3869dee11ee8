"""What reads the words for a model in training: a biLSTM of our own, or a BERT-like encoder."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import Tensor

from reorder_summary.coherence import load_pipeline, load_vectors
from reorder_summary.errors import InputError
from reorder_summary.readers.files import PathName
from reorder_summary.runtime.session import TextTokenizer, normalise
from reorder_summary.training.data import Text

if TYPE_CHECKING:
    import transformers

logger = logging.getLogger(__name__)

_SENTENCES_AT_ONCE = 128

WordVectors = Mapping[str, NDArray[np.float32]]
"""Lower-cased words, commonest first."""

LARGEST_VOCABULARY = 30_000
_UNKNOWN, _END = "[UNK]", "[END]"
# Clitics are words of their own in GloVe and in the shipped vectors.
_WORD = r"\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+|[^\w\s]"

# Some encoders pad their table of embeddings to a round size.
_MOST_UNUSED_ROWS = 1024


class Lstm(torch.nn.Module):
    """One layer, one direction: (batch, time, inputs) to (batch, time, size)."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.cell = torch.nn.LSTM(inputs, size, batch_first=True)

    def forward(self, inputs: Tensor, start: Tensor | None = None) -> Tensor:
        zeros = inputs.new_zeros(1, inputs.shape[0], self.cell.hidden_size)
        hidden = zeros if start is None else start[None].to(inputs.dtype)
        if torch.onnx.is_in_onnx_export():
            return self._onnx_operator(inputs, hidden)
        states: Tensor = self.cell(inputs, (hidden, zeros))[0]
        return states

    def _onnx_operator(self, inputs: Tensor, hidden: Tensor) -> Tensor:
        """Left alone, the exporter unrolls the loop, which fixes the length of the input."""

        def gates(name: str) -> Tensor:
            entry, forget, cell, out = getattr(self.cell, f"{name}_l0").chunk(4)
            return torch.cat([entry, out, forget, cell])[None]

        size = self.cell.hidden_size
        bias = torch.cat([gates("bias_ih"), gates("bias_hh")], dim=1)
        states = torch.onnx.ops.symbolic(
            "::LSTM",
            (inputs.transpose(0, 1), gates("weight_ih"), gates("weight_hh"), bias, None, hidden),
            {"hidden_size": size},
            dtype=inputs.dtype,
            shape=(inputs.shape[1], 1, inputs.shape[0], size),
        )
        return states[:, 0].transpose(0, 1)


class BiLstm(torch.nn.Module):
    """A sentence's vector: the last states of both directions (Yin et al., equations 2 and 3).

    Padding never changes it.
    """

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.forwards = Lstm(inputs, size // 2)
        self.backwards = Lstm(inputs, size // 2)

    def forward(self, embed: torch.nn.Module, ids: Tensor, lengths: Tensor) -> Tensor:
        """`ids` is padded on the right."""
        if torch.onnx.is_in_onnx_export():
            return self._read(embed(ids), lengths)
        # Groups of like length are several times faster on a CPU than a packed sequence.
        by_length = lengths.argsort(stable=True)
        vectors = [
            self._read(embed(ids[group, : int(lengths[group].max())]), lengths[group])
            for group in by_length.split(_SENTENCES_AT_ONCE)  # type: ignore[no-untyped-call]
        ]
        return torch.cat(vectors)[by_length.argsort()]

    def _read(self, words: Tensor, lengths: Tensor) -> Tensor:
        rows = torch.arange(words.shape[0], device=words.device)
        steps = torch.arange(words.shape[1], device=words.device)
        # Each sentence is reversed within its own length, so that padding always comes last.
        reverse = (lengths[:, None] - 1 - steps).clamp(min=0)
        reversed_words = words.gather(1, reverse[..., None].expand_as(words))
        states = (self.forwards(words), self.backwards(reversed_words))
        return torch.cat([direction[rows, lengths - 1] for direction in states], dim=1)


def build_vocabulary(
    texts: Sequence[Text], vectors: WordVectors, max_tokens: int
) -> tuple[TextTokenizer, Tensor]:
    """The corpus's commonest words, then those that only the vectors know."""
    splitter = pre_tokenizers.Split(Regex(_WORD), behavior="removed", invert=True)
    counts = Counter(
        word
        for text in texts
        for word, _ in splitter.pre_tokenize_str(normalise(" ".join(text), lowercase=True))
    )
    # A word met once, with no vector, stays unknown: that is how the unknown word gets trained.
    seen = [word for word, count in counts.most_common() if count > 1 or word in vectors]
    words = list(dict.fromkeys([_UNKNOWN, _END, *seen, *vectors]))[:LARGEST_VOCABULARY]
    covered = sum(count for word, count in counts.items() if word in vectors)
    logger.info("The vectors cover %.0f%% of the text.", 100 * covered / max(counts.total(), 1))

    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words)}, _UNKNOWN))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = splitter
    # The end mark gives even an empty sentence a token.
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"$A {_END}", pair=f"$A {_END} $B:1 {_END}:1", special_tokens=[(_END, 1)]
    )
    table = _starting_table(words, vectors)
    return TextTokenizer(tokenizer, max_tokens=max_tokens, lowercase=True), table


def _starting_table(words: list[str], vectors: WordVectors) -> Tensor:
    table = torch.randn(len(words), len(next(iter(vectors.values()))))
    rows = [row for row, word in enumerate(words) if word in vectors]
    if rows:
        known = torch.from_numpy(np.stack([vectors[words[row]] for row in rows])).float()
        # Unit variance, so that one learning rate suits vectors from any source.
        known -= known.mean(dim=0)
        table[rows] = known / known.std(correction=0).clamp(min=1e-6)
    return table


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


def window_of(encoder: transformers.PreTrainedModel) -> int | None:
    """The most tokens that it can read at once, if it says."""
    positions: int | None = getattr(encoder.config, "max_position_embeddings", None)
    return positions and positions - 2  # RoBERTa-like encoders reserve two


def _freeze_lowest(encoder: torch.nn.Module, count: int) -> None:
    """No gradient then flows below them, which saves two thirds of those blocks' cost."""
    lists = (module for module in encoder.modules() if isinstance(module, torch.nn.ModuleList))
    blocks = next(lists, torch.nn.ModuleList())
    if count >= len(blocks):
        raise InputError(f"--freeze must be below the encoder's number of blocks, {len(blocks)}")
    encoder.requires_grad_(False)
    blocks[count:].requires_grad_(True)


def load_encoder(
    name: str, layers: int | None = None, freeze: int | None = None
) -> tuple[transformers.PreTrainedModel, Tokenizer]:
    """Load a Hugging Face name or folder, cut to `layers`, with `freeze` lowest blocks fixed."""
    import transformers  # here, so that a biLSTM does not wait for it

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        if getattr(config, "hidden_act", None) == "gelu_new":
            config.hidden_act = "gelu_pytorch_tanh"  # the same function, in one fused operation
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        encoder = transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer
    except Exception as error:  # the hub, safetensors and tokenizers each raise their own kinds
        cause = str(error).strip().split("\n")[0]
        raise InputError(f"cannot load the encoder {name!r}: {cause}") from None
    if config.is_encoder_decoder:
        raise InputError(f"{name!r} is an encoder-decoder; use a BERT-like encoder")
    _check_fit(name, tokenizer, encoder.get_input_embeddings().num_embeddings)
    if freeze:
        _freeze_lowest(encoder, freeze)
    return encoder, tokenizer


def _check_fit(name: str, tokenizer: Tokenizer, rows: object) -> None:
    """For a folder with no tokenizer files, transformers makes up one of special tokens alone."""
    vocabulary = tokenizer.get_vocab()
    special = {n for n, token in tokenizer.get_added_tokens_decoder().items() if token.special}
    needed = max(vocabulary.values(), default=-1) + 1
    assert isinstance(rows, int)
    if set(vocabulary.values()) <= special or not 0 <= rows - needed <= _MOST_UNUSED_ROWS:
        raise InputError(
            f"{name!r}: its tokenizer has {len(vocabulary):,} tokens, which do not fit the "
            f"{rows:,} that the encoder knows; are the tokenizer's files missing, or another "
            "model's? Save the right ones there with tokenizer.save_pretrained()"
        )
