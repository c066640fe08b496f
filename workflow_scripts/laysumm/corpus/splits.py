"""The corpus stage: evaluation splits as given or as drawn, and train less those articles and the held-out slices."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from laysumm import artifacts
from laysumm.artifacts import Row
from laysumm.config.datasets import TRAINING_SPLITS, HeldOut, Shares
from laysumm.corpus.article import Reference, with_rows
from laysumm.corpus.identity import Evaluated, marks
from laysumm.corpus.reading import Pair, read_articles, skipping, stop
from laysumm.errors import InputError
from laysumm.hashing import stable_hash

MAX_SLICE_SHARE = 0.1
ALL_FOR_TRAINING = Shares(validation=0, test=0)
Files = Mapping[str, tuple[Path, Path]]  # each split's articles and references


def read_evaluation_split(source: Path, articles: Path, references: Path, new: bool = False) -> None:
    """A folder's bad files are skipped. So are the bad rows of `new` papers, whose lay summaries are not kept."""
    counts: Counter[str] = Counter()
    pairs = _read(source, counts, skips=new or source.is_dir())
    pairs = ((article, None if new else reference) for article, reference in pairs)
    _write(pairs, lambda _: "", {"": (articles, references)}, {"source": source}, counts)


def split_corpus(
    source: Path,
    articles: list[Path],
    references: list[Path],
    held_out: HeldOut,
    seed: int,
    shares: Shares = ALL_FOR_TRAINING,
    evaluation: Iterable[Path] = (),
) -> None:
    """`articles` and `references` hold one path for each of TRAINING_SPLITS, then for any of validation and test."""
    drawn = list(Shares.model_fields)[: len(articles) - len(TRAINING_SPLITS)]
    files = dict(zip([*TRAINING_SPLITS, *drawn], zip(articles, references, strict=True), strict=True))
    settings: Row = {"source": source, "shares": shares, "held_out": held_out, "seed": seed}
    counts: Counter[str] = Counter()
    articles[0].parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=articles[0].parent, prefix=".") as folder:
        # Parsed once, since XML and PDF are slow to read and there are several passes.
        whole = (Path(folder, "articles"), Path(folder, "references"))
        pairs = _read(source, counts, skips=source.is_dir(), need_summaries=not drawn and not source.is_dir())
        _write(_with_summaries(pairs, counts), lambda _: "", {"": whole}, {}, Counter())
        split_of = draw_splits([row["id"] for row in artifacts.read(whole[0], ["id"])], shares, seed)
        if drawn:
            _write(_stored(*whole), split_of.get, {name: files[name] for name in drawn}, settings, Counter())
        evaluated = Evaluated([*evaluation, *(files[name][0] for name in drawn)])
        left = (pair for pair in _stored(*whole) if pair[0].id not in split_of)
        slice_of = _hold_out(_usable(left, evaluated, counts), held_out, seed)
        if "train" not in slice_of.values():
            raise InputError(f"{source}: no article is left to train on ({dict(+counts)})")
        _write(_stored(*whole), slice_of.get, {name: files[name] for name in TRAINING_SPLITS}, settings, counts)


def draw_splits(ids: list[str], shares: Shares, seed: int) -> dict[str, str]:
    """By a hash of the id alone, so that an article keeps its split as a corpus grows. No split is left empty."""
    draws = {id_: stable_hash("split", seed, id_) / 2**63 for id_ in ids}
    split_of: dict[str, str] = {}
    edge = 0.0
    for name, share in shares:
        edge += share
        free = sorted(draws.keys() - split_of.keys(), key=draws.__getitem__)[:-1]
        split_of |= dict.fromkeys(([id_ for id_ in free if draws[id_] < edge] or free[:1]) if share else [], name)
    return split_of


def _read(source: Path, counts: Counter[str], skips: bool, need_summaries: bool = False) -> Iterator[Pair]:
    pairs = read_articles([source], counts, skipping(counts) if skips else stop, need_summaries=need_summaries)
    pair = None
    for pair in tqdm(pairs, source.name, delay=2):
        yield pair
    if pair is None:
        raise InputError(f"{source}: holds no readable article ({dict(+counts)})")


def _with_summaries(pairs: Iterable[Pair], counts: Counter[str]) -> Iterator[Pair]:
    for article, reference in pairs:
        counts["left out: no lay summary"] += not reference
        if reference:
            yield article, reference


def _stored(articles: Path, references: Path) -> Iterator[Pair]:
    return ((article, Reference(**row)) for article, [row] in with_rows(articles, [references]))


def _write(
    pairs: Iterable[Pair], split_of: Callable[[str], str | None], files: Files, settings: Row, counts: Counter[str]
) -> None:
    """The counts go with the first split."""
    with ExitStack() as stack:
        writers = {
            split: (
                stack.enter_context(artifacts.write(articles, artifacts.ARTICLES, settings)),
                stack.enter_context(artifacts.write(references, artifacts.REFERENCES, settings)),
            )
            for split, (articles, references) in files.items()
        }
        for article, reference in pairs:
            if (split := split_of(article.id)) is not None:
                article_rows, reference_rows = writers[split]
                article_rows.add(asdict(article))
                reference_rows.extend([asdict(reference)] if reference else [])
                reference_rows.counts["articles without a reference"] += not reference
        next(iter(writers.values()))[0].counts.update(counts)


def _usable(pairs: Iterable[Pair], evaluated: Evaluated, counts: Counter[str]) -> dict[str, int]:
    """The ids that may be used, each with a hash of its abstract."""
    usable: dict[str, int] = {}
    seen: set[int] = set()
    for article, _ in pairs:
        if article in evaluated:
            counts["left out: also in an evaluation split"] += 1
        elif not seen.isdisjoint(found := marks(article)):
            counts["left out: repeated in train"] += 1
        else:
            usable[article.id] = found[0]
            seen.update(found)
    return usable


def _hold_out(usable: dict[str, int], held_out: HeldOut, seed: int) -> dict[str, str]:
    order = sorted(usable, key=lambda id_: stable_hash(seed, usable[id_]))
    largest = int(len(order) * MAX_SLICE_SHARE)
    slices = [name for name, size in held_out for _ in range(min(size, largest))]
    return dict.fromkeys(order, "train") | dict(zip(order, slices, strict=False))
