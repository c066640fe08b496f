import copy

import torch

from laysumm.models.decoder import Decoder, Limits
from laysumm.models.speed import for_inference


@torch.inference_mode()
def test_a_model_readied_for_inference_gives_stock_logits_in_bfloat16(pair, make_batch):
    stock, ours = (copy.deepcopy(model).bfloat16() for model in pair)
    sources, batch = make_batch(stock, [50, 7])
    decoder = Decoder(for_inference(ours, "bfloat16"), sources, 1, Limits(1, 9))
    expected = stock(**batch, decoder_input_ids=decoder.tokens).logits[:, -1]
    assert (decoder.logits() - expected).abs().mean() < 0.05 * expected.std()
