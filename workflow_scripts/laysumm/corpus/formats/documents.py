"""A single paper as text, Markdown, DOCX or PDF, read into headings and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from laysumm.corpus.formats import limits
from laysumm.corpus.formats.outline import Block, blocks_of_lines
from laysumm.errors import InputError

_FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)\n---\n", re.DOTALL)
MARGIN_LINES = 3


def text_blocks(path: Path) -> Iterator[Block]:
    return blocks_of_lines(_read_text(path).splitlines())


def markdown_blocks(path: Path) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = _read_text(path)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        yield from (Block(title, 0) for title in re.findall(r"(?im)^title: *[\"']?(.*?)[\"']?$", front[1]))
    # The parser drops what is nested deeper than its limit, so it gets room to show that ours was passed.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MAX_DEPTH + 4}).enable("table").disable("code")
    tokens = parser.parse(text)
    if any(token.level > limits.MAX_DEPTH for token in tokens):
        raise InputError(f"{path}: nested too deeply")
    for opening, token in pairwise(tokens):
        if opening.type in ("heading_open", "paragraph_open"):
            words = "".join(_inline_text(part) for part in token.children or [])
            if opening.type == "heading_open":
                yield Block(words, int(opening.tag[1]))
            else:
                yield from blocks_of_lines(words.splitlines(), wrapped=False)


def _inline_text(part: Any) -> str:
    return "\n" if part.type.endswith("break") else part.content if part.type in ("text", "code_inline") else ""


def docx_blocks(path: Path) -> Iterator[Block]:
    import docx

    limits.check_office_file(path)
    try:
        document = docx.Document(str(path))
    except (KeyError, ValueError, SyntaxError, BadZipFile) as error:
        raise InputError(f"{path}: not a readable DOCX file ({error})") from None
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    # Not `paragraph.text`, which leaves out tracked insertions and the content of fields.
    for paragraph in document.element.xpath("w:body//w:p[not(ancestor::w:tbl or ancestor::w:p)]"):
        text = "".join(run.text for run in paragraph.xpath(".//w:r[not(ancestor::w:txbxContent|ancestor::w:moveFrom)]"))
        style = styles.get(paragraph.style, "")
        if heading := re.fullmatch(r"title|heading (\d)", style):
            yield Block(text, int(heading[1] or 0))
        elif style != "caption":
            yield from blocks_of_lines(text.splitlines(), wrapped=False)


def pdf_blocks(path: Path) -> Iterator[Block]:
    import pypdfium2 as pdfium

    limits.refuse_above(limits.MAX_FILE_BYTES, path.stat().st_size, path)
    try:
        with closing(pdfium.PdfDocument(path)) as document:
            limits.refuse_above(limits.MAX_PAGES, len(document), path, "pages")
            pages = [page.get_textpage().get_text_range().splitlines() for page in document]
            title = _largest_lines(document[0].get_textpage())
    except pdfium.PdfiumError as error:
        raise InputError(f"{path}: not a readable PDF ({error})") from None
    if not any(line.strip() for page in pages for line in page):
        raise InputError(f"{path}: holds no text; a scan needs OCR first")
    pages[0] = [line for line in pages[0] if line not in title]
    if title:
        yield Block(" ".join(title), 0)
    # PDFium marks the hyphen of a word that it has joined again.
    yield from blocks_of_lines([re.sub("[\x02\ufffe]", "", line) for line in _without_margins(pages)])


def _largest_lines(page: Any) -> list[str]:
    """The title: the first lines in the largest type, if that is larger than the text's."""
    lines = []
    for line in re.finditer(r"\S[^\r\n]{8,}", page.get_text_range()):
        _, bottom, _, top = page.get_charbox(min(line.start(), page.count_chars() - 1), loose=True)
        lines.append((round(top - bottom), line[0]))
    sizes = [size for size, _ in lines]
    if not sizes or max(sizes) <= sorted(sizes)[len(sizes) // 2]:
        return []
    return [text for _, text in takewhile(lambda line: line[0] == max(sizes), lines[sizes.index(max(sizes)) :])]


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Running heads and page numbers stand at the edge of most pages, and differ only in their digits."""
    edges = [{line: re.sub(r"\d+", "0", line) for line in page[:MARGIN_LINES] + page[-MARGIN_LINES:]} for page in pages]
    seen = Counter(shape for edge in edges for shape in set(edge.values()))
    for page, edge in zip(pages, edges, strict=True):
        yield from (line for line in page if seen[edge.get(line, "")] <= max(1, len(pages) / 2))


def _read_text(path: Path) -> str:
    limits.refuse_above(limits.MAX_ARTICLE_BYTES, path.stat().st_size, path)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text; save the file as UTF-8")
    return text.replace("\xa0", " ")  # after "#", Markdown would not take it for a space


READERS = {
    ".txt": text_blocks,
    ".md": markdown_blocks,
    ".markdown": markdown_blocks,
    ".docx": docx_blocks,
    ".pdf": pdf_blocks,
}
