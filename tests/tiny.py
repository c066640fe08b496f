"""Tiny random checkpoints, saved by stock transformers in the published models' layouts."""

import json
import threading
import zlib
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import torch
import transformers

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "resources" / "example"
ENCODER = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}
# Fixed, so that the recorded scores do not depend on how a library trains a tokenizer.
MERGES = "Ġ t|Ġ a|h e|i n|r e|o n|Ġt he|e r|Ġ s|a t|Ġ w|Ġ o|e n|Ġ c|i t|i s|a n|o r|e s|Ġ b|e d|Ġ f|in g|Ġ p|Ġ m"


def example_rows(split):
    return [json.loads(line) for line in (EXAMPLE / f"{split}.jsonl").read_text().splitlines()]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@contextmanager
def served(folder, handler=SimpleHTTPRequestHandler):
    """The address of a web server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def pubmed_record(pmid, title, abstract, doi=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>"
        f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract></Article></MedlineCitation><PubmedData>"
        f"<ArticleIdList><ArticleId IdType='doi'>{doi}</ArticleId></ArticleIdList></PubmedData></PubmedArticle>"
    )


def fill(module, scale=0.3):
    """Weights that depend on their names alone, and so are the same under any version of torch or transformers."""
    for name, weight in module.named_parameters():
        values = np.random.RandomState(zlib.crc32(name.encode())).normal(0, scale, weight.shape)
        weight.data = torch.tensor(values + ("LayerNorm.weight" in name or "norm.weight" in name), dtype=torch.float32)
    return module.eval()


@cache
def vocabulary():
    from tokenizers.pre_tokenizers import ByteLevel

    merged = [merge.replace(" ", "") for merge in MERGES.split("|")]
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *sorted(ByteLevel.alphabet()), *merged, "<mask>"]
    return {token: index for index, token in enumerate(tokens)}


def save(model, folder, **tokenizer_settings):
    model.save_pretrained(folder)
    (folder / "vocab.json").write_text(json.dumps(vocabulary()))
    (folder / "merges.txt").write_text("#version: 0.2\n" + MERGES.replace("|", "\n") + "\n", encoding="utf-8")
    settings = {"tokenizer_class": "RobertaTokenizer", "model_max_length": 512} | tokenizer_settings
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


def bart(folder):
    torch.manual_seed(0)
    config = transformers.BartConfig(
        vocab_size=len(vocabulary()),
        d_model=48,
        encoder_layers=1,
        decoder_layers=1,
        encoder_attention_heads=2,
        decoder_attention_heads=2,
        encoder_ffn_dim=96,
        decoder_ffn_dim=96,
        max_position_embeddings=384,
    )
    return save(transformers.BartForConditionalGeneration(config), folder)


def roberta_config(**settings):
    return transformers.RobertaConfig(
        vocab_size=len(vocabulary()), max_position_embeddings=514, type_vocab_size=1, **ENCODER, **settings
    )


def roberta(folder):
    return save(fill(transformers.RobertaForMaskedLM(roberta_config())), folder)


def nli(folder):
    config = roberta_config(id2label={0: "contradiction", 1: "entailment", 2: "neutral"})
    return save(fill(transformers.RobertaForSequenceClassification(config)), folder)


def albert_nli(folder):
    labels = {0: "SUPPORTS", 1: "REFUTES", 2: "NOT ENOUGH INFO"}
    config = transformers.AlbertConfig(vocab_size=len(vocabulary()), embedding_size=16, id2label=labels, **ENCODER)
    return save(fill(transformers.AlbertForSequenceClassification(config), 0.5), folder)


def chat_model(folder):
    config = transformers.LlamaConfig(
        vocab_size=len(vocabulary()),
        bos_token_id=0,
        pad_token_id=1,
        eos_token_id=2,
        max_position_embeddings=2048,
        **ENCODER,
    )
    template = "{% for message in messages %}<s>{{ message.content }}</s>{% endfor %}<s>"
    return save(fill(transformers.LlamaForCausalLM(config)), folder, chat_template=template, model_max_length=2048)


def punkt(folder):
    """An untrained splitter, in the layout of NLTK's punkt_tab."""
    english = folder / "tokenizers" / "punkt_tab" / "english"
    english.mkdir(parents=True)
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        (english / name).touch()
    return english.parent


def _lightning(path, modules, **extras):
    state = torch.nn.ModuleDict(modules)
    torch.save({"state_dict": fill(state).state_dict(), "pytorch-lightning_version": "2.0.9", **extras}, path)
    return path


def alignscore_checkpoint(path):
    heads = {f"{name}_layer": torch.nn.Linear(32, size) for name, size in [("bin", 2), ("tri", 3), ("reg", 1)]}
    return _lightning(path, {"base_model": transformers.RobertaModel(roberta_config())} | heads)


def lens_checkpoint(folder, encoder):
    nn = torch.nn
    mix = nn.Module()
    mix.scalar_parameters = nn.ParameterList([torch.zeros(1) for _ in range(3)])
    mix.gamma = nn.Parameter(torch.zeros(1))
    layers = [
        nn.Linear(7 * 32, 24),
        nn.Tanh(),
        nn.Dropout(),
        nn.Linear(24, 8),
        nn.Tanh(),
        nn.Dropout(),
        nn.Linear(8, 1),
    ]
    modules = {
        "encoder": nn.ModuleDict({"model": transformers.RobertaModel(roberta_config(), add_pooling_layer=False)}),
        "layerwise_attention": mix,
        "estimator": nn.ModuleDict({"ff": nn.Sequential(*layers)}),
    }
    (folder / "checkpoints").mkdir(parents=True)
    (folder / "hparams.yaml").write_text(
        "class_identifier: regression_metric_multi_ref\nencoder_model: RoBERTa\nhidden_sizes: [24, 8]\npool: avg\n"
        f"layer: mix\nactivations: Tanh\nfinal_activation: null\npretrained_model: {encoder}\n"
        "train_data: train.csv\n"  # lens-metric 0.2.0 takes this for its switch to standardise the layers
    )
    return _lightning(folder / "checkpoints" / "model.ckpt", modules)


def summac_weights(path):
    layers = torch.nn.ModuleDict({"mlp": torch.nn.Linear(23, 1), "layer_final": torch.nn.Linear(3, 2)})
    torch.save(fill(layers).state_dict(), path, _use_new_zipfile_serialization=False)
    return path


def metric_triples():
    """Summary, reference and article: short ones, and one that passes every length limit."""
    rows = example_rows("train")
    triples = [(rows[i + 1]["summary"], rows[i]["summary"], rows[i]["article"]) for i in range(2)]
    long_summary, long_article = (" ".join(row[part] for row in rows) for part in ("summary", "article"))
    return [
        *triples,
        (long_summary[:1200], long_summary[900:2500], long_article),
        ("Too short.", "Yes.", "A cell divides."),
    ]
