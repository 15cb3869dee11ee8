"""The network of `joint`, and its training: which sentence of each pair is first, and which next.

One pass of an encoder reads a whole set, and then a head relates each pair.
"""

from __future__ import annotations

import random
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, softplus
from transformers import AttentionInterface, PreTrainedModel

from reorder_summary.arrays import Floats
from reorder_summary.errors import InputError
from reorder_summary.eval.metrics import kendall_tau
from reorder_summary.reorder.base import canonical_order
from reorder_summary.reorder.joint import (
    OWN_DECODER,
    BlendedRelations,
    Editors,
    JointGraphs,
    JointReorderer,
    RelateTexts,
    Tokens,
    blended,
    pack,
    pointer_precedence,
    relate,
    split_into_windows,
)
from reorder_summary.reorder.pointer import PointerReorderer
from reorder_summary.runtime.folder import DECODER_FILE, WEIGHTS_FILE
from reorder_summary.runtime.session import TextTokenizer
from reorder_summary.training.data import Text, TrainingData
from reorder_summary.training.encoders import WordVectors, load_encoder, window_of
from reorder_summary.training.export import (
    Decoding,
    ExportJob,
    ExportReport,
    halve,
    quantise,
    to_onnx,
    write_first_faithful,
)
from reorder_summary.training.settings import TrainingSettings
from reorder_summary.types import as_sentences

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

Shuffled = list[tuple[int, Tokens]]
"""Each sentence's true place, and its tokens."""

HEAD_RATE_FACTOR = 10
SUCCESSION_LOSS_WEIGHT = 0.1
_LENGTH_STEP = 16
# An encoding holds far more than its ids, so only this many exist at once.
_ENCODED_AT_ONCE = 10_000

OUTPUT = "One pass gives the precedence and succession of every pair."
"""For the model's card."""

# Attention costs the square of the window.
LONGEST_WINDOW = 512
FEWEST_IN_A_WINDOW = 3

CALIBRATION_TEXTS = 8
CHECKED_TEXTS = 12


_SHARES = np.arange(1, 10) / 10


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


class JointObjective:
    """The examples and the loss of `joint`, for the training loop."""

    accuracy_name = "pairs"

    def __init__(
        self, model: JointNetwork, tokenizer: TextTokenizer, window: int, settings: TrainingSettings
    ) -> None:
        self.model = model
        self.tokenizer = tokenizer
        self._ids: dict[str, Tokens] = {}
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
        self._tokenise(texts)
        examples: list[Shuffled] = []
        for text in texts:
            sentences = [self._ids[sentence] for sentence in text]
            for run in split_into_windows(sentences, self.window):
                if len(run) > 1:
                    places = rng.sample(range(len(run)), len(run))
                    examples.append([(place, sentences[run[place]]) for place in places])
        return examples

    def _tokenise(self, texts: Sequence[Text]) -> None:
        """Each sentence once, however many epochs read it."""
        unseen = list(dict.fromkeys(s for text in texts for s in text if s not in self._ids))
        for start in range(0, len(unseen), _ENCODED_AT_ONCE):
            batch = unseen[start : start + _ENCODED_AT_ONCE]
            encodings = self.tokenizer.encode_batch(batch)
            self._ids.update(zip(batch, (array("i", e.ids) for e in encodings), strict=True))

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
    """What `relate` gives for each packed row, along one diagonal, made on the device."""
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


def describe(settings: TrainingSettings, encoder_name: str) -> str:
    """The line that `reorder-summary models` and the card show."""
    cut = f" cut to {settings.layers} layers" if settings.layers else ""
    return f"{encoder_name}{cut}, fine-tuned on whole sets of sentences"


def build(
    data: TrainingData, settings: TrainingSettings, vectors: WordVectors | None
) -> JointObjective:
    """A new network on the encoder that the settings name."""
    encoder, subwords = load_encoder(settings.encoder, settings.layers, settings.freeze)
    window = min(window_of(encoder) or LONGEST_WINDOW, LONGEST_WINDOW)
    longest = min(settings.max_tokens, window // FEWEST_IN_A_WINDOW)
    tokenizer = TextTokenizer(subwords, max_tokens=longest, lowercase=data.is_lowercase)
    network = JointNetwork(encoder)
    network.reader.check(settings.encoder)
    return JointObjective(network, tokenizer, window, settings)


def export(objective: JointObjective, job: ExportJob) -> tuple[ExportReport, list[Decoding]]:
    """Write the graphs. Measure them with the pointer network, if there is one, and without."""
    report = _write_graphs(objective, job.data, job.out)
    read = cache(JointGraphs(job.out, objective.tokenizer, objective.window))
    by_share: dict[float, RelateTexts] = {0.0: read}
    if job.pointer:
        share = _choose_blend_share(read, job.pointer, job.data.validation)
        by_share = {share: BlendedRelations(read, job.pointer, share), **by_share}
    decodings = []
    for share, relations in by_share.items():
        orders = map(
            JointReorderer("", relations, Editors.for_folder(job.out)).order, job.data.validation
        )
        decodings.append(Decoding(OWN_DECODER, False, fmean(map(kendall_tau, orders)), share))
    return report, decodings


def _write_graphs(objective: JointObjective, data: TrainingData, out: Path) -> ExportReport:
    """Two graphs: the encoder, and the head that relates pairs."""
    network = objective.model.cpu().eval()
    checked = _windows(objective, data.validation[:CHECKED_TEXTS])
    expected = np.concatenate([_in_torch(objective, sentences) for _, sentences in checked])

    example = [[1, 2, 3], [1, 2], [2, 3, 3, 1], [1], [3]]
    packed = {name: torch.from_numpy(array) for name, array in pack([example, [[1]]]).items()}
    encoder = to_onnx(network.reader, packed, ["states"])
    inputs = {"states": network.reader(**packed)[0].detach()}
    inputs |= {name: torch.from_numpy(array) for name, array in relate(example).items()}
    axes = dict.fromkeys(inputs, (0, 1)) | {"states": (0,)}
    head = to_onnx(network.head, inputs, ["precedence", "succession"], axes)

    calibration = _windows(objective, data.train[:CALIBRATION_TEXTS])
    small = quantise(encoder, (pack([sentences]) for _, sentences in calibration))

    def in_files() -> Floats:
        read = JointGraphs(out, objective.tokenizer, objective.window)
        return np.concatenate([_above_diagonal(read(text).precedence) for text, _ in checked])

    return write_first_faithful(
        {
            "8-bit": {out / WEIGHTS_FILE: small, out / DECODER_FILE: halve(head)},
            "32-bit": {out / WEIGHTS_FILE: encoder, out / DECODER_FILE: head},
        },
        expected,
        in_files,
    )


def _windows(objective: JointObjective, texts: Sequence[Text]) -> list[tuple[Text, list[Tokens]]]:
    """As much of each text as one pass reads, sorted so that the logits have both signs."""
    found: list[tuple[Text, list[Tokens]]] = []
    for text in map(sorted, texts):
        sentences: list[Tokens] = [each.ids for each in objective.tokenizer.encode_texts(text)]
        count = sum(end <= objective.window for end in accumulate(map(len, sentences)))
        found.append((tuple(text[:count]), sentences[:count]))
    return found


@torch.no_grad()
def _in_torch(objective: JointObjective, sentences: list[Tokens]) -> Floats:
    precedence, _ = objective.read([list(enumerate(sentences))])
    return _above_diagonal(precedence.double().numpy())


def _above_diagonal(matrix: Floats) -> Floats:
    return matrix[np.triu_indices(len(matrix), 1)]


def _choose_blend_share(
    read: RelateTexts, pointer: PointerReorderer, texts: Sequence[Text]
) -> float:
    """The share with the lowest log-loss, which is steadier than τ."""
    losses = np.zeros(len(_SHARES))
    for text in texts:
        canonical = np.array(canonical_order(as_sentences(text)))
        given = tuple(text[index] for index in canonical)
        true = canonical[:, None] < canonical
        own, other = read(given).precedence[true], pointer_precedence(pointer, given)[true]
        losses += [np.logaddexp(0, -blended(own, other, share)).mean() for share in _SHARES]
    return float(_SHARES[losses.argmin()])
