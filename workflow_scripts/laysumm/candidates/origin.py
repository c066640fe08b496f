"""The name that tells a candidate from the others of its pool."""

from laysumm.artifacts import Row


def origin(candidate: Row) -> str:
    return f"{candidate['system']} {candidate['decoding']} {candidate['number']}"
