"""Writes original_scores.json: what the original packages give on the tiny checkpoints.

Run it from the repository root, with `tests` on PYTHONPATH, in a throwaway environment that has transformers 4.44,
pytorch-lightning 2.0.9, bert-score 0.3.13, summac 0.0.4, lens-metric 0.2.0 and AlignScore's source.
"""

import json
import sys
import tempfile
from pathlib import Path
from unittest.mock import MagicMock

import nltk
import numpy as np

import tiny

sys.modules["spacy"] = MagicMock()  # AlignScore loads it, but does not use it in this mode
np.Inf = np.inf  # the old Lightning uses this name


def record(root):
    import bert_score
    from alignscore import AlignScore
    from lens import LENS
    from summac import model_summac

    nltk.data.path.insert(0, str(tiny.punkt(root).parents[1]))
    summaries, references, articles = map(list, zip(*tiny.metric_triples(), strict=True))
    roberta = str(tiny.roberta(root / "roberta"))
    model_summac.model_map["vitc"]["model_card"] = str(tiny.albert_nli(root / "albert"))
    weights = str(tiny.summac_weights(root / "summac.bin"))
    summac = model_summac.SummaCConv(["vitc"], "percentile", device="cpu", start_file=weights, imager_load_cache=False)
    alignscore = AlignScore(roberta, 1, "cpu", str(tiny.alignscore_checkpoint(root / "align.ckpt")), "nli_sp")
    lens = LENS(str(tiny.lens_checkpoint(root / "lens", roberta)), rescale=True)
    return {
        "bertscore": bert_score.score(summaries, references, model_type=roberta, num_layers=1)[2].tolist(),
        "summac": summac.score(articles, summaries)["scores"],
        "alignscore": alignscore.score(articles, summaries),
        "lens": lens.score([text.split("\n")[0] for text in articles], summaries, [[text] for text in references]),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(__file__).with_name("original_scores.json").write_text(json.dumps(record(Path(folder)), indent=2) + "\n")
