import random

import pytest

ORDINALS = ["first", "second", "third", "fourth"]
ANIMALS = ["cat", "dog", "owl", "fox", "hen", "elk"]


@pytest.fixture(scope="session")
def counting_corpus(tmp_path_factory, json_lines):
    """Texts whose order a tiny model can learn in seconds."""
    rng = random.Random(0)
    rows = [{"sentences": [f"{o} {rng.choice(ANIMALS)}." for o in ORDINALS]} for _ in range(200)]
    path = tmp_path_factory.mktemp("corpus") / "counting.jsonl"
    path.write_text(json_lines(rows))
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    torch = pytest.importorskip("torch", reason="needs the train extra")
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *ORDINALS, *ANIMALS]
    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    config = transformers.AlbertConfig(
        vocab_size=1024,
        embedding_size=16,
        hidden_size=32,
        intermediate_size=64,
        num_attention_heads=2,
        num_hidden_layers=2,
        max_position_embeddings=32,
        hidden_dropout_prob=0.05,
        initializer_range=0.2,
    )
    folder = tmp_path_factory.mktemp("encoder") / "tiny-albert"
    torch.manual_seed(0)
    transformers.AlbertModel(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder
