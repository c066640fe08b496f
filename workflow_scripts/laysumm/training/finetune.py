"""The fine-tuning stage: a base checkpoint and a dataset's train split make a system's model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import set_seed

from laysumm import artifacts, downloads
from laysumm.config.systems import Input, Training
from laysumm.config.values import Precision
from laysumm.corpus.article import load_references
from laysumm.errors import InputError
from laysumm.models.checkpoints import add_graph_fusion, add_landmark_token, load_with_tokenizer
from laysumm.models.summariser import Summariser
from laysumm.text.authors import remove_invented_authors
from laysumm.text.budget import share_budget
from laysumm.text.sentences import split_sentences
from laysumm.training.batching import Example, LengthGroupedOrder, collate
from laysumm.training.inputs import InputEncoder
from laysumm.training.knowledge_inputs import NO_KNOWLEDGE, KnowledgeFiles, with_knowledge
from laysumm.training.saving import save
from laysumm.training.trainer import train


def fine_tune(
    base: Path,
    articles: list[Path],
    references: list[Path],
    folder: Path,
    checkpoints: Path,
    architecture: str,
    input_settings: Input,
    training: Training,
    precision: Precision,
    seed: int,
    knowledge: Sequence[KnowledgeFiles] = (NO_KNOWLEDGE, NO_KNOWLEDGE),
    projection: Path | None = None,
    graph_nodes: str = "states",
) -> None:
    """`articles`, `references` and `knowledge` each hold the train split, then the early-stopping slice."""
    set_seed(seed)
    model, tokenizer = load_with_tokenizer(base, architecture)
    if architecture == "led" and input_settings.landmark_words:
        add_landmark_token(model, tokenizer)
    if projection and not hasattr(model, "fusion"):
        add_graph_fusion(model, len(next(artifacts.read(projection))["weights"]), graph_nodes)
    _check_graph(model, base, projection, graph_nodes)
    counts: Counter[str] = Counter()
    encoder = InputEncoder(model, tokenizer, input_settings, counts)
    examples, stopping = (
        list(_examples(*paths, encoder, model.max_target_tokens))
        for paths in zip(articles, references, knowledge, strict=True)
    )
    _record_lengths(model, [len(example["labels"]) - 2 for example in examples])

    settings = {"architecture": architecture, "input": input_settings, "base": downloads.revision(base)}
    settings |= {"graph_nodes": graph_nodes} if projection else {}
    lengths = [len(example["input_ids"]) + len(example["labels"]) for example in examples]
    losses = train(
        model,
        examples,
        stopping,
        partial(collate, pad_token=tokenizer.pad_token_id),
        order=LengthGroupedOrder(lengths, training.batch_size, seed),
        settings=training,
        checkpoints=checkpoints,
        depends_on=[settings, base, *articles, *references, *(path for files in knowledge for path in files.paths)],
        precision=precision,
        seed=seed,
    )
    save(
        model,
        tokenizer,
        folder,
        losses,
        settings | {"training": training, "seed": seed},
        counts,
        checkpoints,
        projection,
    )


def adopt(
    base: Path,
    references: list[Path],
    folder: Path,
    architecture: str,
    projection: Path | None = None,
    graph_nodes: str = "states",
) -> None:
    """Use a checkpoint with no training. `references` holds the train split, if the dataset has one."""
    model, tokenizer = load_with_tokenizer(base, architecture)
    _check_graph(model, base, projection, graph_nodes)
    for path in references:
        summaries = [reference.summary for reference in load_references(path).values()]
        _record_lengths(model, [len(ids) - 2 for ids in tokenizer(summaries, verbose=False)["input_ids"]])
    settings = {"architecture": architecture, "base": downloads.revision(base)}
    save(model, tokenizer, folder, [], settings, Counter(), None, projection)


def _check_graph(model: Summariser, base: Path, projection: Path | None, graph_nodes: str) -> None:
    had = getattr(model.config, "graph_nodes", None)
    if had != (graph_nodes if projection else None):
        fix = f"give its system knowledge.graph, with graph_nodes: {had}" if had else "it must be trained to read one"
        raise InputError(f"{base} {'reads a' if had else 'has no'} graph; {fix}")


def _examples(
    articles: Path, references: Path, knowledge: KnowledgeFiles, encoder: InputEncoder, max_tokens: int
) -> Iterator[Example]:
    summaries, tokenizer = load_references(references), encoder.tokenizer
    for article, preface, graph in tqdm(with_knowledge(articles, knowledge), "tokenising", len(summaries), delay=2):
        source = encoder(article, preface, graph)
        summary, replaced = remove_invented_authors(summaries[article.id].summary, source.text)
        target = tokenizer.encode(summary, add_special_tokens=False, verbose=False)
        encoder.counts.update({"author mentions replaced": replaced, "targets cut": len(target) > max_tokens - 2})
        if len(target) > max_tokens - 2:
            [target] = share_budget([encoder.tokenise(split_sentences(summary))], max_tokens - 2)
        labels = [tokenizer.bos_token_id, *target, tokenizer.eos_token_id]
        yield {
            "input_ids": torch.tensor(source.tokens, dtype=torch.int32),
            "labels": torch.tensor(labels, dtype=torch.int32),
            "graph": source.graph,
        }


def _record_lengths(model: Summariser, lengths: list[int]) -> None:
    """The summaries' lengths travel with the model, as its default length bounds."""
    model.config.summary_token_percentiles = np.percentile(lengths, range(101)).round().astype(int).tolist()
