"""The `laysumm` command. It imports nothing heavy until a subcommand needs it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from laysumm import stages
from laysumm.errors import InputError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def laysumm() -> None:
    """Train, run and score lay summarisers for biomedical articles."""


Files = Annotated[list[Path], typer.Argument(help="Files or folders of articles; - is standard input.")]


@app.command()
def init(
    corpus: Annotated[
        str, typer.Argument(help="The folder or file of your articles and their lay summaries.")
    ] = "articles",
) -> None:
    """Write a commented config for your own corpus, and the SLURM profile."""
    from laysumm.commands import workflow

    print("Wrote", ", ".join(map(str, workflow.init(corpus))))
    print("Next: laysumm run" if Path(corpus).exists() else f"Next: put your articles in {corpus}, then: laysumm run")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(context: typer.Context) -> None:
    """Run the workflow in this folder. Options go to Snakemake: -n, --configfile FILE, --profile slurm, ..."""
    from laysumm.commands import workflow

    workflow.run(context.args)


@app.command()
def read(files: Files) -> None:
    """Print articles as they are understood, as JSON Lines."""
    from laysumm.commands import read as command

    raise typer.Exit(int(bool(command.read(files))))


@app.command()
def summarize(
    files: Files,
    results: Annotated[Path, typer.Option(help="The folder of a finished run.")] = Path("results"),
    submission: Annotated[str | None, typer.Option(help="By default, the first that checks its sentences.")] = None,
    dataset: Annotated[str | None, typer.Option(help="Whose models to use, if the run has several.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
    as_html: Annotated[bool, typer.Option("--html", help="Print a page for an editor.")] = False,
) -> None:
    """Summarise new papers with a finished run."""
    from laysumm.commands import summarize as command

    if as_json and as_html:
        raise InputError("give --json or --html, not both")
    errors = command.summarize(
        files, results, submission, dataset, "json" if as_json else "html" if as_html else "text"
    )
    raise typer.Exit(int(bool(errors)))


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
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with stages.seldom_collecting():
            app()
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
