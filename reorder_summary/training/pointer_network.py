"""The pointer network with pairwise modules, from equations 1 to 17 of Yin et al. (2020).

Departure: a candidate's own vector always joins the modules' in equation 7. Without it, a network
that lacks FUTURE would know nothing of the candidates for the first place.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from reorder_summary.training.bilstm import BiLstm, Lstm
from reorder_summary.training.settings import ATTENTION_HEADS, POINTER_MODULES, TrainingSettings

Encoded = dict[str, Tensor]
"""What the decoder reads of a batch of texts. Index `count` stands for "no sentence yet"."""

DROPOUT = 0.1
ATTENTION_LAYERS = 2
HISTORY_DISTANCES = {"history-1": 1, "history-2": 2}
# Not infinite, so that the steps that pad a short text give no NaN.
_EXCLUDED = -1e9


def _attention_layers(size: int) -> nn.ModuleList:
    return nn.ModuleList(
        nn.TransformerEncoderLayer(size, ATTENTION_HEADS, 2 * size, DROPOUT, batch_first=True)
        for _ in range(ATTENTION_LAYERS)
    )


class PairwiseModule(nn.Module):
    """FUTURE (equations 9 to 11) and HISTORY (13 to 15), which differ only in what they learn."""

    def __init__(self, size: int) -> None:
        super().__init__()
        width = size // 2
        self.candidate = nn.Linear(size, width)
        self.other = nn.Linear(size, width, bias=False)
        self.hidden = nn.Linear(width, width)
        self.classes = nn.Linear(width, 2)
        self.into_pointer = nn.Linear(width + 2, size, bias=False)

    def forward(self, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """Features and class logits, indexed by text, other sentence and candidate."""
        pairs = (self.other(sentences)[:, :, None] + self.candidate(sentences)[:, None]).relu()
        features = self.hidden(pairs).relu()
        return features, self.classes(features)

    def contribution(self, features: Tensor, logits: Tensor) -> Tensor:
        """This module's share of U·M in equation 7, which is linear and so is applied at once."""
        share: Tensor = self.into_pointer(torch.cat([features, logits.softmax(dim=-1)], dim=-1))
        return share


class MaskedAttentionDecoder(nn.Module):
    """The decoder of the MSA baseline (after Wang and Wan 2019), in place of the LSTM."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = _attention_layers(size)
        self.frequencies = nn.Buffer(1e-4 ** (torch.arange(0, size, 2) / size))

    def forward(self, inputs: Tensor, start: Tensor) -> Tensor:
        steps = torch.arange(inputs.shape[1], device=inputs.device)
        angles = steps[:, None] * self.frequencies
        states = inputs + start[:, None] + torch.cat([angles.sin(), angles.cos()], dim=1)
        for layer in self.layers:
            states = layer(states, src_mask=steps[None] > steps[:, None])
        return states


class PointerNetwork(nn.Module):
    """Reads a text, and then points at each next sentence in turn."""

    def __init__(self, word_table: Tensor, settings: TrainingSettings) -> None:
        super().__init__()
        size = settings.hidden_size
        assert size is not None
        table = nn.Embedding(len(word_table), word_table.shape[1], _weight=word_table)
        self.embed = nn.Sequential(table, nn.Dropout(DROPOUT))
        self.sentence_encoder = BiLstm(word_table.shape[1], size)
        self.paragraph_encoder = _attention_layers(size)
        self.decoder = (
            MaskedAttentionDecoder(size) if settings.variant == "msa" else Lstm(size, size)
        )
        self.query = nn.Linear(size, size)
        self.key = nn.Linear(size, size, bias=False)
        self.energy = nn.Linear(size, 1, bias=False)
        names = POINTER_MODULES if settings.variant in ("full", "mtl") else ()
        self.pairwise = nn.ModuleDict(
            {name: PairwiseModule(size) for name in names if name not in settings.without}
        )
        # In the multi-task baseline the modules train the encoder, and the decoder never sees them.
        self.decoder_reads_modules = settings.variant == "full"

    def read_sentences(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        vectors: Tensor = self.sentence_encoder(self.embed, input_ids, attention_mask.sum(dim=1))
        return vectors

    def encode(self, sentences: Tensor, present: Tensor) -> tuple[Encoded, dict[str, Tensor]]:
        """Encode padded texts (equations 4 and 5). Also gives each module's class logits."""
        in_context = sentences
        for layer in self.paragraph_encoder:
            in_context = layer(in_context, src_key_padding_mask=~present)
        total = (in_context * present[..., None]).sum(dim=1)
        encoded = {
            "sentences": nn.functional.pad(sentences, (0, 0, 0, 1)),
            "paragraph": total / present.sum(dim=1, keepdim=True),
            "keys": self.key(in_context),
        }
        logits = {}
        for name, module in self.pairwise.items():
            assert isinstance(module, PairwiseModule)
            features, logits[name] = module(sentences)
            if self.decoder_reads_modules:
                share = module.contribution(features, logits[name])
                is_history = name in HISTORY_DISTANCES
                encoded[name] = nn.functional.pad(share, (0, 0, 0, 0, 0, int(is_history)))
        return encoded, logits

    def point(
        self, encoded: Encoded, states: Tensor, history: tuple[Tensor, Tensor], remaining: Tensor
    ) -> Tensor:
        """Equation 7: the log-probability of each candidate, for each of a text's decoder states.

        `history` has the sentences that each state placed one and two steps ago.
        """
        texts = torch.arange(states.shape[0], device=states.device)[:, None]
        total = self.query(states)[:, :, None] + encoded["keys"][:, None]
        for name, distance in HISTORY_DISTANCES.items():
            if name in encoded:
                total = total + encoded[name][texts, history[distance - 1]]
        if "future" in encoded:
            # Equation 12: the mean over the unplaced sentences, less the candidate itself.
            indices = torch.arange(remaining.shape[-1], device=states.device)
            future = encoded["future"] * (indices[:, None] != indices)[..., None]
            others = (remaining.sum(dim=-1, keepdim=True) - 1).clamp(min=1)
            weights = (remaining / others).to(future.dtype)
            total = total + (weights @ future.flatten(2)).reshape(total.shape)
        energies: Tensor = self.energy(total.tanh())[..., 0].float()
        return energies.masked_fill(~remaining, _EXCLUDED).log_softmax(dim=-1)

    def follow(self, encoded: Encoded, present: Tensor) -> Tensor:
        """Log-probabilities at each step, when the sentences are placed in the order given."""
        count = present.shape[1]
        steps = torch.arange(count, device=present.device)
        last, second_last = (torch.where(steps < back, count, steps - back) for back in (1, 2))
        states = self.decoder(encoded["sentences"][:, last], encoded["paragraph"])
        remaining = (steps >= steps[:, None]) & present[:, None]
        return self.point(encoded, states, (last[None], second_last[None]), remaining)

    def step(self, encoded: Encoded, prefixes: Tensor) -> Tensor:
        """Log-probabilities after each prefix of one text. A prefix opens with two "nothing"s."""
        start = encoded["paragraph"].expand(prefixes.shape[0], -1)
        states = self.decoder(encoded["sentences"][0][prefixes[:, 1:]], start)[:, -1]
        candidates = torch.arange(encoded["keys"].shape[1], device=prefixes.device)
        remaining = (prefixes[..., None] == candidates).sum(dim=1) == 0
        history = (prefixes[None, :, -1], prefixes[None, :, -2])
        return self.point(encoded, states[None], history, remaining[None])[0]
