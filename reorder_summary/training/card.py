"""Write the card that describes a model folder."""

from __future__ import annotations

from typing import Any

from reorder_summary.runtime.folder import ModelConfig
from reorder_summary.training.pairwise.recipes import RECIPES
from reorder_summary.training.settings import family_module

_LISTED_SETTINGS = (
    "epochs",
    "token_budget",
    "max_minutes",
    "batch_size",
    "batch_tokens",
    "layers",
    "optimizer",
    "learning_rate",
    "freeze",
    "hidden_size",
    "vectors",
    "pair_loss_weight",
    "seed",
)


def render_card(config: ModelConfig, record: dict[str, Any]) -> str:
    data, export = record["data"], record["export"]
    stages = [record]
    while earlier := stages[0].get("started_from"):
        stages.insert(0, earlier)
    training = "\n".join(
        _describe_stage(stage, f"Training, stage {number}" if len(stages) > 1 else "Training")
        for number, stage in enumerate(stages, 1)
    )
    output = family_module(config.method, "defaults").OUTPUT
    if config.decoder == "beam":
        result = f"With beam search it is {record['decodings'][0]['tau']:.3f}."
        if config.blend_share:
            alone = record["decodings"][1]["tau"]
            result += (
                f" That is with a share of {config.blend_share}, chosen on these texts, for the "
                f"blended pointer network. Alone it is {alone:.3f}."
            )
    else:
        result = _describe_decodings(record["decodings"])
    measured = "the torch model" if record["decodings"][0].get("of_torch") else "this file"
    return f"""\
# {config.method}

{config.description}. {output}

The weights are ONNX, {export["weights"]}. On validation text, {export["logits"]:,} of their \
logits correlate at {export["correlation"]:.4f} with the torch model's.

Licence: {record["licence"]}

{training}
## Validation

Kendall's τ of {measured} on {data["validation_texts"]:,} texts from `{data["validation_name"]}` \
that it was not trained on.
{result}
"""


def _describe_decodings(decodings: list[dict[str, Any]]) -> str:
    directions = {False: "one", True: "both"}
    rows = "\n".join(
        f"| {row['decoder']} | {directions[row['both_directions']]} | {row['tau']:.3f} |"
        for row in decodings
    )
    return f"""\
The first row is the default. It was chosen on these texts, so its figure is slightly optimistic.

| Decoder | Directions scored | τ |
|---|---|---|
{rows}"""


def _describe_stage(record: dict[str, Any], heading: str) -> str:
    settings, data, run = record["settings"], record["data"], record["run"]
    recipe = settings["recipe"]
    if settings.get("batch_tokens"):
        settings = settings | {"batch_size": None}
    listed = ", ".join(
        f"{name.replace('_', ' ')} {settings[name]}"
        for name in _LISTED_SETTINGS
        if settings.get(name) is not None
    )
    stopped = f"; step {run['kept_step']:,} kept" if run["kept_step"] < run["step"] else ""
    return f"""\
## {heading}

| | |
|---|---|
| Data | {data["texts"]:,} of the {data["available"]:,} texts in `{data["name"]}` |
| Recipe | {f"`{recipe}`. {RECIPES[recipe].__doc__}" if recipe else "Whole texts"} |
| Settings | {listed} |
| Run | {run["step"]:,} steps, {run["examples"]:,} {"pairs" if recipe else "texts"}, \
{run["tokens"]:,} tokens, {run["seconds"] / 60:.1f} minutes on {run["device"]} in \
{run["precision"]}{stopped} |
| Validation τ after it | {record["decodings"][0]["tau"]:.3f} |
"""
