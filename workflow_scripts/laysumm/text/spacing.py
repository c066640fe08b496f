"""White space."""

_OTHER_SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)


def one_line(text: str) -> str:
    """With single spaces only. Most text is so already, and looking is faster than splitting."""
    if "  " in text or any(space in text for space in _OTHER_SPACES[: 9 if text.isascii() else None]):
        return " ".join(text.split())
    return text.strip()
