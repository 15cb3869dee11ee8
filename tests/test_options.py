from dataclasses import fields

import pytest

from reorder_summary import (
    Arrangement,
    InputError,
    Reorderer,
    coherence_table,
    evaluate_ordering,
    in_reading_order,
    load_reorderer,
    read_documents,
    render_report,
    reorder_many,
    summarize_documents,
)
from reorder_summary.cli.summarize import summarize
from reorder_summary.options import Options
from reorder_summary.reorder.joint import JointReorderer

ABOUT_OUTPUT = {
    "paths",
    "all_notices",
    "stories",
    "max_stories",
    "grain",
    "seen",
    "each",
    "score",
    "output_format",
    "output",
    "resume",
    "report",
    "llm_timeout",
}


def test_the_library_takes_every_option_of_the_main_command_but_those_for_output():
    known = {field.name for field in fields(Options) if field.init}
    assert {option.name for option in summarize.params} - known == {*ABOUT_OUTPUT, "commercial"}


def test_the_seed_reaches_the_reorderer(articles):
    documents = read_documents(articles)
    first, again, other = (
        summarize_documents(documents, reorderer="random", seed=seed).indices for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_limit_and_strictness_reach_their_steps(story):
    with pytest.raises(InputError, match="more than the 2"):
        summarize_documents([" ".join(story)], reorderer="pointer", max_sentences=2)
    with pytest.raises(InputError, match="document 1: it holds no text"):
        summarize_documents([story[0], ""], strict=True)


def test_a_misspelt_option_is_an_error(story):
    with pytest.raises(TypeError, match="wrods"):
        summarize_documents(story, wrods=20)


def test_a_batch_passes_standalone_on(story):
    class Watches(Reorderer):
        name = "watches"

        def arrange(self, task):
            seen.append(task.standalone)
            return Arrangement(range(len(task.sentences)))

    seen = []
    for standalone in (True, False):
        list(reorder_many([story], Watches(), standalone=standalone))
    assert seen == [True, False]


class Backwards(Reorderer):
    name = "backwards"

    def arrange(self, task):
        return Arrangement(range(len(task.sentences))[::-1])


def test_a_subclass_with_only_arrange_works_everywhere(story, metric):
    mine, articles = Backwards(), [" ".join(story)]
    assert load_reorderer(mine) is mine
    assert summarize_documents(articles, reorderer=mine, keep_first=True).indices == [0, 3, 2, 1]
    (ordering,) = reorder_many([story], mine, documents=[articles], standalone=True)
    assert ordering.sentences == in_reading_order(story, mine, documents=articles) == story[::-1]
    entry = {"sentences": story, "documents": articles}
    assert len(evaluate_ordering(mine, [entry]).orders) == 1
    table = coherence_table([entry], [mine], metric=metric, order=False, rating=False)
    assert table.rows[1].reorderer == "backwards"
    assert "What backwards changed" in render_report(story, mine, documents=articles, score=False)


def test_without_explain_the_default_summary_does_not_run_the_reorderer(articles, monkeypatch):
    documents = read_documents(articles)
    explained = summarize_documents(documents)
    monkeypatch.setattr(JointReorderer, "arrange", lambda *_: pytest.fail("it ran"))
    quick = summarize_documents(documents, explain=False)
    assert quick == explained
    assert explained.explanation[0].confidence and quick.explanation[0].confidence is None
