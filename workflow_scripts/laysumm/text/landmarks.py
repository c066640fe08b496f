"""Where the tokens with global attention go (Ahuir et al. 2024)."""


def landmark_positions(sentences: list[str], min_words: int) -> set[int]:
    """The sentences that end a run of at least `min_words` words."""
    positions, words = set(), 0
    for position, sentence in enumerate(sentences):
        words += len(sentence.split())
        if words >= min_words:
            positions.add(position)
            words = 0
    return positions
