import copy

import pytest
import torch
import transformers
from torch.testing import assert_close

from laysumm.errors import InputError
from laysumm.models import loss
from laysumm.models.checkpoints import load_summariser
from laysumm.models.dropout import dropout


def labels_for(batch):
    labels = torch.randint(4, 60, (len(batch["input_ids"]), 19), generator=torch.Generator().manual_seed(1))
    labels[1:, 12:] = -100
    return labels.to(batch["input_ids"].device)


@pytest.mark.parametrize("lengths", [[9], [10, 10], [40, 5, 33], [900, 257, 600], [512, 511]])
def test_logits_and_gradients_equal_stock(pair, make_batch, lengths, monkeypatch):
    monkeypatch.setattr(loss, "CHUNK", 16)
    stock, ours = pair
    _, batch = make_batch(stock, lengths)
    labels = labels_for(batch)
    stock.zero_grad()
    ours.zero_grad()
    expected = stock(**batch, labels=labels)
    expected.loss.backward()
    actual = ours(batch["input_ids"], batch["attention_mask"], labels)["loss"]
    actual.backward()

    hidden, _ = ours.decode_targets(batch["input_ids"], batch["attention_mask"], labels)
    assert_close(ours.lm_head(hidden) + ours.final_logits_bias, expected.logits[labels != -100], atol=2e-4, rtol=1e-4)
    assert_close(actual, expected.loss)
    gradients = {name: weight.grad for name, weight in ours.named_parameters()}
    assert_close(gradients, {name: weight.grad for name, weight in stock.named_parameters()}, atol=5e-5, rtol=1e-3)


@pytest.mark.parametrize("asked", [True, False])
def test_gradient_checkpointing_changes_no_gradient(pair, make_batch, asked):
    _, batch = make_batch(pair[0], [300, 40])
    gradients = []
    for checkpointing in (False, True):
        model = copy.deepcopy(pair[1]).train()
        model.zero_grad()
        model.config.dropout = 0.1
        if checkpointing and not asked:
            model.long_batch = 600
        elif checkpointing:
            for layer in [*model.base_model.encoder.layers, *model.base_model.decoder.layers]:
                layer.gradient_checkpointing = True
        torch.manual_seed(0)
        model(batch["input_ids"], batch["attention_mask"], labels_for(batch))["loss"].backward()
        gradients.append([weight.grad for weight in model.parameters()])
    assert_close(*gradients)


def test_accumulated_batches_add_up_to_the_whole_batch_loss(pair, make_batch):
    _, batch = make_batch(pair[0], [20, 30])
    labels, model = labels_for(batch), pair[1]
    inputs = [batch["input_ids"], batch["attention_mask"], labels]
    tokens = (labels != -100).sum()
    parts = [model(*(x[row : row + 1] for x in inputs), num_items_in_batch=tokens)["loss"] for row in (0, 1)]
    assert_close(sum(parts), model(*inputs)["loss"])


def test_lengthened_bart_equals_bart_and_loads_in_stock(tmp_path):
    config = transformers.BartConfig(
        vocab_size=60, d_model=32, encoder_layers=2, decoder_layers=1, max_position_embeddings=64, init_std=0.3
    )
    bart = transformers.BartForConditionalGeneration(config).eval()
    bart.save_pretrained(tmp_path / "bart")
    load_summariser(tmp_path / "bart", "led").save_pretrained(tmp_path / "led")
    led, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "led", output_loading_info=True)

    assert type(led) is transformers.LEDForConditionalGeneration
    assert led.config.architectures == ["LEDForConditionalGeneration"]
    assert not any(report.values())
    assert led.config.max_encoder_position_embeddings == 16 * 64
    inputs = {"input_ids": torch.randint(4, 60, (2, 30)), "labels": torch.randint(4, 60, (2, 9))}
    is_global = (torch.arange(30) % 7 == 0).long().expand(2, -1)
    assert_close(led(**inputs, global_attention_mask=is_global).logits, bart(**inputs).logits, atol=2e-4, rtol=1e-4)


def test_a_checkpoint_with_only_pytorch_model_bin_loads(pair, tmp_path):
    stock = pair[0]
    stock.config.save_pretrained(tmp_path)
    torch.save(stock.state_dict(), tmp_path / "pytorch_model.bin")
    assert_close(load_summariser(tmp_path).state_dict(), stock.state_dict(), check_device=False)


def test_missing_weights_are_an_error_not_a_random_layer(pair, tmp_path):
    pair[0].config.save_pretrained(tmp_path)
    torch.save({k: v for k, v in pair[0].state_dict().items() if "fc1" not in k}, tmp_path / "pytorch_model.bin")
    with pytest.raises(InputError, match=r"lacks weights.*fc1"):
        load_summariser(tmp_path)


def test_dropout_keeps_the_rate_and_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(1001, 333), 0.1)
    assert (dropped == 0).float().mean() == pytest.approx(0.1, abs=0.003)
    assert dropped.mean() == pytest.approx(1, abs=0.003)
