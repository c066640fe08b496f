"""The candidates stage for a prompted LLM. Its `beam` candidate is its reply at temperature 0."""

from itertools import islice
from pathlib import Path

from laysumm import artifacts
from laysumm.candidates.finishing import finish, without_markup
from laysumm.config.systems import Llm, PromptedSystem
from laysumm.corpus.article import load_articles, shard_of
from laysumm.corpus.sections import read_sections
from laysumm.hashing import stable_hash
from laysumm.llm.client import Client
from laysumm.llm.request import Request
from laysumm.text.budget import cut_to_words

ARTICLES_AT_ONCE = 256


def generate(
    articles: Path,
    candidates: Path,
    system: str,
    decoding: str,
    prompting: PromptedSystem,
    llm: Llm,
    temperatures: list[float],
    shard: tuple[int, int],
    root: Path,
    cache: Path,
    seed: int,
) -> None:
    client, part = Client(llm, root, cache), shard_of(articles, *shard)
    stream = islice(load_articles(articles), part.start, part.stop)
    settings = {"system": prompting, "llm": llm.model, "temperatures": temperatures, "seed": seed}
    with artifacts.write(candidates, artifacts.CANDIDATES, settings) as out:
        while window := list(islice(stream, ARTICLES_AT_ONCE)):
            asked = []
            for article in window:
                source = cut_to_words(
                    read_sections(article, prompting.sections, out.counts), prompting.max_words, out.counts
                )
                prompt = prompting.prompt.replace("{text}", source)
                asked += [
                    (
                        article.id,
                        number,
                        source,
                        Request(prompt, prompting.max_tokens, heat, stable_hash(seed, source, number)),
                    )
                    for number, heat in enumerate(temperatures)
                ]
            for (id_, number, source, _), reply in zip(asked, client.ask([entry[3] for entry in asked]), strict=True):
                if text := finish(without_markup(reply), source, out.counts):
                    out.add({"id": id_, "system": system, "decoding": decoding, "number": number, "text": text})
