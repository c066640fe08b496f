"""The part that a sentence plays in a lay summary, told from its wording."""

import re
from typing import Literal

Role = Literal["background", "study", "outlook"]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(rf"(?:{pattern})\b" for pattern in patterns))


_STUDY = _any_of(
    r"\b[Tt]he (?:researchers?|authors|team|study|experiments?|results|findings|analys[ie]s|simulations)",
    r"\b[Tt]h(?:is|ese) (?:new )?(?:study|work|results?|findings?|experiments?|analys[ie]s|data|observations?)",
    r"\b[Ww]e (?:\w+ly |now |also |have )*(?!need)(?:\w{3,}ed|used|show|find|found|report|present|demonstrate)",
    r"\b[Oo]ur (?:\w+ )?(?:study|work|results?|findings?|data|model|approach|analys[ie]s)",
    r"\b(?:experiments|analys[ie]s) (?:\w+ly |then |also )?(?:show|reveal|suggest|found|confirm)(?:s|ed)?",
    r"\bet al|^Here",
)
_OUTLOOK = _any_of(
    r"\b[Ff]uture|\bnext (?:step|challenge)s?",
    r"\b(?:[Ff]urther|[Mm]ore) (?:work|research|studies|experiments) (?:is|are|will)",
    r"\b(?:may|could|might|will|should) (?:\w+ly |also |now |one day )*(?:help|lead to|aid|be useful|be used)",
    r"\bremains? (?:to be|unclear|unknown|a mystery)|\b[Ll]ittle is known",
    r"\b(?:is|was|are|been) (?:not (?:yet |fully |well )?(?:clear|known|understood)|unclear|poorly understood)",
)
_PLAN = _any_of(r"\b(?:will|could|would|steps?|challenges?|questions?|useful|important)")
_FINDING = _any_of(r"\b(?:show|reveal|suggest|indicate|demonstrate|discover)(?:s|ed|d|n)? that|\bfound that")
_CONNECTIVE = re.compile(
    r"^(?:(?:However|Furthermore|Moreover|Instead|Therefore|Nevertheless|Indeed|Similarly|Likewise|Conversely),? |"
    r"(?:Thus|Next|Then|Finally|Lastly|First|Second|Also|But|Yet|So|Rather|Consequently|Additionally|Further|"
    r"In (?:addition|contrast|particular|turn|fact|other words)|By contrast|As a result|For (?:example|instance)|"
    r"On the other hand|To find out|To (?:address|answer|investigate|test|solve|do) this(?: \w+)?), )"
)
_POINTS_BACK = _any_of(
    r"^(?:\S+ ){0,3}?[Tt]h(?:is|ese|ose)(?! (?:study|work|findings?|results)\b)",
    r"^(?:\S+ ){0,3}?(?:[Tt]hey|[Tt]heir|[Ss]uch(?! as)|[Aa]nother|[Bb]oth)",
    r"^(?:\S+ ){0,3}?[Tt]he (?:other|first|second|third|latter|former|same|two)",
    r"^It (?:is|was|remains) (?:\w+ ){1,3}(?:how|whether|why) (?:it|they|this|these)",
    r"^Its|^It(?! (?:is|was|has been|remains|will be) (?:\w+ ){1,3}(?:that|how|to|whether|why|what)\b)",
)
_LAST_CLAUSES = re.compile(
    r", (?:and (?:to|that|it|they|this|these|how|whether|if|may|might|could|will|is|are|the researchers)\b.*"
    r"|(?:such as|including) (?:[^,]*|(?:(?:[^\s,]+ ){0,2}[^\s,]+, )+(?:[^\s,]+ )?(?:and|or) [^,]*)"
    r"|which [^,]*(?:, and .*)?)\.$"
)
_MAIN_CLAUSE = re.compile(r"(?:(?:[^\s,]+ ){0,5}[^\s,]+, )?(?:[^\s,()—]+ ){6,}[^\s,()—]+")
_NAMING = re.compile(r"\b(?:called|known as) (?:an? |the )?[‘“'\"]?(\w[\w-]*)")
_OPENS_STUDY = _any_of(r"^(?:Now|Here)|\b(?:researchers?|al\.) (?:have |has )?now|^In this (?:study|work)|^To \w+ this")
_THIRD_PERSON = {"We": "The researchers", "we": "the researchers", "Our": "The researchers’", "our": "the researchers’"}
_HERE = re.compile(r"^(?:Here|In this (?:study|work|paper)),? we\b")


def roles(sentences: list[str]) -> list[Role]:
    """Lay summaries give background, then turn to the study, and close on an outlook, which claims nothing."""
    found: list[Role] = []
    turned = closed = False
    for sentence in sentences:
        of_study, reports = bool(_STUDY.search(sentence)), bool(_FINDING.search(sentence))
        turned = turned or of_study
        is_outlook = not reports and bool(_OUTLOOK.search(sentence) or (closed and _PLAN.search(sentence)))
        found.append("outlook" if is_outlook else "study" if turned else "background")
        closed = closed or (turned and is_outlook)
    return found


def opens_study(sentence: str) -> bool:
    """Whether it is the turn from background to the study, which a summary makes once."""
    return bool(_OPENS_STUDY.search(sentence))


def points_back(sentence: str) -> bool:
    """Whether it needs the sentence before it, as one that starts with "These cells" does."""
    return bool(_POINTS_BACK.search(without_connective(sentence)))


def without_connective(sentence: str) -> str:
    """Less an opening such as "However,", for a sentence that has lost the one it answered."""
    rest = _CONNECTIVE.sub("", sentence)
    return rest[0].upper() + rest[1:] if rest != sentence and re.match(r"[a-z]+\b", rest) else rest or sentence


def named(sentence: str) -> list[str]:
    """The first word of each term that it introduces, as in "a technique called proteomics"."""
    return _NAMING.findall(sentence)


def main_clause(sentence: str) -> str:
    """Less the clauses that trail it, if it stands without them. A model's errors gather there."""
    trailing = _LAST_CLAUSES.search(sentence)
    head = sentence[: trailing.start()] if trailing else ""
    return f"{head}." if _MAIN_CLAUSE.fullmatch(head) else sentence


def reported(sentence: str) -> str:
    """An article's sentence as a summary would quote it: on its own, and in the third person."""
    plain = _HERE.sub("We", without_connective(sentence))
    return re.sub(r"\b(?:[Ww]e|[Oo]ur)\b", lambda word: _THIRD_PERSON[word[0]], plain)
