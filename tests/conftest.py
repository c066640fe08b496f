import os
from pathlib import Path
from types import SimpleNamespace

import pytest

import tiny


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("LAYSUMM_TEST_DATA"):
        pytest.skip("set LAYSUMM_TEST_DATA to the folder with the real articles")
    return Path(os.environ["LAYSUMM_TEST_DATA"])


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    root = tmp_path_factory.mktemp("models")
    makers = (tiny.bart, tiny.roberta, tiny.nli, tiny.albert_nli, tiny.chat_model, tiny.punkt)
    return SimpleNamespace(**{make.__name__: make(root / make.__name__) for make in makers})
