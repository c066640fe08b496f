import json
import subprocess
import sys

import pytest

import tiny
from laysumm import artifacts, cli

ROWS = tiny.example_rows("validation")
LINES = [row["article"].split("\n")[0] for row in ROWS]
GOLD = tiny.EXAMPLE / "validation.jsonl"


@pytest.fixture
def evaluate(capsys, monkeypatch, tmp_path):
    """Runs the command. Returns its JSON, or its error message."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "clean.txt").write_text("\n".join(LINES) + "\n")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["laysumm", "evaluate", "--json", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code or json.loads(capsys.readouterr().out)

    return run


def test_the_recorded_leaderboard_values(evaluate, real_data):
    lines = (real_data / "metrics/mixtral_elife_val_scores.txt").read_text().splitlines()
    recorded = {name: float(value) for name, value in (line.split(": ") for line in lines)}
    ours = evaluate(real_data / "metrics/mixtral_elife_val.txt", real_data / "elife/val.parquet")
    for name, tolerance in (
        dict.fromkeys(["ROUGE1", "ROUGE2", "FKGL", "DCRS", "CLI"], 1e-6) | {"ROUGEL": 0.003}
    ).items():
        assert ours[name] == pytest.approx(recorded[name], abs=tolerance)


@pytest.mark.parametrize(
    "content",
    ["\ufeff" + "\r\n".join(LINES), "\n".join(LINES) + "\n\n\n", "\n\n".join(LINES), "\r".join(LINES)],
    ids=["bom-crlf", "trailing", "spaced", "cr"],
)
def test_how_a_file_is_saved_changes_nothing(evaluate, tmp_path, content):
    (tmp_path / "saved.txt").write_bytes(content.encode())
    assert evaluate("saved.txt", GOLD) == evaluate("clean.txt", GOLD)


def test_rows_with_ids_are_matched_by_id(evaluate, tmp_path):
    rows = [{"id": row["id"], "summary": line} for row, line in zip(ROWS, LINES, strict=True)]
    assert evaluate(tiny.write_jsonl(tmp_path / "made.jsonl", rows[::-1]), GOLD) == evaluate("clean.txt", GOLD)


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("One.\nTwo.", [GOLD], "made.txt has 2 summaries, but " + f"{GOLD} has 4"),
        ("One.\n\nThree.\nFour.", [GOLD], "made.txt, line 2: the summary is empty"),
        ("One.\nTwo.", [tiny.EXAMPLE / "test.jsonl"], "entry 1 has no summary, which the metric rouge needs"),
        ("A.\nB.\nC.\nD.", ["clean.txt", "--metrics", "support"], "entry 1 has no article"),
        ("A.\nB.\nC.\nD.", [GOLD, "--metrics", "rogue"], "'rogue' is not one of"),
        ("A.\nB.\nC.\nD.", [GOLD, "--set", "bertscore.layers=3"], "bertscore.layers: unknown key"),
        ("x" * 100_001, [GOLD], "line 1: longer than the limit"),
    ],
    ids=range(7),
)
def test_bad_input_is_an_error(evaluate, tmp_path, content, arguments, message):
    (tmp_path / "made.txt").write_text(content)
    assert message in evaluate("made.txt", *arguments)


def test_a_metric_that_cannot_load_is_an_error(evaluate, models):
    message = evaluate("clean.txt", GOLD, "--metrics", "rouge,support", "--set", f"support.model={models.roberta}")
    assert "The metric support cannot load" in message


def test_the_official_folders_give_the_official_files(evaluate, tmp_path):
    for folder in ("made", "truth"):
        (tmp_path / folder).mkdir()
    for journal, part in [("eLife", slice(1)), ("PLOS", slice(1, 4))]:
        (tmp_path / "made" / f"{journal.lower()}.txt").write_text("\n".join(LINES[part]))
        rows = [{"lay_summary": row["summary"], "article": row["article"]} for row in ROWS[part]]
        tiny.write_jsonl(tmp_path / "truth" / f"{journal}_val.jsonl", rows)
        tiny.write_jsonl(tmp_path / "truth" / f"{journal}_test.jsonl", [{"article": "No summary."}])
    printed = evaluate("made", "truth")
    elife, plos, both = (
        {
            name: float(value)
            for name, value in (line.split(": ") for line in (tmp_path / file).read_text().splitlines())
        }
        for file in ("elife_scores.txt", "plos_scores.txt", "scores.txt")
    )
    assert both == printed == {name: pytest.approx((elife[name] + plos[name]) / 2) for name in elife}
    assert elife["ROUGE1"] != plos["ROUGE1"]


def test_support_comes_with_the_references_shares_and_a_paired_test(evaluate, tmp_path, models):
    (tmp_path / "other.txt").write_text("\n".join(row["summary"] for row in ROWS))
    options = ["--metrics", "rouge,support", "--set", f"support.model={models.nli}", "--per-article", "each.parquet"]
    scores = evaluate("clean.txt", GOLD, "--against", "other.txt", *options)
    assert scores["Supported"] + scores["Contradicted"] + scores["NotStated"] == pytest.approx(1)
    assert scores["difference"]["ROUGE1"]["value"] == pytest.approx(scores["ROUGE1"] - 1)
    assert scores["difference"]["Support"]["value"] == pytest.approx(
        scores["Support"] - scores["references"]["Support"]["value"]
    )
    assert {row["id"] for row in artifacts.read(tmp_path / "each.parquet")} == {row["id"] for row in ROWS}


def test_torch_is_not_imported_unless_a_metric_needs_it():
    program = (
        "import sys; from laysumm.cli import app; app(sys.argv[1:], standalone_mode=False);"
        "assert 'torch' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "evaluate", GOLD, GOLD], capture_output=True, text=True, check=True
    )
    assert "1.00 [1.00, 1.00]" in done.stdout
    assert "* not from the official metrics: Relevance (ROUGE1, ROUGE2, ROUGEL)" in done.stdout
