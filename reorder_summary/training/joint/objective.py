"""The joint network's loss: which sentence of each pair is first, and which one comes next."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad, softplus

from reorder_summary.reorder.joint_text import Tokens, pack, split_into_windows
from reorder_summary.runtime.tokens import TextTokenizer
from reorder_summary.training.joint.model import JointNetwork
from reorder_summary.training.pairwise.recipes import Text
from reorder_summary.training.settings import TrainingSettings
from reorder_summary.training.token_cache import TokenCache

Shuffled = list[tuple[int, Tokens]]
"""Each sentence's true place, and its tokens."""

HEAD_RATE_FACTOR = 10
SUCCESSION_LOSS_WEIGHT = 0.1
_LENGTH_STEP = 16


class JointObjective:
    accuracy_name = "pairs"

    def __init__(
        self, model: JointNetwork, tokenizer: TextTokenizer, window: int, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self._tokens = TokenCache(tokenizer)
        self.window = window
        self.settings = settings

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.settings.learning_rate
        return [
            {"params": list(self.model.reader.parameters()), "lr": rate},
            {"params": list(self.model.head.parameters()), "lr": rate * HEAD_RATE_FACTOR},
        ]

    def examples(self, texts: Sequence[Text], rng: random.Random) -> list[Shuffled]:
        """A text longer than the window is trained on in runs of sentences."""
        examples: list[Shuffled] = []
        for sentences in self._tokens.ids_of(texts):
            for run in split_into_windows(sentences, self.window):
                if len(run) > 1:
                    places = rng.sample(range(len(run)), len(run))
                    examples.append([(place, sentences[run[place]]) for place in places])
        return examples

    def size(self, example: Shuffled) -> int:
        return sum(len(tokens) for _, tokens in example)

    def read(self, batch: Sequence[Shuffled]) -> tuple[Tensor, Tensor]:
        """Precedence and succession logits over all the batch's sentences, in their true order."""
        device = self.model.head.read.weight.device
        rows = [[tokens for _, tokens in example] for example in batch]
        ids, owners = (torch.from_numpy(array).to(device) for array in pack(rows).values())
        # The CPU's kernels are compiled for each new shape, so shapes must recur.
        extra = min(-ids.shape[1] % _LENGTH_STEP, self.window - ids.shape[1])
        ids, owners = pad(ids, (0, extra)), pad(owners, (0, extra))
        states = self.model.reader(ids, owners)[owners > 0]
        relations = relate_batch(ids, owners)
        texts = _text_numbers(batch, device)
        with torch.autocast(device.type, enabled=False):
            logits = self.model.head(states.float(), *relations, texts[:, None] != texts)
        places = torch.tensor([place for example in batch for place, _ in example], device=device)
        true = (texts * len(texts) + places).argsort()
        precedence, succession = (matrix[true][:, true] for matrix in logits)
        return precedence, succession

    def loss(self, batch: Sequence[Shuffled]) -> tuple[Tensor, int]:
        """The mean over sentences, so a text counts in proportion to its cost."""
        precedence, succession = self.read(batch)
        loss = _loss(precedence, succession, _text_numbers(batch, precedence.device))
        return loss, sum(map(self.size, batch))

    @torch.no_grad()
    def validate(self, texts: Sequence[Text]) -> tuple[float, float]:
        self.model.eval()
        losses, hits = [], []
        for example in self.examples(texts, random.Random(0)):
            precedence, succession = self.read([example])
            losses.append(
                _loss(precedence, succession, _text_numbers([example], succession.device))
            )
            true_pairs = torch.ones_like(precedence, dtype=torch.bool).triu(1)
            hits.append((precedence[true_pairs] > 0).float().mean())
        return float(torch.stack(losses).mean()), float(torch.stack(hits).mean())


def relate_batch(ids: Tensor, owners: Tensor) -> list[Tensor]:
    """What `packing.relate` gives for each packed row, along one diagonal, made on the device."""
    texts, places = (owners > 0).nonzero(as_tuple=True)
    opens = (owners.diff(dim=1, prepend=owners.new_zeros(len(owners), 1)) > 0)[texts, places]
    sentences = opens.cumsum(dim=0) - 1
    members = sentences == sentences[opens][:, None]
    # Numbered within each text, so that no word is repeated by another text's sentence.
    vocabulary, words = (ids[texts, places] * len(ids) + texts).unique(return_inverse=True)  # type: ignore[no-untyped-call]
    uses = members.new_zeros(len(members), len(vocabulary))
    uses[sentences, words] = True
    return [each.float() for each in (members & opens, members, uses[:, words] & ~members)]


def _text_numbers(batch: Sequence[Shuffled], device: torch.device) -> Tensor:
    return torch.tensor([n for n, example in enumerate(batch) for _ in example], device=device)


def _loss(precedence: Tensor, succession: Tensor, texts: Tensor) -> Tensor:
    others = (texts[:, None] == texts).fill_diagonal_(False)
    partners = others.sum(dim=1)
    ordering = (softplus(-precedence) * others.triu(1)).sum(dim=1) * 2 / partners
    candidates = succession.masked_fill(~others, -torch.inf)
    steps = others.diagonal(1)
    surprise = -sum(candidates.log_softmax(dim=axis).diagonal(1)[steps] for axis in (0, 1)) / 2
    total: Tensor = ordering.mean() + SUCCESSION_LOSS_WEIGHT * torch.as_tensor(surprise).mean()
    return total
