import json
import shutil

from reorder_summary import OrderScorer, Rater, Signature, evaluate_ordering

QUICK = ["--reorderer", "random", "--no-order", "--no-rating", "--format", "json"]


def test_any_value_comes_back_whole():
    fields = {"query": "a|b: 50%\nmore", "seed": "0"}
    signature = Signature.of(fields | {"unstated": None})
    assert signature.fields == fields
    assert signature.count("|") == 1 == len(signature.splitlines())


def test_every_score_has_one(metric, story):
    signed = [
        metric,
        metric.score(story),
        OrderScorer(),
        Rater(),
        evaluate_ordering("random", [story]),
    ]
    assert all("version" in each.signature.fields for each in signed)


def test_a_table_s_names_its_summariser_budget_and_data(run, articles, metric, tmp_path):
    def signed(folder, *options):
        return Signature(json.loads(run("table", folder, *QUICK, *options).stdout)["signature"])

    usual, other = signed(articles), signed(articles, "--summarizer", "lexrank", "--sentences", 3)
    assert usual.startswith(metric.signature)
    assert (usual.fields["summarizer"], usual.fields["budget"]) == ("textrank", "words=100")
    assert (other.fields["summarizer"], other.fields["budget"]) == ("lexrank", "sentences=3")
    copy = shutil.copytree(articles, tmp_path / "docs")
    assert signed(copy) == usual
    (copy / "more.txt").write_text("It rained.")
    assert signed(copy).fields["data"] != usual.fields["data"]
