from collections import Counter

import pytest
import torch
from transformers import GenerationConfig

from laysumm.models.decoder import Decoder, Limits
from laysumm.models.search import beam_search, sample


def stock_tokens(stock, batch, limits, **options):
    stock.generation_config = GenerationConfig(bos_token_id=0, pad_token_id=1, eos_token_id=2, decoder_start_token_id=2)
    rows = stock.generate(
        **batch,
        forced_bos_token_id=0,
        min_new_tokens=limits.min_tokens + 1,
        max_new_tokens=limits.max_tokens + 1,
        no_repeat_ngram_size=limits.no_repeat_ngram,
        suppress_tokens=[1, *limits.banned],
        **options,
    )
    return [[token for token in row[2:] if token not in (1, 2)] for row in rows.tolist()]


LIMITS = [Limits(1, 30), Limits(40, 100, 3, (3, 7)), Limits(70, 70, 2), Limits(5, 20, 1)]


@pytest.mark.parametrize("limits", LIMITS)
def test_greedy_search_gives_stock_tokens(pair, make_batch, limits):
    stock, ours = pair
    sources, batch = make_batch(stock, [50, 7, 300, 21])
    expected = stock_tokens(stock, batch, limits)
    assert beam_search(ours, sources, limits, 1, 1.0) == expected
    assert sample(ours, sources, limits, [0.7, 2.0], 1, [0, 1, 2, 3]) == [[tokens] * 2 for tokens in expected]


@pytest.mark.parametrize(("beams", "length_penalty"), [(4, 2.0), (3, 0.5)])
@pytest.mark.parametrize("limits", LIMITS)
def test_beam_search_gives_stock_tokens(pair, make_batch, limits, beams, length_penalty):
    stock, ours = pair
    sources, batch = make_batch(stock, [50, 7, 300, 21])
    expected = stock_tokens(stock, batch, limits, num_beams=beams, length_penalty=length_penalty, early_stopping=True)
    assert beam_search(ours, sources, limits, beams, length_penalty) == expected


def test_samples_depend_on_the_seed_and_not_on_batch_mates(pair, make_batch):
    sources, _ = make_batch(pair[0], [50, 7, 90])
    options = (Limits(5, 60, 3), [1.0] * 4, 20)
    together = sample(pair[1], sources, *options, [11, 12, 13])
    assert together[1] == sample(pair[1], sources[1:2], *options, [12])[0]
    assert together[1] != sample(pair[1], sources[1:2], *options, [99])[0]
    assert len({len(tokens) for pool in together for tokens in pool}) > 1, "rows should end at different steps"


def test_samples_follow_the_stock_distribution(pair, make_batch):
    stock, ours = pair
    sources, batch = make_batch(stock, [12])
    logits = stock(**batch, decoder_input_ids=torch.tensor([[2, 0]], device=stock.device)).logits[0, -1].detach()
    logits[[1, 2]] = -torch.inf
    best, tokens = logits.topk(5)
    seen = Counter(first for [first] in sample(ours, sources, Limits(1, 1), [1.5] * 4000, 5, [0])[0])
    assert set(seen) <= set(tokens.tolist())
    shares = [seen[token] / 4000 for token in tokens.tolist()]
    assert shares == pytest.approx((best / 1.5).softmax(0).tolist(), abs=0.03)


def test_a_term_of_the_source_may_be_repeated_whole(pair):
    model, term = pair[1], [20, 21, 22]
    inside_word = torch.zeros(60, dtype=torch.bool, device=model.device)
    inside_word[[21, 22]] = True

    @torch.inference_mode()
    def may_finish(source, spared):
        decoder = Decoder(model, [source], 1, Limits(1, 9, 3, (), spared))
        for token in [*term, 9, *term[:2]]:
            decoder.append(torch.tensor([token], device=model.device))
        return bool(decoder.forbid(torch.zeros(1, 60, device=model.device))[0, 22] == 0)

    assert may_finish([0, *term, 2], inside_word)
    assert not may_finish([0, 30, 2], inside_word)
    assert not may_finish([0, *term, 2], None)
