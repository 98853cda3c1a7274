from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which may not be shipped with the project."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the real corpora are not in ../shared/corpora")
    return SHARED / "corpora"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the projects of whoever runs it."""
    monkeypatch.setenv("TEXTCLS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
