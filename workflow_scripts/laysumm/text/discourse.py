"""The part that a sentence plays in a lay summary, told from its wording."""

import re

_STUDY = re.compile(
    r"\b(?:[Tt]he (?:researchers?|authors|team|study|experiments?|results|findings|analys[ie]s|simulations)|et al\b|"
    r"[Tt]h(?:is|ese) (?:new )?(?:study|work|results?|findings?|experiments?|analys[ie]s|data|observations?)|"
    r"[Ww]e (?:\w+ly |now |also |have )*(?!know|can|are|need|do|see|use |eat|sleep|learn|age|move)\w+(?:ed|ow|nd|rt|ent|ate|ify)\b|"
    r"[Oo]ur (?:\w+ )?(?:study|work|results?|findings?|data|model|approach|analys[ie]s)|^Here\b|"
    r"(?:[Ff]urther|[Aa]dditional) (?:experiments|analys[ie]s) (?:\w+ly |then |also )?(?:show|reveal|suggest|found|confirm|ident|indic))"
)
_OUTLOOK = re.compile(
    r"\b(?:[Ff]uture|next (?:step|challenge)s?|(?:[Ff]urther|[Mm]ore) (?:work|research|studies|experiments) (?:is|are|will)|"
    r"(?:may|could|might|will|should) (?:\w+ly |also |now |one day |therefore )*(?:help|lead to|aid|be useful|be used)|"
    r"remains? (?:to be|unclear|unknown)|(?:is|was) not (?:yet |fully |well )?(?:clear|known|understood))\b"
)
_CONNECTIVE = re.compile(
    r"^(?:However|Furthermore|Moreover|Instead|Therefore|Thus|Next|Then|Finally|Lastly|First|Second|Also|But|Yet|So|"
    r"Nevertheless|Indeed|Similarly|Likewise|Conversely|Consequently|Additionally|Further|In (?:addition|contrast|"
    r"particular|turn|fact|other words)|By contrast|As a result|For (?:example|instance)|On the other hand), "
)
_POINTS_BACK = re.compile(
    r"^(?:\S+ ){0,3}?(?:[Tt]h(?:is|ese|ose)(?! (?:study|work|findings?|results)\b)|[Tt]hey|[Tt]heir|[Ss]uch(?! as)|[Aa]nother|"
    r"[Tt]he (?:other|first|second|latter|former|same)|[Bb]oth)\b|^(?:Its|It(?! (?:is|was|has been|remains) \w+ (?:\w+ )?(?:that|how|to|whether|why|what)))\b"
)


def about_study(sentences: list[str]) -> list[bool]:
    """Lay summaries give background, then turn to the study for good. Only an outlook after that claims nothing."""
    flags, turned = [], False
    for sentence in sentences:
        turned = turned or bool(_STUDY.search(sentence))
        flags.append(turned and not is_outlook(sentence))
    return flags


def is_outlook(sentence: str) -> bool:
    return bool(_OUTLOOK.search(sentence))


def points_back(sentence: str) -> bool:
    """Whether it needs the sentence before it, as "These cells..." does."""
    return bool(_POINTS_BACK.search(without_connective(sentence)))


def without_connective(sentence: str) -> str:
    """ "However, cells grow" as "Cells grow", for a sentence that has lost the one it answered."""
    rest = _CONNECTIVE.sub("", sentence)
    return rest[0].upper() + rest[1:] if rest != sentence and re.match(r"[a-z]+\b", rest) else rest or sentence
