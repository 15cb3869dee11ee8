"""The network of `joint`: one pass of an encoder over a set, then a head that relates each pair."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, PreTrainedModel

from reorder_summary.errors import InputError

# The encoder was pretrained on running text, and here a sentence's neighbours are arbitrary.
# This makes a word of another sentence weigh about a third as much as one of its own.
OTHER_SENTENCE_BIAS = -1.0
WIDTH = 256
PAIR_WIDTH = 128
SET_LAYERS = 2
SET_HEADS = 4
REPEAT_KINDS = 8
_HIDDEN = -1e4
_LEAN_ATTENTION = "reorder_summary"


def _attend(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, bias: Tensor, **given: Any
) -> tuple[Tensor, None]:
    attend = attend_fused if query.is_cuda else attend_plainly
    scale = given.get("scaling") or query.shape[-1] ** -0.5
    return attend(query, key, value, bias, scale).transpose(1, 2).contiguous(), None


def attend_fused(query: Tensor, key: Tensor, value: Tensor, bias: Tensor, scale: float) -> Tensor:
    """Attention in torch's one kernel, for a GPU."""
    mask = bias.to(query.dtype)
    return nn.functional.scaled_dot_product_attention(query, key, value, mask, scale=scale)


def attend_plainly(query: Tensor, key: Tensor, value: Tensor, bias: Tensor, scale: float) -> Tensor:
    """The stock code copies the scores twice more, and the fused kernel is slower on a CPU."""
    return ((query * scale) @ key.transpose(2, 3)).add_(bias).softmax(dim=-1) @ value


AttentionInterface.register(_LEAN_ATTENTION, _attend)


class SetEncoder(nn.Module):
    """Reads all the sentences of a set in one pass, whatever their order."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        # On a CPU dropout halves the speed, and one pass over a corpus has nothing to overfit.
        for module in encoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        encoder.set_attn_implementation("eager")  # for an encoder that takes no function of ours
        encoder.set_attn_implementation(_LEAN_ATTENTION)

    def forward(self, input_ids: Tensor, sentence_ids: Tensor) -> Tensor:
        queries, keys = sentence_ids[:, None, :, None], sentence_ids[:, None, None, :]
        bias = (queries != keys).float() * OTHER_SENTENCE_BIAS + (keys == 0).float() * _HIDDEN
        if torch.is_autocast_enabled(bias.device.type):  # or attention would widen to 32 bits
            bias = bias.to(torch.get_autocast_dtype(bias.device.type))
        states: Tensor = self.encoder(input_ids=input_ids, attention_mask=bias).last_hidden_state
        return states

    @torch.no_grad()
    def check(self, name: str) -> None:
        """Refuse an encoder that cannot take the attention bias."""
        config = self.encoder.config
        if getattr(config, "local_attention", None) or getattr(config, "attention_window", None):
            raise InputError(
                f"{name!r} has local attention, which joint's attention bias would replace; "
                "use ALBERT, BERT or RoBERTa"
            )
        try:
            self(torch.ones(1, 3, dtype=torch.long), torch.tensor([[1, 1, 2]]))
        except (RuntimeError, ValueError, TypeError):
            raise InputError(
                f"{name!r} takes no attention bias, which joint needs; use ALBERT, BERT or RoBERTa"
            ) from None


class _SetLayer(nn.Module):
    """A transformer layer. torch's own fixes the number of sentences when it is exported."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.feed = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, vectors: Tensor, bias: Tensor | None = None) -> Tensor:
        size = WIDTH // SET_HEADS
        query, key, value = self.project(vectors).view(-1, 3, SET_HEADS, size).permute(1, 2, 0, 3)
        scores = query @ key.transpose(1, 2) / size**0.5
        weights = (scores if bias is None else scores + bias).softmax(dim=-1)
        vectors = vectors + self.merge((weights @ value).transpose(0, 1).reshape(-1, WIDTH))
        changed: Tensor = vectors + self.feed(vectors)
        return changed


class PairHead(nn.Module):
    """Turns the states of the tokens into two logits for each pair of sentences."""

    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.read = nn.Linear(2 * encoder_width, WIDTH)
        self.layers = nn.Sequential(*(_SetLayer() for _ in range(SET_LAYERS)), nn.LayerNorm(WIDTH))
        self.repeat_gates = nn.Linear(encoder_width, REPEAT_KINDS)
        self.from_repeats = nn.Linear(2 * REPEAT_KINDS, PAIR_WIDTH)
        self.roles = nn.Linear(WIDTH, 4 * PAIR_WIDTH)
        self.relations = nn.Linear(PAIR_WIDTH, 2)
        self.earliness = nn.Linear(WIDTH, 1)
        # From zero, the head finds what the encoder knows of order without first disturbing it.
        for layer in (self.relations, self.earliness):
            nn.init.zeros_(layer.weight)

    def forward(
        self,
        states: Tensor,
        starts: Tensor,
        members: Tensor,
        repeats: Tensor,
        apart: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Log-odds that the row precedes the column, and logits that the column comes next.

        Several texts can be read as one set, if `apart` marks the pairs that are of two texts.
        """
        means = members @ states / members.sum(dim=1, keepdim=True)
        vectors = self.read(torch.cat([starts @ states, means], dim=1))
        *layers, norm = self.layers
        for layer in layers:
            vectors = layer(vectors, None if apart is None else apart * _HIDDEN)
        vectors = norm(vectors)
        # A repeated word says who introduces a name and who takes it up. Gates learn which count.
        gates = self.repeat_gates(states).sigmoid().T
        shared = ((members * gates[:, None]) @ repeats.T).permute(1, 2, 0).log1p()
        first, second, left, right = self.roles(vectors).view(-1, 4, PAIR_WIDTH).unbind(dim=1)
        pairs = first[:, None] + second + left[:, None] * right
        pairs = pairs + self.from_repeats(torch.cat([shared, shared.transpose(0, 1)], dim=-1))
        ahead, succession = self.relations(nn.functional.gelu(pairs)).unbind(dim=-1)
        ahead = ahead + self.earliness(vectors)
        return ahead - ahead.T, succession


class JointNetwork(nn.Module):
    """The two parts, which are exported as a graph each."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.reader = SetEncoder(encoder)
        self.head = PairHead(encoder.config.hidden_size)
