"""Word stems, as ROUGE makes them."""

from functools import lru_cache

from rouge_score_rs.tokenizers import DefaultTokenizer

_TOKENIZER = DefaultTokenizer(use_stemmer=True)


def stems(text: str) -> list[str]:
    return list(_TOKENIZER.tokenize(text))


_FUNCTION_WORDS = frozenset(
    stems(
        "a about after all also an and any are as at be because been before being between both but by called can could "
        "did do does during each either for from had has have here how however i if in into is it its known may might "
        "more most much must no not now of on one only or other our out over s should so some such than that the their "
        "them then there therefore these they this those through thus to up us via was we were what when where whereas "
        "whether which while who why will with within would yet"
    )
)


@lru_cache(maxsize=4096)
def content_stems(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _FUNCTION_WORDS
