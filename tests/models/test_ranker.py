import pytest
import torch
import transformers
from torch.testing import assert_close

from laysumm.models.checkpoints import load_pretrained
from laysumm.models.hardware import best_device
from laysumm.models.packing import Packing
from laysumm.models.ranker import Ranker, new_ranker

SHAPE = {
    "vocab_size": 60,
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 48,
    "initializer_range": 0.3,
}
SCALES = {"label_mean": [0.5] * 3, "label_spread": [0.1] * 3, "pool_spread": [0.01] * 3, "contrast": 1}


def batch(lengths, pad, types):
    real = Packing.of_lengths(lengths, best_device()).real
    input_ids = torch.randint(3, 60, real.shape, device=real.device).where(real, pad)
    return {
        "input_ids": input_ids,
        "token_type_ids": torch.randint_like(input_ids, types),
        "attention_mask": real.long(),
    }


def states(ranker, inputs):
    return ranker.encode(inputs["input_ids"], inputs["token_type_ids"], Packing(inputs["attention_mask"].bool()))


def test_a_longformer_checkpoint_gives_stock_states_and_gradients(tmp_path):
    torch.manual_seed(0)
    config = transformers.LongformerConfig(**SHAPE, attention_window=[16, 64], max_position_embeddings=642)
    stock = transformers.LongformerForMaskedLM(config).eval().to(best_device())
    stock.save_pretrained(tmp_path)
    ranker, inputs = new_ranker(tmp_path).eval().to(best_device()), batch([600, 40, 300], 1, 2)
    is_global = torch.zeros_like(inputs["input_ids"])
    is_global[:, 0] = 1
    expected = stock.longformer(**inputs, global_attention_mask=is_global).last_hidden_state[
        inputs["attention_mask"].bool()
    ]
    actual = states(ranker, inputs)
    assert_close(actual, expected, atol=1e-4, rtol=1e-4)
    direction = torch.randn_like(actual)
    for output in (actual, expected):
        (output * direction).mean().backward()
    assert_close(
        *({n: w.grad for n, w in m.longformer.named_parameters()} for m in (ranker, stock)), atol=1e-5, rtol=1e-3
    )


@pytest.mark.parametrize("kind", ["Bert", "Roberta"])
def test_a_lengthened_encoder_equals_the_original(tmp_path, kind):
    torch.manual_seed(0)
    config = getattr(transformers, f"{kind}Config")(**SHAPE, max_position_embeddings=66)
    stock = getattr(transformers, f"{kind}Model")(config).eval().to(best_device())
    stock.save_pretrained(tmp_path)
    ranker, inputs = new_ranker(tmp_path).eval().to(best_device()), batch([64, 9], config.pad_token_id, 2)
    assert_close(
        states(ranker, inputs), stock(**inputs).last_hidden_state[inputs["attention_mask"].bool()], atol=1e-4, rtol=1e-4
    )
    assert ranker.max_tokens >= 8 * 64


def test_predictions_survive_saving_and_ignore_batch_mates(tmp_path, models):
    ranker, inputs = new_ranker(models.roberta).eval().to(best_device()), batch([700, 30], 1, 1)
    ranker.config.update(SCALES)
    ranker.save_pretrained(tmp_path)
    alone = load_pretrained(Ranker, tmp_path).to(best_device()).predict(**{k: v[1:, :30] for k, v in inputs.items()})
    assert_close(ranker.predict(**inputs)[1:], alone)


def test_an_error_shared_by_a_pool_costs_less_than_one_within_it(models):
    ranker, inputs = new_ranker(models.roberta).eval().to(best_device()), batch([20, 30], 1, 1)
    ranker.config.update(SCALES)
    exact, pools = ranker.predict(**inputs), torch.zeros(2, device=best_device())
    shared, opposed = (
        ranker(**inputs, labels=exact + exact.new_tensor([[0.1], [sign * 0.1]]), pools=pools)["loss"]
        for sign in (1, -1)
    )
    assert [shared.item(), opposed.item()] == pytest.approx([1, 101], rel=1e-3)
