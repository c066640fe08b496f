"""The `laysumm` command. It imports nothing heavy until a subcommand needs it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from laysumm.errors import InputError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def laysumm() -> None:
    """Train, run and score lay summarisers for biomedical articles."""


@app.command()
def evaluate(
    predictions: Annotated[
        Path,
        typer.Argument(exists=True, help="A text file with one summary a line, or a folder of elife.txt and plos.txt."),
    ],
    references: Annotated[
        Path, typer.Argument(exists=True, help="A text, JSONL or Parquet file, or a folder with one for each journal.")
    ],
    metrics: Annotated[
        str | None,
        typer.Option(
            help="Comma-separated: rouge, bleu, meteor, bertscore, readability, lens, alignscore, summac, support, "
            "novelty, style; or official, for the ten of 2024. By default, those that need no download."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    against: Annotated[
        Path | None, typer.Option(exists=True, help="Other predictions, for a paired test of the difference.")
    ] = None,
    per_article: Annotated[Path | None, typer.Option(help="Write each article's scores to this Parquet file.")] = None,
    output: Annotated[Path, typer.Option(help="Where scores.txt goes, when the inputs are folders.")] = Path(),
    options: Annotated[
        list[str] | None, typer.Option("--set", help="A metric's setting, such as bertscore.precision=float32.")
    ] = None,
) -> None:
    """Score summaries with the BioLaySumm metrics."""
    from laysumm.commands import evaluate as command

    print(command.evaluate(predictions, references, metrics, options or [], against, per_article, output, as_json))


def main() -> None:
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
