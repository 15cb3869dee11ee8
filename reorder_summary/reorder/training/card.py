"""Write the card that describes a model folder."""

from __future__ import annotations

from typing import Any

from reorder_summary.reorder.folder import ModelConfig
from reorder_summary.reorder.training.pairs import RECIPES


def render_card(config: ModelConfig, record: dict[str, Any]) -> str:
    data, export = record["data"], record["export"]
    stages = [record]
    while earlier := stages[0].get("started_from"):
        stages.insert(0, earlier)
    training = "\n".join(_describe_stage(stage, number) for number, stage in enumerate(stages, 1))
    directions = {False: "one", True: "both"}
    decodings = "\n".join(
        f"| {row['decoder']} | {directions[row['both_directions']]} | {row['tau']:.3f} |"
        for row in record["decodings"]
    )
    return f"""\
# {config.method}

{config.description}. It gives the log-odds that one sentence precedes another.

The weights are ONNX, {export["weights"]}. On {export["pairs"]} validation pairs, their logits \
correlate at {export["correlation"]:.4f} with the torch model's.

Licence: {record["licence"]}

{training}
## Validation

Kendall's τ of this file on {data["validation_texts"]:,} texts from `{data["validation_name"]}` \
that it was not trained on.
The first row is the default. It was chosen on these texts, so its figure is slightly optimistic.

| Decoder | Directions scored | τ |
|---|---|---|
{decodings}
"""


def _describe_stage(record: dict[str, Any], number: int) -> str:
    settings, data, run = record["settings"], record["data"], record["run"]
    return f"""\
## Training, stage {number}

| | |
|---|---|
| Data | {data["texts"]:,} of the {data["available"]:,} texts in `{data["name"]}` |
| Recipe | `{settings["recipe"]}`. {RECIPES[settings["recipe"]].__doc__} |
| Settings | epochs {settings["epochs"]}, batch size {settings["batch_size"]}, \
learning rate {settings["learning_rate"]:g}, seed {settings["seed"]} |
| Run | {run["step"]:,} steps, {run["pairs"]:,} pairs, {run["tokens"]:,} tokens, \
{run["seconds"] / 60:.1f} minutes on {run["device"]} in {run["precision"]} |
| Validation τ after it | {record["decodings"][0]["tau"]:.3f} |
"""
