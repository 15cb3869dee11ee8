import gzip
import math

import numpy as np
import pytest
import spacy
from gensim.models import KeyedVectors

from reorder_summary import Coherence, InputError
from reorder_summary.coherence import DEFAULT_PIPELINE

GLOVE = "cats 1 0\ndogs 0 1\nthe 3 0\n"


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    """Finds Ann, Bob and Cy, and has no vectors."""
    nlp = spacy.blank("en")
    names = [{"label": "PERSON", "pattern": [{"LOWER": name}]} for name in ("ann", "bob", "cy")]
    nlp.add_pipe("entity_ruler").add_patterns(names)
    folder = tmp_path_factory.mktemp("pipeline")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def glove(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE)
    return tmp_path / "glove.txt"


def test_a_score_worked_out_by_hand(pipeline, glove):
    sentences = ["Ann Bob Cy cats", "ANN Ann Cats dogs", "dogs", "unknown"]
    score = Coherence(pipeline, glove).score(sentences)
    # The first pair shares all of its smaller set; each other pair has an empty set.
    assert score.entity == pytest.approx(1 / 3)
    assert score.embedding == pytest.approx((math.sqrt(0.5) + math.sqrt(0.5) + 0) / 3)
    assert score.at(0.8) == pytest.approx(0.8 / 3 + 0.2 * math.sqrt(2) / 3)


def test_dropping_stop_words_changes_the_score_and_the_signature(pipeline, glove):
    kept, dropped = (
        Coherence(pipeline, glove, drop_stop_words=drop).score(["the cats", "the dogs"])
        for drop in (False, True)
    )
    assert (kept.embedding, dropped.embedding) == pytest.approx((3 / math.sqrt(10), 0))
    assert kept.signature != dropped.signature


def test_the_signature_follows_the_content_of_the_vectors(pipeline, glove):
    before = Coherence(pipeline, glove).signature
    glove.write_text(GLOVE.replace("3", "4"))
    assert Coherence(pipeline, glove).signature != before


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("pack", [False, True])
def test_word2vec_files(pipeline, tmp_path, binary, pack):
    vectors = KeyedVectors(2)
    vectors.add_vectors(["cats", "dogs"], np.array([[1, 0], [3, 4]]))
    path = tmp_path / "vectors"
    vectors.save_word2vec_format(str(path), binary=binary)
    if pack:
        path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes()))
        path = path.with_suffix(".gz")
    assert Coherence(pipeline, path).score(["cats", "dogs"]).embedding == pytest.approx(0.6)


@pytest.mark.parametrize("content", [b"", b"not vectors at all\n", b"5 3\ncat 1 2 3\n", b"\0\xff"])
def test_a_bad_vector_file_is_named(pipeline, glove, content):
    glove.write_bytes(content)
    with pytest.raises(InputError, match=r"glove\.txt"):
        Coherence(pipeline, glove)


def test_an_unfit_pipeline_is_explained(pipeline, glove):
    with pytest.raises(InputError, match="no word vectors"):
        Coherence(pipeline)
    with pytest.raises(InputError, match="no entity recogniser"):
        Coherence("blank:en", glove)
    with pytest.raises(InputError, match="'en_nothing'"):
        Coherence("en_nothing")


def test_the_shipped_pipeline_finds_entities_and_related_words(metric):
    found = metric.entities("Angela Merkel flew to Paris on Monday.")
    assert found == {"angela merkel", "paris", "monday"}
    related, unrelated = (metric.score(["Police", word]).embedding for word in ("officers", "cake"))
    assert related > unrelated + 0.2


@pytest.mark.parametrize("sentences", [[], ["Alone."]])
def test_fewer_than_two_sentences_have_no_score(metric, sentences):
    assert metric.score(sentences).at(0.5) is None


@pytest.mark.parametrize("weight", [-0.1, 1.1, math.nan])
def test_lambda_is_checked(metric, story, weight):
    with pytest.raises(InputError, match="between 0 and 1"):
        metric.score(story).at(weight)


def test_the_shipped_pipeline_tokenises_as_when_spacy_loads_it_unaided(metric):
    text = "Mr. O'Neil's $3.5m (U.S.) well-known deal can't wait--see www.example.org/a?b=1 :)"
    unaided = spacy.load(DEFAULT_PIPELINE)
    assert [token.text for token in metric._nlp(text)] == [token.text for token in unaided(text)]
    assert metric._nlp.tokenizer.rules == unaided.tokenizer.rules
