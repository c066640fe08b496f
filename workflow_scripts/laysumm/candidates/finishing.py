"""What every generated text goes through before it is a candidate."""

import re
from collections import Counter

from laysumm.text.authors import remove_invented_authors
from laysumm.text.sentences import split_sentences, whole_sentences


def finish(text: str, source: str, counts: Counter[str]) -> str:
    """One line that ends on a whole sentence and names no invented author, or nothing if no word is left."""
    text = " ".join(text.split())
    if not any(character.isalnum() for character in text):
        counts["empty candidates dropped"] += 1
        return ""
    sentences = whole_sentences(text)
    counts["unfinished last sentences cut"] += 0 < len(sentences) < len(split_sentences(text))
    counts["only sentences closed with a full stop"] += not sentences
    text, replaced = remove_invented_authors(" ".join(sentences) or text.rstrip(".,;: ") + ".", source)
    counts["author mentions replaced"] += replaced
    return text


def without_markup(reply: str) -> str:
    """A chat model's reply as plain prose: no "Here is a summary:", headings, bullets or bold type."""
    reply = re.sub(
        r"\A(?:Sure|Certainly|Of course|Here(?: is|['’]s))[^\n]*:\s*\n|^#+ .*$", "", reply, flags=re.MULTILINE
    )
    return re.sub(r"^\s*(?:[-*•]|\d+\.) +|\*\*", "", reply, flags=re.MULTILINE)
