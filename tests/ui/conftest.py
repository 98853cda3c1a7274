import csv
import io
import runpy

import pytest
from playwright.sync_api import expect
from streamlit.runtime.scriptrunner import script_runner
from streamlit.testing.v1 import AppTest

from tests.driving import CHROMIUM, chromium, new_profile, open_in, serving
from textcls.paths import APP_FOLDER

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed, so the app was not tried in a browser")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def profile(browser):
    """Shared, so that the app's scripts are loaded and compiled once."""
    return new_profile(browser)


@pytest.fixture
def page(profile, server):
    """Without cookies it is a new visitor."""
    yield open_in(profile, server.url)
    for page in profile.pages:
        page.close()
    profile.clear_cookies()


@pytest.fixture
def app(monkeypatch):
    """Beside a `pages` folder, `AppTest` would run the pages bare, where a server calls `main`."""
    monkeypatch.setattr(script_runner, "_mpa_v1", lambda path: runpy.run_path(path)["main"]())
    return AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120).run()


@pytest.fixture(scope="session")
def as_csv():
    def write(rows):
        text = io.StringIO()
        csv.writer(text).writerows([("text", "label"), *rows])
        return text.getvalue().encode()

    return write
