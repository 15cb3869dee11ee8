import math

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

import numpy as np  # noqa: E402

from reorder_summary.training.data import TrainingData  # noqa: E402
from reorder_summary.training.encoders import BiLstm  # noqa: E402
from reorder_summary.training.pointer import build, module_targets  # noqa: E402
from reorder_summary.training.settings import choose_settings  # noqa: E402

SHORT = ["a b", "c", "b b a c"]
LONG = ["a", "b c a b c a b c", "c a", "a a", "b", "c c c"]
SYSTEMS = [
    {},
    {"without": ("future",)},
    {"without": ("history-1", "history-2")},
    {"variant": "baseline"},
    {"variant": "msa"},
    {"variant": "mtl"},
]


def make(**switches):
    torch.manual_seed(0)
    data = TrainingData([SHORT, LONG], [SHORT], 2, "", "")
    vectors = {word: np.eye(4, dtype=np.float32)[row] for row, word in enumerate("abc")}
    objective = build(data, choose_settings("pointer", hidden_size=32, **switches), vectors)
    objective.model.eval()
    return objective


def encode(objective, text):
    ids = [torch.tensor([e.ids]) for e in objective.tokenizer.encode_texts(text)]
    vectors = torch.cat([objective.model.read_sentences(x, torch.ones_like(x)) for x in ids])
    return objective.model.encode(vectors[None], torch.ones(1, len(text), dtype=torch.bool))[0]


@pytest.mark.parametrize("switches", SYSTEMS, ids=str)
def test_results_do_not_depend_on_padding_or_batch_neighbours(switches):
    objective = make(**switches)
    alone, padded = objective.read([SHORT]), objective.read([LONG] * 30 + [SHORT])
    assert torch.allclose(alone.losses, padded.losses[-2:], atol=1e-5)


@pytest.mark.parametrize("switches", SYSTEMS, ids=str)
def test_training_in_the_true_order_matches_decoding_a_shuffle(switches):
    objective = make(**switches)
    shuffle = [3, 0, 5, 1, 4, 2]
    places = [shuffle.index(sentence) for sentence in range(6)]
    encoded = encode(objective, [LONG[index] for index in shuffle])
    expected = objective.read([LONG]).log_probabilities[0]
    for step in range(6):
        found = objective.model.step(encoded, torch.tensor([[6, 6, *places[:step]]]))[0]
        assert torch.allclose(found[places[step:]], expected[step, step:], atol=1e-5)


def test_a_step_follows_equations_7_to_17():
    objective = make()
    model, encoded = objective.model, encode(objective, LONG)
    s, placed, unplaced = encoded["sentences"][0], [4, 1], [0, 2, 3, 5]

    def m(name, candidate, other):
        module = model.pairwise[name]
        v = module.hidden((module.candidate(s[candidate]) + module.other(s[other])).relu()).relu()
        return module.into_pointer(torch.cat([v, module.classes(v).softmax(dim=0)]))

    state = model.decoder(s[None, [6, *placed]], encoded["paragraph"])[0, -1]
    energies = []
    for u in unplaced:
        future = sum(m("future", u, other) for other in unplaced if other != u) / 3
        modules = m("history-1", u, 1) + m("history-2", u, 4) + future
        energies.append(model.energy((model.query(state) + encoded["keys"][0, u] + modules).tanh()))
    found = model.step(encoded, torch.tensor([[6, 6, *placed]]))[0]
    assert torch.allclose(found[unplaced], torch.cat(energies).log_softmax(dim=0), atol=1e-5)


@pytest.mark.parametrize(("variant", "reaches_decoder"), [("full", True), ("mtl", False)])
def test_only_the_full_network_decodes_with_its_modules(variant, reaches_decoder):
    objective = make(variant=variant)
    weights = [module.classes.weight for module in objective.model.pairwise.values()]
    by_pointer = torch.autograd.grad(
        objective.read([LONG]).losses.sum(), weights, allow_unused=True
    )
    assert [gradient is not None for gradient in by_pointer] == [reaches_decoder] * 3
    assert all(g.abs().sum() > 0 for g in torch.autograd.grad(objective.loss([LONG])[0], weights))


@pytest.mark.parametrize(("name", "distance"), [("history-1", 1), ("history-2", 2)])
def test_history_learns_every_positive_and_a_sample_of_negatives(name, distance):
    present = torch.arange(7) < torch.tensor([[7], [3]])
    chosen, true = module_targets(name, present)
    expected = [[t, i, i + distance] for t, n in enumerate([7, 3]) for i in range(n - distance)]
    assert (chosen & true).nonzero().tolist() == expected
    assert (chosen & ~true).sum() == math.ceil(len(expected) / 2)
    assert not chosen[1, 3:].any() and not chosen[1, :, 3:].any()


def test_the_bilstm_matches_torch_on_each_sentence_alone():
    ours, embed = BiLstm(4, 6), torch.nn.Embedding(9, 4)
    theirs = torch.nn.LSTM(4, 3, bidirectional=True)
    reverse = {f"{name}_reverse": w for name, w in ours.backwards.cell.state_dict().items()}
    theirs.load_state_dict(ours.forwards.cell.state_dict() | reverse)
    ids, lengths = torch.arange(15).reshape(3, 5) % 9, torch.tensor([5, 1, 3])
    expected = [theirs(embed(row[:n]))[1][0].flatten() for row, n in zip(ids, lengths, strict=True)]
    assert torch.allclose(ours(embed, ids, lengths), torch.stack(expected), atol=1e-6)


def test_a_long_text_is_trained_on_whole_in_pieces():
    text = [str(number) for number in range(65)]
    pieces = make().examples([text], None)
    assert [sentence for piece in pieces for sentence in piece] == text
    assert list(map(len, pieces)) == [21, 22, 22]
