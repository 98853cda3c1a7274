"""Starts the app and drives it in Chromium, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None
)
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-gpu",
    "--force-prefers-reduced-motion",
]
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    url: str
    log: Path

    @property
    def launcher_link(self):
        return next(word for word in self.log.read_text().split() if "?token=" in word)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(
    folder, *arguments, port=None, host="127.0.0.1", command=("textcls", "app", "--no-browser", "--port")
):
    """A server that keeps its projects and its log in `folder`."""
    port, log = port or free_port(), Path(folder) / "server.log"
    environment = {**os.environ, "TEXTCLS_HOME": str(Path(folder) / "home")}
    with log.open("w") as output:
        words = [sys.executable, "-m", *command, str(port), *map(str, arguments)]
        process = subprocess.Popen(words, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        url = f"http://{host}:{port}"
        while not _answers(url):
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        yield Server(process, url, log)
    finally:
        process.kill()
        process.wait()


def _answers(url):
    with suppress(OSError), urlopen(f"{url}/_stcore/health"):
        return True
    return False


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)


def visit(browser, url, **profile):
    """A page in a profile of its own."""
    return open_in(new_profile(browser, **profile), url)


def new_profile(browser, **profile):
    context = browser.new_context(viewport={"width": 1280, "height": 900}, **profile)
    context.set_default_timeout(60_000)
    return context


def open_in(context, url):
    page = context.new_page()
    page.goto(url)
    page.wait_for_selector("h1")
    settle(page)
    return page


def settle(page, seconds=600):
    for pause in (400, 200):
        page.wait_for_timeout(pause)
        page.wait_for_selector(IDLE, timeout=1000 * seconds)


def go(page, title):
    page.get_by_role("link", name=title, exact=True).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def upload(page, place, *paths):
    """Returns once the uploader has handed its files over."""
    field = page.locator("input[type=file]").nth(place).element_handle()
    field.set_input_files(list(paths))
    page.wait_for_function("field => !field.isConnected", arg=field, timeout=600_000)
    settle(page)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return Path(download.value.path()).read_bytes()
