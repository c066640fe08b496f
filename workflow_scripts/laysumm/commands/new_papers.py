"""Takes new papers along a finished run's path, on the workflow's own stages but in one process."""

from dataclasses import dataclass
from pathlib import Path

from laysumm.artifacts import Row
from laysumm.candidates import decoded, prompted
from laysumm.config import Config
from laysumm.config.selection import Submission
from laysumm.config.systems import PromptedSystem, TrainedSystem
from laysumm.metrics.scoring import score
from laysumm.ranking.predict import predict
from laysumm.selection.choose import choose
from laysumm.training.knowledge_inputs import KnowledgeFiles


@dataclass(frozen=True)
class NewPapers:
    """Everything is written beside `articles`, and nothing into the run."""

    settings: Config
    dataset: str  # whose models to use
    articles: Path

    def summarise(self, submission: Submission) -> tuple[Path, Path]:
        """The files of the summaries, and of their sentences' checks."""
        settings, summaries, sentences = self.settings, self._file("summaries"), self._file("sentences")
        pools = [self._candidates(system, one) for system in submission.systems for one in submission.decodings]
        choose(
            self.articles,
            [self._ranked(pool) for pool in pools] if settings.uses_ranker(submission) else pools,
            self._file("selection"),
            self._file("revisions"),
            summaries,
            root=self._downloads,
            cache=None,  # nothing here outlives the command
            **settings.selection_options(submission),
        )
        support = {"support": settings.metrics.support.model_dump()}
        score(summaries, self.articles, None, self._file("scores"), support, self._downloads, sentences)
        return summaries, sentences

    @property
    def _downloads(self) -> Path:
        return self.settings.results / "downloads"

    def _file(self, *name: str) -> Path:
        return self.articles.with_name(".".join(name))

    def _candidates(self, name: str, decoding: str) -> Path:
        settings, system, file = self.settings, self.settings.systems[name], self._file(name, decoding)
        job: Row = {"articles": self.articles, "candidates": file, "system": name, "decoding": decoding}
        job |= {"shard": (1, 1), "seed": settings.seed if decoding == "samples" else 0}
        if isinstance(system, PromptedSystem):
            job |= {"llm": settings.llms[system.llm], "temperatures": settings.candidates.temperatures(decoding)}
            prompted.generate(**job, prompting=system, root=self._downloads, cache=self._file("llm"))
        else:
            model = settings.results / "models" / self.dataset / name
            job |= {"options": dict(getattr(settings.candidates, decoding)), "precision": settings.precision}
            decoded.generate(model, **job, input_settings=system.input, knowledge=self._knowledge(name, system, model))
        return file

    def _ranked(self, candidates: Path) -> Path:
        ranker, rankings = self.settings.results / "ranker" / "model", self._file(candidates.name, "ranked")
        predict(ranker, self.articles, candidates, rankings, self.settings.precision)
        return rankings

    def _knowledge(self, name: str, system: TrainedSystem, model: Path) -> KnowledgeFiles:
        uses, graphs = system.knowledge, self._file(name, "graphs")
        if uses.graph and not graphs.exists():
            from laysumm.knowledge.graphs import build

            graph, concepts = self.settings.knowledge[uses.graph].graph, self._concepts(uses.graph)
            shape = (graph.embedding, graph.threshold, graph.max_degree)
            build(
                self.articles,
                concepts,
                model / "projection.parquet",
                graphs,
                *shape,
                self._downloads,
                self._file("vectors"),
            )
        return KnowledgeFiles(
            self._keywords() if uses.keywords else None,
            self._concepts(uses.definitions) if uses.definitions else None,
            graphs if uses.graph else None,
        )

    def _keywords(self) -> Path:
        from laysumm.knowledge.keywords import extract

        if not (keywords := self._file("keywords")).exists():
            extract(self.articles, keywords, self.settings.keywords)
        return keywords

    def _concepts(self, name: str) -> Path:
        from laysumm.knowledge import linking, lookup
        from laysumm.knowledge.filter import keep_biomedical

        source, index = self.settings.knowledge[name], self.settings.results / "knowledge" / name
        hits, links, concepts, last = (self._file(name, s) for s in ("hits", "links", "concepts", source.last_step))
        tables = {table: index / f"{table}.parquet" for table in ("names", "descriptions")}
        if last.exists():
            return last
        if source.umls:
            from laysumm.knowledge.umls import find_concepts

            tables |= {"matcher": index / "quickumls", "relations": index / "relations.parquet"}
            options: Row = source.umls.model_dump(exclude={"folder"}) | tables
            find_concepts(articles=self.articles, concepts=concepts, **options)
            return concepts
        if source.api:
            lookup.ask_api(self._keywords(), hits, source.api, self._file("answers"))
        else:
            lookup.search_index(self._keywords(), hits, **tables)
        linking.link(self.articles, self._keywords(), hits, links, source.linking)
        if source.filter:
            judge, verdicts = self.settings.judge(name), self._file(name, "verdicts")
            keep_biomedical(links, verdicts, concepts, judge, source.filter.prompt, self._downloads, self._file("llm"))
        return last
