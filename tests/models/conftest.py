import pytest
import torch
import transformers

from laysumm.models.checkpoints import load_summariser
from laysumm.models.hardware import best_device

LANDMARK = 7
SHAPE = {
    "vocab_size": 60,
    "d_model": 32,
    "encoder_layers": 2,
    "decoder_layers": 2,
    "encoder_attention_heads": 4,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 48,
    "decoder_ffn_dim": 48,
    "dropout": 0.0,
    "init_std": 0.3,
}


@pytest.fixture(scope="session", params=["led", "bart"])
def pair(request, tmp_path_factory):
    """A random model that stock transformers saved, and our view of it. They run on a GPU if there is one."""
    torch.manual_seed(0)
    if request.param == "led":
        config = transformers.LEDConfig(
            **SHAPE,
            attention_window=[16, 640],
            max_encoder_position_embeddings=1280,
            max_decoder_position_embeddings=128,
            landmark_token_id=LANDMARK,
        )
        stock = transformers.LEDForConditionalGeneration(config)
    else:
        config = transformers.BartConfig(**SHAPE, max_position_embeddings=1280, scale_embedding=True)
        stock = transformers.BartForConditionalGeneration(config)
    stock.final_logits_bias.normal_(std=0.3)
    stock.final_logits_bias[0, config.eos_token_id] += 1.5  # so that summaries end, at different lengths
    folder = tmp_path_factory.mktemp(request.param)
    stock.save_pretrained(folder)
    return stock.eval().to(best_device()), load_summariser(folder).to(best_device())


@pytest.fixture
def make_batch():
    """Random sources of the given lengths, and the same as stock transformers takes them."""

    def make(stock, lengths):
        generator = torch.Generator().manual_seed(sum(lengths))
        input_ids = torch.ones(len(lengths), max(lengths), dtype=torch.long)
        for row, length in enumerate(lengths):
            input_ids[row, :length] = torch.randint(8, 60, (length,), generator=generator)
            if row != 1:  # one example has no landmark at all
                input_ids[row, 3 : length : 11 + 20 * row] = LANDMARK
        batch = {"input_ids": input_ids, "attention_mask": (input_ids != 1).long()}
        if stock.config.model_type == "led":
            batch["global_attention_mask"] = ((input_ids == LANDMARK) | (torch.arange(max(lengths)) == 0)).long()
        sources = [row[:length].tolist() for row, length in zip(input_ids, lengths, strict=True)]
        return sources, {name: tensor.to(stock.device) for name, tensor in batch.items()}

    return make
