"""Turns a BART checkpoint into LED, the way led-base-16384 was made."""

import re

from transformers import LEDConfig

from laysumm.models.summariser import BartForConditionalGeneration, LEDForConditionalGeneration

POSITION_COPIES = 16
_KEPT_SETTINGS = (
    "vocab_size d_model encoder_layers decoder_layers encoder_ffn_dim decoder_ffn_dim encoder_attention_heads "
    "decoder_attention_heads activation_function dropout init_std pad_token_id bos_token_id eos_token_id "
    "decoder_start_token_id"
)
_ENCODER_ATTENTION = re.compile(r"(led\.encoder\.layers\.\d+\.self_attn)\.(\w+)_proj\.(\w+)")
_NEW_NAMES = {
    short: [f"longformer_self_attn.{name}", f"longformer_self_attn.{name}_global"]
    for short, name in {"q": "query", "k": "key", "v": "value"}.items()
} | {"out": ["output"]}


def lengthen(bart: BartForConditionalGeneration) -> LEDForConditionalGeneration:
    positions = bart.config.max_position_embeddings
    config = LEDConfig(
        **{name: getattr(bart.config, name) for name in _KEPT_SETTINGS.split()},
        max_encoder_position_embeddings=positions * POSITION_COPIES,
        max_decoder_position_embeddings=positions,
        attention_window=[positions] * bart.config.encoder_layers,
    )
    weights = {}
    for name, weight in bart.state_dict().items():
        name = re.sub(r"^model\.", "led.", name)
        if "embed_positions" in name:
            weights[name] = weight[bart.position_offset :].repeat(POSITION_COPIES if "encoder" in name else 1, 1)
        elif match := _ENCODER_ATTENTION.fullmatch(name):
            weights |= {f"{match[1]}.{new}.{match[3]}": weight for new in _NEW_NAMES[match[2]]}
        else:
            weights[name] = weight
    led = LEDForConditionalGeneration(config)
    led.load_state_dict(weights)
    return led.eval()
