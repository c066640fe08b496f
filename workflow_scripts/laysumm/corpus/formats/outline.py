"""Finds a paper's title, abstract, lay summary and sections among its headings and paragraphs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from laysumm.artifacts import Row
from laysumm.corpus.lay_summary import LAY_HEADING, is_lay_heading

_NUMBER = r"(?:(?:\d+|[IVX]+)[.)]?\s+)?"
_AND = r"(?: and | & | ?/ ?)"
_BODY = (
    r"introduction|background|main(?: text)?|objectives?|results?|findings|discussion|conclusions?|significance|"
    r"(?:materials? (?:and|&) )?methods?|methodology|experimental procedures|principal findings"
)
_BACK = (
    r"references|bibliography|literature cited|acknowledge?ments?|funding|author contributions|key ?words|"
    r"competing interests?|conflicts? of interests?|data availability|figure legends|supporting information"
)
_HEADING = re.compile(
    rf"{_NUMBER}(?=[A-Ze])(?i:(abstract|summary|{LAY_HEADING}|{_BACK}|(?:{_BODY})(?:{_AND}(?:{_BODY}))?)):?"
)
_RUN_IN = re.compile(
    rf"(?=[A-Ze])(?i:(abstract|summary|key ?words|{LAY_HEADING}))(?:\s*[:.–—]\s*|(?<!^Summary)\s+(?=[A-Z]))(\S.*)"
)
MAX_TITLE_WORDS, MIN_ABSTRACT_WORDS, LONGEST_WRAPPED_LINE = 40, 40, 200
UNMARKED = -1


@dataclass(frozen=True)
class Block:
    text: str
    level: int | None = None  # None is a paragraph, 0 the title; UNMARKED is a heading known only by its words


@dataclass
class _Part:
    heading: str
    level: int
    paragraphs: list[str] = field(default_factory=list)
    inner: list[str] = field(default_factory=list)  # the headings of a structured abstract

    @property
    def name(self) -> str:
        return re.sub(rf"^{_NUMBER}|[:.]$", "", self.heading).lower()


def blocks_of_lines(lines: list[str], wrapped: bool = True) -> Iterator[Block]:
    """A paragraph ends at an empty line or, if the lines are `wrapped`, at one that does not reach the margin."""
    lines = [" ".join(line.split()) for line in lines]
    widths = sorted(filter(None, map(len, lines))) or [0]
    margin, paragraph = 0.7 * widths[len(widths) * 9 // 10], list[str]()
    for line in [*lines, ""]:
        run_in, heading = _RUN_IN.fullmatch(line), _HEADING.fullmatch(re.sub(r" \([^()]*\)(:?)$", r"\1", line))
        if paragraph and (heading or run_in or not line):
            yield Block(" ".join(paragraph))
            paragraph = []
        if named := heading or run_in:
            yield Block(named[1], UNMARKED)
        if line and not heading:
            paragraph.append(run_in[2] if run_in else line)
            if wrapped and not margin <= len(line) <= LONGEST_WRAPPED_LINE:
                yield Block(" ".join(paragraph))
                paragraph = []


def paper_row(blocks: Iterable[Block]) -> Row:
    filled = [block for block in blocks if block.text.strip()]
    title = filled.pop(0).text if len(filled) > 1 and _is_title(filled[0]) else ""
    front, *parts = [part for part in _parts(filled) if not re.fullmatch(_BACK, part.name)]
    # "Summary" is the abstract in some journals, and beside an abstract it is the lay one.
    abstracts = [part for part in parts if part.name == "abstract"] + [p for p in parts[:2] if p.name == "summary"]
    lay = [part for part in parts if is_lay_heading(part.name)] + abstracts[1:]
    if abstracts:  # what stands before it is names and addresses
        abstract, opening = abstracts[0].paragraphs, []
    else:
        lengths = [len(paragraph.split()) for paragraph in front.paragraphs]
        first = next((index for index, words in enumerate(lengths) if words >= MIN_ABSTRACT_WORDS), None)
        abstract = front.paragraphs if first is None else front.paragraphs[first : first + 1]
        opening = [] if first is None else [_Part("", 0, front.paragraphs[first + 1 :])]
    body = opening + [part for part in parts if part not in abstracts + lay]
    return {
        "title": title,
        "abstract": " ".join(abstract),
        "sections": [{"heading": part.heading, "text": " ".join(part.paragraphs)} for part in body],
        "summary": " ".join(lay[0].paragraphs) if lay else "",
    }


def _is_title(block: Block) -> bool:
    if block.level is None:
        return len(block.text.split()) <= MAX_TITLE_WORDS and not block.text.endswith(".")
    return not _HEADING.fullmatch(block.text.strip())


def _parts(blocks: list[Block]) -> list[_Part]:
    parts = [_Part("", UNMARKED)]
    for block in blocks:
        if block.level is None:
            parts[-1].paragraphs.append(block.text)
        elif _is_inside(parts[-1], part := _Part(" ".join(block.text.split()), block.level)):
            parts[-1].inner.append(part.name)
        else:
            parts.append(part)
    return parts


def _is_inside(outer: _Part, part: _Part) -> bool:
    if is_lay_heading(part.name) or part.name in ("abstract", "summary") or re.fullmatch(_BACK, part.name):
        return False
    if UNMARKED not in (outer.level, part.level):
        return part.level > outer.level
    if is_lay_heading(outer.name) and outer.level != UNMARKED:  # its own "Results" must not pass for the paper's
        return part.name != "introduction"
    # A structured abstract has a heading before any text, and ends with its conclusions or a heading's second use.
    structured = (outer.name == "abstract" or is_lay_heading(outer.name)) and (outer.inner or not outer.paragraphs)
    ended = part.name in outer.inner or any("conclusion" in name for name in outer.inner)
    return bool(structured) and not ended and not (outer.inner and part.name == "introduction")
