import pytest
from hypothesis import given
from hypothesis import strategies as st

from reorder_summary import InputError, load_reorderer
from reorder_summary.reorder.joint import relate, split_into_windows

BEYOND_A_WINDOW = [
    f"He also said that plan {n} would take more time, and more money." for n in range(70)
]


def test_sentences_in_different_windows_are_compared(joint, story):
    texts = [story[-1], *BEYOND_A_WINDOW, story[0]]
    assert joint.read(texts).precedence[-1, 1:-1].min() > 0


@given(st.lists(st.integers(1, 10), min_size=1, max_size=40))
def test_windows_hold_every_sentence_once(lengths):
    runs = split_into_windows([[0] * length for length in lengths], 30)
    assert [index for run in runs for index in run] == list(range(len(lengths)))
    assert all(0 < sum(lengths[index] for index in run) <= 30 for run in runs)


def test_repeats_mark_the_tokens_that_a_sentence_shares():
    assert relate([[1, 7], [1, 8, 7]])["repeats"].tolist() == [[0, 0, 1, 0, 1], [1, 1, 0, 0, 0]]


def test_cuda_is_used_when_asked_for_and_never_silently_replaced(monkeypatch):
    import onnxruntime

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(InputError, match="onnxruntime-gpu"):
        load_reorderer(device="cuda")

    asked, real = [], onnxruntime.InferenceSession

    def falls_back(weights, options, providers):
        asked.append(providers[0])
        return real(weights, options, providers=providers[1:])

    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(onnxruntime, "InferenceSession", falls_back)
    with pytest.raises(InputError, match="could not start on cuda"):
        load_reorderer(device="cuda")
    assert asked == ["CUDAExecutionProvider"]
