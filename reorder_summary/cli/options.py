"""Options that several commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click

from reorder_summary.cli.console import show_all_notices
from reorder_summary.cli.files import check_destination
from reorder_summary.errors import InputError
from reorder_summary.licensing import DEFAULT_MODEL, commercial_use, is_commercial
from reorder_summary.options import DEFAULT_MAX_SENTENCES, Options, check_lambda
from reorder_summary.reorder.registry import maximises_metric
from reorder_summary.summarize import llm as language_model

Command = TypeVar("Command", bound=Callable[..., Any])

_SCORE_SETTINGS = ("lambda_", "spacy_model", "vectors", "drop_stop_words")
POSITIVE = click.IntRange(min=1)
REORDERER_HELP = "A name that `reorder-summary models` lists, a model folder, or module:object."


def lambda_value(text: str) -> float:
    """Unlike click's FloatRange, this refuses nan."""
    try:
        return check_lambda(float(text))
    except (ValueError, InputError):
        raise click.BadParameter(f"{text!r} is not a number between 0 and 1") from None


def reorderer_name(text: str) -> str:
    """As under `python -m`, a module in the current folder can be named."""
    if ":" in text and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return text


def destination(text: str) -> Path:
    try:
        return check_destination(Path(text))
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def llm_command(text: str) -> language_model.Command:
    try:
        return language_model.Command.parse(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def take_options(given: dict[str, Any]) -> Options:
    """Move every choice that `Options` knows out of a command's arguments."""
    if given.get("llm"):
        given["llm"] = replace(given["llm"], time_limit=given.pop("llm_timeout"))
    elif "llm_timeout" in given and was_given("llm_timeout"):
        raise click.UsageError("--llm-timeout goes with --llm")
    known = (field.name for field in fields(Options))
    return Options(**{name: given.pop(name) for name in known if name in given})


def wants_score(asked: bool | None, chosen: Options) -> bool:
    """Commercial use has no score unless one is asked for."""
    wanted = not is_commercial() if asked is None else asked
    if not wanted and not maximises_metric(chosen.reorderer):
        for option in click.get_current_context().command.params:
            if option.name in _SCORE_SETTINGS and was_given(option.name):
                raise click.UsageError(
                    f"{option.opts[0]} sets up the score, which is left out; drop it or add --score"
                )
    return wanted


def only_scores_by_default(chosen: Options) -> bool:
    """Whether the metric is the default one, and the reorderer does not need it."""
    is_changed = chosen.spacy_model or chosen.vectors or chosen.drop_stop_words
    return not is_changed and not maximises_metric(chosen.reorderer)


def _enter_commercial_use(context: click.Context, option: click.Parameter, is_on: bool) -> None:
    context.with_resource(commercial_use(is_on))


commercial = click.option(
    "--commercial",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_enter_commercial_use,
    help="Use joint-open and no score, and refuse any file that is for non-commercial use only.",
)

all_notices = click.option(
    "--all-notices",
    is_flag=True,
    expose_value=False,
    callback=lambda context, option, is_on: show_all_notices() if is_on else None,
    help="Show every notice, however many there are of one kind.",
)

score = click.option(
    "--score/--no-score",
    default=None,
    help="Give the coherence score.  [default: yes, but not with --commercial]",
)


def several_reorderers(default: Sequence[str]) -> Callable[[Command], Command]:
    return click.option(
        "--reorderer",
        "names",
        type=reorderer_name,
        metavar="NAME|DIR",
        multiple=True,
        default=default,
        help=f"{REORDERER_HELP} May be repeated.",
    )


def several_lambdas(default: Sequence[float]) -> Callable[[Command], Command]:
    return click.option(
        "--lambda",
        "lambdas",
        type=lambda_value,
        metavar="L",
        multiple=True,
        default=default,
        help="Weight of shared entities, from 0 to 1. May be repeated.",
    )


text_field = click.option(
    "--text-field", metavar="NAME", help="The JSON field or CSV column of the text."
)

abbreviations = click.option(
    "--abbreviation",
    "abbreviations",
    metavar="WORD",
    multiple=True,
    help="A word whose full stop ends no sentence. May be repeated.",
)

language = click.option(
    "--language",
    metavar="CODE",
    help="Such as de, es or fr.  [default: told from the text]",
)

polish = click.option(
    "--polish", is_flag=True, help="Fill in names and dates from the articles, as an editor would."
)

llm = _together(
    click.option(
        "--llm",
        type=llm_command,
        metavar="COMMAND",
        help="Let your own language model choose the sentences. It is sent part of the articles.",
    ),
    click.option(
        "--llm-timeout",
        type=POSITIVE,
        metavar="SECONDS",
        default=language_model.TIME_LIMIT,
        help="How long to wait for each of its answers.",
    ),
)


def summary_settings(summarizer: str, *, several: bool = False) -> Callable[[Command], Command]:
    """With `several`, the command gets a tuple of `summarizers`."""
    repeated = " May be repeated, for a group of rows each." if several else ""
    return _together(
        click.option(
            "--summarizer",
            "summarizers" if several else "summarizer",
            metavar="NAME",
            multiple=several,
            default=[summarizer] if several else summarizer,
            help=f"coverage, textrank, lexrank, lead or sumy:NAME.{repeated}",
        ),
        click.option("--words", type=POSITIVE, help="Budget in words.  [default: 100]"),
        click.option("--sentences", type=POSITIVE, help="Budget in sentences."),
        click.option("--characters", type=POSITIVE, help="Budget in characters."),
        click.option("--ratio", type=float, help="Budget as a share of the input's sentences."),
        click.option("--query", metavar="TEXT", help="A question or topic to steer towards."),
        click.option(
            "--standalone", is_flag=True, help="Make any summariser prefer what reads well alone."
        ),
        click.option("--strict", is_flag=True, help="Fail on an unusable file among good ones."),
        text_field,
        abbreviations,
    )


def was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def formats(*names: str) -> Callable[[Command], Command]:
    return click.option("--format", "output_format", type=click.Choice(names), default=names[0])


output = click.option(
    "--output", "-o", type=destination, metavar="FILE", help="Write the result here, once whole."
)

resume = click.option("--resume", is_flag=True, help="Go on with a batch that was stopped.")

report = click.option(
    "--report",
    type=destination,
    metavar="FILE.html",
    help="Also write a page that shows the order.",
)

reorderer = click.option(
    "--reorderer",
    type=reorderer_name,
    metavar="NAME|DIR",
    help=f"{REORDERER_HELP}  [default: {DEFAULT_MODEL}]",
)

model_settings = _together(
    click.option(
        "--decoder",
        type=click.Choice(["topological", "likelihood"]),
        help="How a model's pair scores become an order.  [default: the model's own]",
    ),
    click.option(
        "--max-sentences",
        type=POSITIVE,
        default=DEFAULT_MAX_SENTENCES,
        help="The most sentences that adjonly, allpairs, pointer or similarity will take.",
    ),
    click.option(
        "--device", type=click.Choice(["cpu", "cuda"]), default="cpu", help="Where a model runs."
    ),
)

reorderer_settings = _together(
    model_settings, click.option("--seed", type=int, default=0, help="Seed for shuffles.")
)

control = _together(
    click.option("--keep-first", is_flag=True, help="Pin the lead sentence."),
    click.option(
        "--explain", is_flag=True, help="Show each sentence's origin, move, confidence and reason."
    ),
)

order_score = click.option(
    "--order/--no-order", default=True, help="Add the learned order score, which is slower."
)

rating = click.option("--rating/--no-rating", default=True, help="Add the rating from 1 to 5.")

metric_settings = _together(
    click.option(
        "--spacy-model", metavar="NAME|DIR", help="A spaCy pipeline for entities and vectors."
    ),
    click.option("--vectors", metavar="FILE", help="GloVe or word2vec word vectors."),
    click.option("--drop-stop-words", is_flag=True, help="Leave stop words out of the vectors."),
)
