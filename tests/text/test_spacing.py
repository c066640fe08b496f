import sys

from laysumm.text.spacing import one_line


def test_every_kind_of_white_space_becomes_one_space():
    for space in filter(str.isspace, map(chr, range(sys.maxunicode + 1))):
        assert one_line(f"{space}a{space}b") == one_line(f"a {space}b ") == "a b"
