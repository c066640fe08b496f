"""Runs each row, us and the peer in turn, and prints medians, ratios and peak memory."""

import argparse
import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rows import EVALUATION, model_rows
from benchmarks.timing import apart, measure

LINE = (
    "{name:18} {ratio:6.2f}×  ours {ours_seconds:7.2f} s {ours_megabytes:6} MB  "
    "peer {peer_seconds:7.2f} s {peer_megabytes:6} MB  {peer}"
)


def main(weights: Path) -> None:
    rows = model_rows(weights) | EVALUATION
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(rows)}; by default all")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--json", action="store_true", help="print a list of rows")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - rows.keys():
        parser.error(f"no such row: {', '.join(unknown)}")
    results = []
    for name in arguments.rows or rows:
        if name in EVALUATION and not ("LAYSUMM_TEST_DATA" in os.environ and find_spec("bert_score")):
            print(f"{name}: skipped; it needs the extra `benchmarks`, and LAYSUMM_TEST_DATA", file=sys.stderr)
            continue
        if name not in EVALUATION and not weights.exists():
            apart("workload:save_weights", weights)
        results.append({"name": name} | measure(*rows[name], arguments.repeats))
        print(LINE.format_map(results[-1]), file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if arguments.json:
        print(json.dumps(results))


if __name__ == "__main__":
    os.environ |= {"TRANSFORMERS_VERBOSITY": "error", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
    with TemporaryDirectory() as folder:
        main(Path(folder, "weights"))
