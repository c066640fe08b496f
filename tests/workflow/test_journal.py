"""A journal's way, with the built wheel: a folder of JATS files becomes a model, a report and new summaries."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from html import escape
from types import SimpleNamespace

import pytest
import yaml
from playwright.sync_api import expect, sync_playwright

import tiny
from laysumm import artifacts

MARKUP = "</script><img src=x onerror=\"document.title='run'\"> & $x^$"


def write_jats(folder, rows):
    folder.mkdir()
    for row in rows:
        abstract, *body = map(escape, row["article"].split("\n"))
        (folder / f"{row['id']}.xml").write_text(
            f"<article><front><article-meta><article-id pub-id-type='doi'>{row['id']}</article-id><title-group>"
            f"<article-title>{escape(row['title'] + MARKUP)}</article-title></title-group>"
            f"<abstract><p>{abstract} {escape(MARKUP)}</p></abstract>"
            f"<abstract abstract-type='summary'><p>{escape(row.get('summary', ''))}</p></abstract>"
            f"</article-meta></front><body><p>{' '.join(body)}</p></body></article>"
        )
    (folder / "broken.xml").write_text("<article>")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel in a new environment, which borrows the libraries of this one but not its editable laysumm."""
    home = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", home, tiny.ROOT], check=True)
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "-q", "--no-deps", *home.glob("*.whl")], check=True)
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def laysumm(folder, *arguments, **options):
        command, environment = [home / "bin/laysumm", *arguments], os.environ | {"HF_HUB_OFFLINE": "1"}
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, **options)

    return laysumm


@pytest.fixture(scope="module")
def journal(tmp_path_factory, installed, models):
    folder = tmp_path_factory.mktemp("journal")
    write_jats(folder / "our archive", tiny.example_rows("train"))
    write_jats(folder / "new", tiny.example_rows("validation"))
    assert installed(folder, "init", "our archive").returncode == 0
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config["datasets"]["journal"]["shares"]["test"] = 0
    config["datasets"]["new"] = {"source": "new", "trained_on": "journal"}
    graph = {"embedding": {"model": str(models.roberta)}, "threshold": -1}
    config["knowledge"] = {"terms": {"glossary": "resources/example/glossary.csv", "filter": None, "graph": graph}}
    config["systems"]["writer"] |= {"model": str(models.bart), "knowledge": {"graph": "terms", "keywords": True}}
    short = {"min_tokens": 20, "max_tokens": 40}
    config["candidates"] = {"beam": short, "samples": short | {"count": 2}}
    config["metrics"] = {"report": ["rouge", "readability", "support"], "support": {"model": str(models.nli)}}
    config |= {"precision": "float32", "submissions": {"checked": config["submissions"]["checked"]}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    done = installed(folder, "run")
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(folder=folder, results=folder / "results")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("install chromium to test the pages")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


def opened(browser, file):
    page, trouble = browser.new_context(offline=True).new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
    page.goto(file.as_uri())
    return page, trouble


def test_an_empty_folder_plans_the_example_or_a_preset(installed, tmp_path):
    assert "dataset=example" in installed(tmp_path, "run", "-n").stdout
    assert (
        "dataset=elife" in installed(tmp_path, "run", "-n", "--configfile", "resources/presets/elife-cpu.yaml").stdout
    )


def test_init_writes_the_profile_and_overwrites_nothing(journal, installed):
    before = (journal.folder / "config.yaml").read_text()
    assert "config.yaml is here already" in installed(journal.folder, "init").stderr
    assert (journal.folder / "config.yaml").read_text() == before
    assert installed(journal.folder, "run", "--profile", "slurm", "-n").returncode == 0


def test_summarize_gives_what_the_workflow_does_from_a_moved_run(journal, installed, tmp_path):
    shutil.copytree(journal.results, tmp_path / "moved")
    done = installed(tmp_path, "summarize", journal.folder / "new", "--results", "moved", "--json")
    papers = [json.loads(line) for line in done.stdout.splitlines()]
    batch = list(artifacts.read(journal.results / "submissions/checked/test/new.parquet"))
    assert [{key: paper[key] for key in ("id", "summary")} for paper in papers] == batch, done.stderr
    assert len(batch) == 4
    assert all(" ".join(one["text"] for one in paper["sentences"]) == paper["summary"] for paper in papers)
    assert done.returncode == 1
    assert "broken.xml: not well-formed XML" in done.stderr
    assert artifacts.row_count(journal.results / "corpus/new/test.references.parquet") == 0


def test_summarize_and_read_take_standard_input(journal, installed):
    text = "# Sleep\n\n" + tiny.example_rows("test")[0]["article"].split("\n")[0]
    assert json.loads(installed(journal.folder, "read", "-", input=text).stdout)["title"] == "Sleep"
    done = installed(journal.folder, "summarize", "-", input=text)
    assert done.returncode == 0, done.stderr
    assert all(part in done.stdout for part in ("Glossary", "Not supported by the article", "A person should check"))


def test_summarize_names_what_it_lacks(journal, installed):
    assert "no finished run" in installed(journal.folder, "summarize", "new", "--results", "new").stderr
    assert "this run's: checked" in installed(journal.folder, "summarize", "new", "--submission", "S9").stderr


def test_the_editors_page_shows_markup_as_text(journal, installed, browser, tmp_path):
    (tmp_path / "page.html").write_text(installed(journal.folder, "summarize", "new", "--html").stdout)
    page, trouble = opened(browser, tmp_path / "page.html")
    expect(page.locator("h1").first).to_contain_text(MARKUP)
    expect(page.locator(".advice").last).to_contain_text("broken.xml")
    assert not trouble
    assert not page.locator("img").count()


def test_the_report_works_offline_and_shows_markup_as_text(journal, browser):
    page, trouble = opened(browser, journal.results / "report.html")
    summary = {
        (r["submission"], r["metric"]): r["value"] for r in artifacts.read(journal.results / "scores/summary.parquet")
    }
    rouge = page.locator("tr", has_text="ROUGE-1").locator("td b").all_inner_texts()
    assert rouge == [f"{100 * summary[name, 'ROUGE1']:.1f}" for name in ("checked", "abstracts")]
    expect(page.locator("#stages")).to_contain_text("broken.xml")
    expect(page.locator("#stages")).to_contain_text("fine tune")
    expect(page.locator("#training svg")).to_have_count(1)

    graph = max(artifacts.read(journal.results / "graphs/new/writer/test.parquet"), key=lambda row: len(row["edges"]))
    page.fill("#search", graph["id"])
    expect(page.locator("#title")).to_contain_text(f"{MARKUP} {graph['id']}")
    expect(page.locator("#abstract")).to_contain_text(MARKUP)
    expect(page.locator("#graphs line")).to_have_count(len(graph["edges"]))
    expect(page.locator("#graphs dd")).to_have_count(len(graph["uris"]))
    assert graph["uris"]
    expect(page.locator("#candidates .chosen")).to_have_count(1)
    page.locator("#summary .sentence").first.click()
    checks = artifacts.read(journal.results / "scores/checked/test/new/support.sentences.parquet")
    evidence = next(row["evidence"] for row in checks if row["id"] == graph["id"])
    expect(page.locator("#evidence blockquote")).to_have_text(evidence)
    assert not trouble
    assert not page.locator("img").count()


def test_snakemakes_own_report_holds_ours(journal, installed):
    done = installed(journal.folder, "run", "--report", "snakemake.html")
    assert done.returncode == 0, done.stderr
    assert "report.html" in (journal.folder / "snakemake.html").read_text()


def test_a_changed_new_paper_is_summarised_again_with_no_training(journal, installed):
    paper = next((journal.folder / "new").glob("*.xml"))
    paper.write_text(paper.read_text() + "\n")
    plan = installed(journal.folder, "run", "-n").stdout
    assert "rule decode" in plan
    assert "dataset=journal" not in plan
