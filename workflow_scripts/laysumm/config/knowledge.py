"""Settings of keywords, of the sources of concepts, and of their graphs."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from laysumm.config.values import (
    Download,
    File,
    Model,
    Names,
    NotNegative,
    Number,
    Positive,
    Settings,
    Share,
    Url,
    Whole,
    existing,
)

_DATABUS = "https://databus.dbpedia.org/dbpedia"
RRF_FILES = ("MRCONSO.RRF", "MRSTY.RRF", "MRREL.RRF", "MRDEF.RRF")


def _rrf_folder(folder: Path, info: ValidationInfo) -> Path:
    for name in RRF_FILES:
        existing(folder / name, info)
    return folder.expanduser()


class Keywords(Settings):
    sections: Names = ["abstract"]
    count: Positive = 10
    max_words: Positive = 2
    dedup: Share = 0.5


class Api(Settings):
    url: Url = "https://lookup.dbpedia.org/api/search"
    hits: Positive = 10
    pause_seconds: NotNegative = 0.2
    retries: Whole = 5


class Dumps(Settings):
    abstracts: Download = f"{_DATABUS}/text/short-abstracts/2022.12.01/short-abstracts_lang=en.ttl.bz2"
    labels: Download = f"{_DATABUS}/generic/labels/2022.12.01/labels_lang=en.ttl.bz2"
    redirects: Download = f"{_DATABUS}/generic/redirects/2022.12.01/redirects_lang=en_transitive.ttl.bz2"


class Umls(Settings):
    folder: Annotated[Path, AfterValidator(_rrf_folder)] | None  # a preset cannot know it, but can be planned without
    sections: Names = ["abstract"]
    similarity: Annotated[Share, Field(gt=0)] = 0.9


class Filter(Settings):
    llm: str | None = None
    prompt: Literal["few-shot", "zero-shot"] = "few-shot"


class Embedding(Settings):
    model: Model = "sentence-transformers/all-MiniLM-L6-v2"
    max_tokens: Annotated[Whole, Field(ge=4)] = 250


class Graph(Settings):
    embedding: Embedding = Embedding()
    dimensions: Positive = 50
    threshold: Annotated[Number, Field(ge=-1, le=1)] = 0.7
    max_degree: Positive | None = None


Files = Annotated[list[File], BeforeValidator(lambda v: v if isinstance(v, list) else [v]), Field(min_length=1)]


class Knowledge(Settings):
    api: Api | None = None
    dumps: Dumps | None = None
    glossary: Files | None = None
    umls: Umls | None = None
    linking: Literal["checked", "first-hit"] = "checked"
    filter: Filter | None = Filter()
    graph: Graph = Graph()

    @property
    def last_step(self) -> str:
        """The artifact that holds an article's final concepts."""
        return "concepts" if self.filter else "links"

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(source is not None for source in (self.api, self.dumps, self.glossary, self.umls)) != 1:
            raise ValueError("give exactly one of api, dumps, glossary and umls; `api: {}` takes the defaults")
        if self.umls and {"linking", "filter"} & self.model_fields_set:
            raise ValueError("QuickUMLS links on its own, and its concepts need no filter")
        return self
