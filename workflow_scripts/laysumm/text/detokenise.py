"""Restores natural text from the shared task's space-tokenised form (`word .`, `0 . 05`)."""

import re

_SPACED = re.compile(r" [.,](?= |$)", re.MULTILINE)
_ATTACHED = re.compile(r"\S[.,](?= |$)", re.MULTILINE)
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b([ei]) \. ([ge]) \.", r"\1.\2."),
        (r"\b([A-Z]) \. ([A-Z]) \.", r"\1.\2."),
        (r"(?<=\d)(?<!\b(?:19|20)\d\d) \. (?=\d)", "."),  # after a year, a new sentence is likelier than a decimal
        (r"(?<=\d)(?<!\d{4})(?<!\.\d)(?<!\.\d\d)(?<!\.\d{3}) , (?=\d{3}(?!\d|\.\d))", ","),
        (r"(?<=\bwww) \. |(?<=\w) \. (?=(?:com|org|gov|edu|html?)\b)", "."),
        (r" +(?=[.,;:!?](?!\d)|[)\]’”])", ""),
        (r"(?<=[(\[‘“]) +", ""),
        (r"(?<=\)) (?=[-/]\w)|(?<=[.)]) (?=—\w|'s\b)", ""),
    ]
]


def detokenise(text: str) -> str:
    """Text that is natural already comes back as it is."""
    spaced = len(_SPACED.findall(text)) if " ." in text or " ," in text else 0
    if not spaced or spaced <= len(_ATTACHED.findall(text)):
        return text
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text
