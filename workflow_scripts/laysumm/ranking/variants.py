"""An LLM rewrites abstracts and lay summaries, so that the ranker sees good and bad text in every aspect."""

from pathlib import Path

from laysumm import artifacts
from laysumm.candidates.finishing import finish, without_markup
from laysumm.config.selection import Variants
from laysumm.config.systems import Llm
from laysumm.corpus.article import load_articles, load_references
from laysumm.hashing import stable_hash
from laysumm.llm.client import Client
from laysumm.llm.request import Request


def rewrite(
    articles: Path,
    references: Path,
    variants: Path,
    name: str,
    llm: Llm,
    options: Variants,
    root: Path,
    cache: Path,
    seed: int,
) -> None:
    summaries = load_references(references)
    picked = set(sorted(summaries, key=lambda id_: stable_hash(seed, id_))[: options.articles])
    asked = [
        (article.id, f"{kind} {part}", text, prompt.replace("{text}", text))
        for article in load_articles(articles)
        if article.id in picked
        for part, text in [("abstract", article.abstract), ("reference", summaries[article.id].summary)]
        for kind, prompt in options.prompts.items()
    ]
    requests = [
        Request(prompt, options.max_tokens, options.temperature, stable_hash(seed, prompt)) for *_, prompt in asked
    ]
    replies = Client(llm, root, cache).ask(requests)
    with artifacts.write(variants, artifacts.CANDIDATES, {"llm": llm.model, "variants": options, "seed": seed}) as out:
        for (id_, kind, source, _), reply in zip(asked, replies, strict=True):
            if text := finish(without_markup(reply), source, out.counts):
                out.add({"id": id_, "system": name, "decoding": kind, "number": 0, "text": text})
