"""UMLS concepts by way of QuickUMLS, with their definitions and relations from the user's own RRF files."""

from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tqdm import tqdm

from laysumm import artifacts
from laysumm.corpus.article import load_articles
from laysumm.corpus.sections import read_sections
from laysumm.errors import InputError
from laysumm.knowledge.index import ROWS_PER_GROUP, describe, write_descriptions, write_names
from laysumm.knowledge.rrf import read_rrf

# Of the types that QuickUMLS leaves out by default, those that biology cannot do without: genes and genomes, proteins,
# nucleic acids, cells and their parts and functions, tissues, and organisms.
MORE_TYPES = {"T028", "T116", "T114", "T025", "T026", "T043", "T044", "T045", "T024", "T002", "T004", "T005", "T007"}
MORE_TYPES |= {"T008", "T011", "T012", "T013", "T014", "T015", "T204"}


def build_index(rrf: Path, matcher: Path, names: Path, descriptions: Path, relations: Path) -> None:
    if not find_spec("quickumls"):
        raise InputError("knowledge: UMLS needs an extra; run pip install '.[umls]', or use --sdm conda")
    settings = {"umls": rrf}
    with artifacts.atomic(matcher) as draft:
        _build_matcher(rrf, draft)
    preferred = (row for row in _english(rrf) if (row["TS"], row["STT"], row["ISPREF"]) == ("P", "PF", "Y"))
    write_names(names, ((row["CUI"], row["STR"], True) for row in preferred), settings)
    # A definition has no language of its own, but its source does.
    english = {row["SAB"] for row in _english(rrf)}
    definitions = ((row["CUI"], row["DEF"]) for row in read_rrf(rrf, "MRDEF") if row["SAB"] in english)
    write_descriptions(descriptions, definitions, settings)
    with artifacts.write(relations, artifacts.RELATIONS, settings, ROWS_PER_GROUP) as out:
        # XR says that two concepts are not related.
        out.extend({"uri": r["CUI1"], "other": r["CUI2"]} for r in read_rrf(rrf, "MRREL") if r["REL"] != "XR")


def _english(rrf: Path) -> Iterator[dict[str, str]]:
    return (row for row in read_rrf(rrf, "MRCONSO") if row["LAT"] == "ENG")


def _build_matcher(rrf: Path, folder: Path) -> None:
    """As `quickumls.install -L` does, but with no download, and past the concepts with no type that crash it."""
    from quickumls.install import parse_and_encode_ngrams
    from spacy.lang.en import STOP_WORDS

    types = defaultdict(list)
    for row in read_rrf(rrf, "MRSTY"):
        types[row["CUI"]].append(row["TUI"])
    (folder / "corpora" / "stopwords").mkdir(parents=True)
    files = {"corpora/stopwords/english": "\n".join(sorted(STOP_WORDS)), "database_backend.flag": "unqlite"}
    for name, text in (files | {"lowercase.flag": ""}).items():
        (folder / name).write_text(text, encoding="utf-8")
    terms = (
        (row["STR"].lower(), row["CUI"], types[row["CUI"]], row["ISPREF"] == "Y")
        for row in _english(rrf)
        if row["CUI"] in types
    )
    parse_and_encode_ngrams(terms, str(folder / "umls-simstring.db"), str(folder / "cui-semtypes.db"), "unqlite")


def find_concepts(
    articles: Path,
    matcher: Path,
    names: Path,
    descriptions: Path,
    relations: Path,
    concepts: Path,
    sections: list[str],
    similarity: float,
) -> None:
    quickumls, found = _open(matcher, similarity), {}
    with artifacts.write(concepts, artifacts.CONCEPTS, {"sections": sections, "similarity": similarity}) as out:
        for article in tqdm(load_articles(articles), "QuickUMLS", artifacts.row_count(articles), delay=2):
            spans = quickumls.match("\n".join(read_sections(article, sections, out.counts)))
            best = [max(span, key=lambda m: (m["similarity"], m["preferred"], m["cui"])) for span in spans]
            found[article.id] = {match["cui"]: match["ngram"] for match in sorted(best, key=lambda m: m["start"])}
        cuis = {cui for one in found.values() for cui in one}
        texts, related = describe(names, descriptions, cuis), defaultdict(set)
        for row in artifacts.read_where(relations, "uri", cuis):
            if row["other"] in cuis:
                related[row["uri"]].add(row["other"])
        for id_, one in found.items():
            for cui, words in one.items():
                row = {"id": id_, "keyword": words, "uri": cui, "related": sorted(related[cui] & one.keys() - {cui})}
                out.add(row | dict(zip(["label", "description"], texts[cui], strict=True)))
        out.counts["concepts without a definition"] = sum(not text for _, text in texts.values())


def _open(matcher: Path, similarity: float) -> Any:
    import nltk
    import spacy
    from quickumls import QuickUMLS
    from quickumls.constants import ACCEPTED_SEMTYPES

    nltk.data.path.insert(0, str(matcher.resolve()))  # or it would download stop words
    types = ACCEPTED_SEMTYPES | MORE_TYPES
    quickumls = QuickUMLS(str(matcher), threshold=similarity, accepted_semtypes=types, spacy_component=True)
    quickumls.nlp = spacy.blank("en")  # it needs only tokens, so no model either
    return quickumls
