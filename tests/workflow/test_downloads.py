from collections import Counter
from http.server import SimpleHTTPRequestHandler

import pytest

import tiny
from laysumm import downloads
from laysumm.corpus.reading import read_articles
from laysumm.errors import InputError


@pytest.fixture
def site(tmp_path, monkeypatch):
    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            target.write(source.read(3 if "cut" in self.path else -1))

    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda _: tmp_path / "cache")
    for name in ("whole.bin", "cut.bin"):
        (tmp_path / name).write_bytes(b"weights")
    with tiny.served(tmp_path, Handler) as address:
        yield address


def test_a_file_is_fetched_once(site, tmp_path):
    assert downloads.fetch(f"{site}/whole.bin").read_bytes() == b"weights"
    (tmp_path / "whole.bin").unlink()
    assert downloads.fetch(f"{site}/whole.bin").read_bytes() == b"weights"


def test_a_folder_of_pubmed_files_is_whole_or_absent_and_resumes(site, tmp_path):
    (served := tmp_path / "baseline").mkdir()
    for name in ("a.xml.gz", "a.xml.gz.md5", "cut.xml.gz"):
        (served / name).write_bytes(b"records")
    with pytest.raises(InputError, match="cannot be downloaded"):
        downloads.download_listing(f"{site}/baseline/", tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
    (served / "cut.xml.gz").rename(served / "b.xml.gz")
    (served / "a.xml.gz").write_bytes(b"not asked for again")
    downloads.download_listing(f"{site}/baseline/", tmp_path / "copy")
    assert {file.name: file.read_bytes() for file in tmp_path.glob("copy/*")} == dict.fromkeys(
        ["a.xml.gz", "b.xml.gz"], b"records"
    )


@pytest.mark.parametrize("name", ["cut.bin", "absent.bin"])
def test_a_failed_download_leaves_nothing(site, tmp_path, name):
    with pytest.raises(InputError, match="cannot be downloaded"):
        downloads.fetch(f"{site}/{name}")
    assert not [path for path in tmp_path.glob("cache/**/*") if path.is_file()]


def test_a_split_comes_through_datasets(tmp_path, monkeypatch):
    """`datasets` opens a folder that is laid out like a hub repository in the same way as the repository."""
    import datasets

    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    rows = [{key: value for key, value in row.items() if key != "id"} for row in tiny.example_rows("validation")]
    datasets.Dataset.from_list(rows).to_parquet(tmp_path / "repo/data/validation-00000-of-00001.parquet")
    downloads.download_split(str(tmp_path / "repo"), "validation", tmp_path / "out.parquet")
    assert [article.title for article, _ in read_articles([tmp_path / "out.parquet"], Counter())] == [
        row["title"] for row in rows
    ]
    with pytest.raises(InputError, match="Cannot download the test split"):
        downloads.download_split(str(tmp_path / "repo"), "test", tmp_path / "none.parquet")


def test_the_workflow_downloads_what_a_metric_names(site, snakemake, tmp_path, models):
    tiny.summac_weights(tmp_path / "tiny.bin")
    config = {
        "datasets": {"d": {"source": "not/needed"}},
        "systems": {"M1": {}},
        "submissions": {"S1": {"systems": ["M1"], "select": "beam"}},
        "metrics": {
            "report": ["summac"],
            "summac": {"model": str(models.albert_nli), "punkt": str(models.punkt), "weights": f"{site}/tiny.bin"},
        },
    }
    status, output = snakemake(
        tmp_path, config, "check_metrics", environment={"HF_ASSETS_CACHE": str(tmp_path / "cache")}
    )
    assert status == 0, output
    [copy] = tmp_path.glob("results/downloads/files/*/tiny.bin")
    assert copy.read_bytes() == (tmp_path / "tiny.bin").read_bytes()
