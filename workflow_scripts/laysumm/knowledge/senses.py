"""Which hit, if any, is what a keyword means in its article. No link is better than a wrong one."""

import re
from functools import lru_cache

from laysumm.knowledge.entry import Entry
from laysumm.knowledge.names import key, parts, spellings, without_qualifier, words
from laysumm.text.stems import content_stems

DESCRIPTION_WORDS = 100  # a long text would share words with any abstract
# Words that speak for a sense in any biomedical abstract, whether it has them or not.
_LIFE_SCIENCE = content_stems(
    "anatomy animal bacteria biochemistry biology biological blood body brain cell cellular chemical chromosome "
    "clinical compound disease disorder DNA drug enzyme eukaryote eukaryotic evolution gene genetic genome genus "
    "hormone immune infection medical medicine membrane metabolism molecular molecule muscle nerve nervous neuron "
    "organism pathogen patient physiology plant protein receptor RNA species symptom tissue vertebrate virus"
)
# Words that say nothing of a topic.
_GENERAL = content_stems(
    "use used many several include including form part type term number first two three new different common often "
    "typically usually refer example important well like make made found result process general large small high "
    "major main specific various time same provide allow occur given based related show study work way role present"
)
# As in "Blood is a 1997 video game".
_WORK = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the) (?:[\w'’-]+,? ){0,8}?(?:film(?! of)|album|song|novel by|"
    r"(?:rock|pop|metal) band|(?:video|board) game|game show|(?:television|TV) series|fictional|"
    r"journal|magazine|company|singer|rapper)\b"
)


def best_entry(keyword: str, hits: list[Entry], context: str, whole: bool = False) -> Entry | None:
    """Of the hits named like the longest possible part of the keyword, the one that the context fits best."""
    for phrases in [[keyword]] if whole else parts(keyword):
        scored = [
            (fit(phrase, name, entry, context), -rank)
            for rank, entry in enumerate(hits)
            for name in [entry.label, *entry.redirects]
            for phrase in phrases
            if _is_named(phrase, name)
        ]
        if scored and max(scored)[0] >= 0:
            return hits[-max(scored)[1]]
    return None


def _is_named(phrase: str, name: str) -> bool:
    """Case counts in one way: "CAT" is no cat, and "aids" is not AIDS."""
    if _key(name) not in spellings(phrase):
        return False
    return len(words(name)) > 1 or _is_acronym(phrase) == _is_acronym(without_qualifier(name))


def _is_acronym(word: str) -> bool:
    return word.removesuffix("s").isupper() and word.isalpha()


def fit(phrase: str, name: str, entry: Entry, context: str) -> int:
    """The evidence for this sense, less what it takes to believe it. Below zero there is no link."""
    topic = _topic(entry.description) - content_stems(phrase)
    shared, is_one_word = len(topic & content_stems(context)), len(words(name)) == 1
    if _WORK.search(entry.description[:200]) or (is_one_word and name != entry.label and shared < 2):
        return -1  # a title, or a nickname such as "speed" for a drug
    if name != without_qualifier(name):
        needed = 6  # one of several senses
    elif is_one_word:
        needed = 4
    else:
        needed = 2 if name.istitle() else 0  # the capitals may be those of a proper name
    return shared + 2 * min(len(topic & _LIFE_SCIENCE), 4) - needed


@lru_cache(maxsize=4096)
def _topic(description: str) -> frozenset[str]:
    return content_stems(" ".join(description.split()[:DESCRIPTION_WORDS])) - _GENERAL


_key = lru_cache(maxsize=1 << 16)(key)
