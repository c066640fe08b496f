"""The selection stage: one winner an article, with every candidate's signals and the reason. It sees no reference."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Literal

from tqdm import tqdm

from laysumm import artifacts, downloads
from laysumm.artifacts import Row
from laysumm.candidates.origin import origin
from laysumm.config.metrics import Support
from laysumm.config.selection import Revision, Weights
from laysumm.corpus.article import with_rows
from laysumm.errors import InputError
from laysumm.hashing import stable_hash
from laysumm.metrics.support import Checker, Reading, support_value
from laysumm.selection.revise import revise
from laysumm.selection.signals import add_cheap_signals

_REASONS = {
    "beam": "the beam output; nothing was ranked",
    "random": "drawn at random",
    "consensus": "the highest mean ROUGE against the other candidates",
    "ranker": "the highest harmonic mean of the ranker's three predictions",
}


def choose(
    articles: Path,
    candidates: list[Path],
    selection: Path,
    revisions: Path,
    submission: Path,
    method: Literal["combined", "beam", "consensus", "ranker", "random"],
    weights: Weights,
    shortlist: int,
    revision: Revision | None,
    support: Support | None,
    root: Path,
    cache: Path | None,
    seed: int,
) -> None:
    """`candidates` are files of candidates or, where the ranker has a say, of its rankings."""
    checker = Checker(support, partial(downloads.place, root=root), cache) if support else None
    settings = {"select": method, "weights": weights, "shortlist": shortlist, "revision": revision, "support": support}
    with ExitStack() as stack:
        pools, changes, chosen = (
            stack.enter_context(artifacts.write(path, schema, settings))
            for path, schema in [
                (selection, artifacts.SELECTION),
                (revisions, artifacts.REVISIONS),
                (submission, artifacts.SUBMISSION),
            ]
        )
        for article, pool in tqdm(with_rows(articles, candidates), "selecting", artifacts.row_count(articles), delay=2):
            if not pool:
                raise InputError(f"{articles}: every candidate for article {article.id} was empty")
            add_cheap_signals(article, pool)
            reading = checker.read(article) if checker else None
            if method == "combined":
                winner = _combine(pool, weights, shortlist, reading)
            else:
                for row in pool:
                    row["score"] = (
                        stable_hash(seed, article.id, origin(row)) / 2**63 if method == "random" else row.get(method)
                    )
                winner = max(pool, key=lambda row: row["score"] or 0)
                winner["why"] = _REASONS[method]
            pools.extend(row | {"chosen": row is winner} for row in pool)
            summary = winner["text"]
            if revision and reading:
                summary, log = revise(winner, pool, reading, revision)
                changes.extend({"id": article.id} | entry for entry in log)
                changes.counts.update(f"sentences {entry['action']}" for entry in log)
            chosen.add({"id": article.id, "summary": summary})
            if checker and reading:
                checker.keep(reading)


def _combine(pool: list[Row], weights: Weights, shortlist: int, reading: Reading | None) -> Row:
    """Support is costly, so only the best by the other signals are checked, and only they have a score."""
    finalists = sorted(pool, key=lambda row: -sum(_terms(row, weights).values()))
    if reading and weights.support:
        finalists = finalists[:shortlist]
        for row in finalists:
            row["support"] = support_value(reading.check_summary(row["text"]))
    for row in finalists:
        row["score"] = sum(_terms(row, weights).values())
    winner, *others = sorted(finalists, key=lambda row: -row["score"])
    winner["why"] = _explain(winner, others, weights)
    return winner


def _terms(row: Row, weights: Iterable[tuple[str, float]]) -> dict[str, float]:
    return {signal: weight * row[signal] for signal, weight in weights if weight and signal in row}


def _explain(winner: Row, others: list[Row], weights: Weights) -> str:
    if not others:
        return "the only candidate on the shortlist"
    ours, theirs = _terms(winner, weights), _terms(others[0], weights)
    leads = sorted(((ours[signal] - theirs[signal], signal) for signal in ours), reverse=True)
    parts = ", ".join(f"{signal} {lead:+.4f}" for lead, signal in leads)
    return f"ahead of {origin(others[0])} by {winner['score'] - others[0]['score']:.4f}: {parts}"
