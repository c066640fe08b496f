"""Runs each row, us and the peer in turn, and prints medians and ratios."""

import argparse
import json
import os
import pkgutil
import sys

from benchmarks.timing import measure

ROWS: dict[str, tuple[str, tuple[int, ...]]] = {
    "sample-short": ("models:decoding", (4, 300)),
    "sample-long": ("models:decoding", (1, 4096)),
    "beam": ("models:decoding", (4, 300, 4)),
    "train-short": ("models:training", (4, 300)),
    "train-long": ("models:training", (1, 4096)),
    "rouge-readability": ("evaluation:rouge_and_readability", ()),
    "bertscore": ("evaluation:bertscore", ()),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--json", action="store_true", help="print a list of rows")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - ROWS.keys():
        parser.error(f"no such row: {', '.join(unknown)}")
    results = []
    for name in arguments.rows or ROWS:
        function, sizes = ROWS[name]
        if function.startswith("evaluation") and "LAYSUMM_TEST_DATA" not in os.environ:
            print(f"{name}: skipped; set LAYSUMM_TEST_DATA to the folder with the real articles", file=sys.stderr)
            continue
        row = measure(pkgutil.resolve_name(f"benchmarks.{function}")(*sizes), arguments.repeats)
        results.append({"name": name} | row)
        line = f"{name}: " + ", ".join(f"{key} {value}" for key, value in row.items())
        print(line, file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if arguments.json:
        print(json.dumps(results))


main()
