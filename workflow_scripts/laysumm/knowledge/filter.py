"""The filter stage: an LLM says whether each distinct concept is biomedical. Its replies are kept for all splits."""

from pathlib import Path
from typing import Literal

from laysumm import artifacts
from laysumm.config.systems import Llm
from laysumm.llm.client import Client
from laysumm.text.sentences import split_sentences

_QUESTION = "Question: Does the topic of this text belong to the life sciences?\nAnswer:"
PROMPTS = {
    # Veloso and Amorim's.
    "zero-shot": (
        "Classify if the following term is related to the biomedical/biological domain: {description}. "
        "Answer yes if it’s related to biomedical/biological, no if not."
    ),
    "few-shot": (
        f"Text: Herons are a family of birds.\n{_QUESTION} yes\n\n"
        f"Text: A diode is a part of a circuit.\n{_QUESTION} no\n\n"
        f"Text: {{opening}}\n{_QUESTION}"
    ),
}
OPENING_WORDS, DESCRIPTION_WORDS = 50, 250


def keep_biomedical(
    links: Path,
    verdicts: Path,
    concepts: Path,
    llm: Llm,
    prompt: Literal["few-shot", "zero-shot"],
    root: Path,
    cache: Path,
) -> None:
    """A concept whose answer cannot be read has no verdict. Only a no removes one."""
    entries = {row["uri"]: (row["label"], row["description"]) for row in artifacts.read(links)}
    answers = Client(llm, root, cache).decide([question(prompt, text) for _, text in entries.values()])
    biomedical = dict(zip(entries, answers, strict=True))
    settings = {"llm": llm.model, "prompt": prompt}
    with artifacts.write(verdicts, artifacts.VERDICTS, settings) as out:
        out.extend({"uri": uri, "label": label, "biomedical": biomedical[uri]} for uri, (label, _) in entries.items())
        out.counts["unreadable answers"] = answers.count(None)
    with artifacts.write(concepts, artifacts.CONCEPTS, settings) as out:
        out.extend(row for row in artifacts.read(links) if biomedical[row["uri"]] is not False)
        out.counts.update({"concepts removed": answers.count(False), "unreadable answers": answers.count(None)})


def question(prompt: str, description: str) -> str:
    words = description.split()
    opening = " ".join(split_sentences(" ".join(words[:OPENING_WORDS]))[:2])
    return PROMPTS[prompt].format(opening=opening, description=" ".join(words[:DESCRIPTION_WORDS]).rstrip("."))
