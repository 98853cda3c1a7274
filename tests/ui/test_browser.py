"""Whole journeys in Chromium."""

import socket
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.driving import downloaded, free_port, go, press, serving, settle, upload, visit
from textcls.corpus.corpus import File
from textcls.paths import APP_FOLDER, SAMPLES
from textcls.reading.read import read_table

ODD = ("3~5元 10~20元", "**x**", "<b>", "![](http://127.0.0.1:9/x)", "01", "=1+1")


def test_from_an_upload_to_a_labelled_file(browser, tmp_path, news, as_csv):
    names = dict(zip(sorted(set(news.labels)), ODD, strict=True))
    (tmp_path / "odd.csv").write_bytes(as_csv(zip(news.texts, map(names.get, news.labels), strict=True)))
    with serving(
        tmp_path,
        command=("streamlit", "run", APP_FOLDER / "app.py", "--server.headless=true", "--server.port"),
    ) as server:
        page, requests = visit(browser, f"{server.url}/compare"), []
        page.on("request", lambda request: requests.append(request.url))
        press(page, "Go to Corpus", "link")
        upload(page, 0, tmp_path / "odd.csv")
        expect(page.get_by_text("480 texts in 6 classes")).to_be_visible()
        go(page, "Terms")
        expect(page.get_by_alt_text("Word cloud")).to_be_visible()

        go(page, "Compare")
        matrix = page.get_by_test_id("knn-panel").get_by_role("table")
        assert {name[2:] for name in matrix.get_by_role("rowheader").all_text_contents()} == set(ODD)
        matrix.get_by_role("button").first.click()
        expect(page.get_by_text("Labelled 01, and kNN says 01")).to_be_visible()

        go(page, "Improve")
        accept = page.get_by_role("button", name="Accept").first
        assert accept.inner_text().removeprefix("Accept: ") in ODD

        go(page, "Predict")
        upload(page, 0, SAMPLES / "news.csv")
        labelled = read_table(File("labelled.xlsx", downloaded(page, "Download the labelled file")))
        assert set(labelled["predicted_label"]) == set(ODD)
        assert all(url.startswith((server.url, "data:", "blob:")) for url in requests)
        assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_work_survives_a_kill_and_stays_private(browser, tmp_path):
    port = free_port()
    with serving(tmp_path, port=port) as server:
        page = visit(browser, server.url, locale="zh-CN")
        go(page, "标注")
        press(page, "示例：客服工单")
        page.keyboard.press("1")
        expect(page.get_by_text("还剩 59 条")).to_be_visible()
        settle(page)
    with serving(tmp_path, port=port) as server:
        page.goto(f"{server.url}/label?lang=en")
        expect(page.get_by_text("59 to go")).to_be_visible()
        stranger = visit(browser, page.url)
        expect(stranger.get_by_text("needs a corpus")).to_be_visible()
        launcher = visit(browser, server.launcher_link.replace("/?", "/label?"))
        expect(launcher.get_by_text("59 to go")).to_be_visible()
        assert "token" not in launcher.url


def test_on_a_shared_server_the_named_corpus_needs_the_link(browser, tmp_path):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address to stand in for a shared one")
    with serving(tmp_path, SAMPLES / "news.csv", "--host", "127.0.0.2", host="127.0.0.2") as server:
        visitor = visit(browser, f"{server.url}/?token=guess")
        press(visitor, "Sample: customer tickets")
        launcher = visit(browser, server.launcher_link)
        expect(launcher.get_by_text("480 texts in 6 classes")).to_be_visible()
        for page, own in ((visitor, "tickets.csv"), (launcher, "news.csv")):
            press(page, "Projects", "tab")
            assert [box.input_value() for box in page.get_by_role("textbox", name="Name").all()] == [own]
        expect(visitor.get_by_text("up to 1,024 MB")).to_be_visible()


def test_the_server_is_on_loopback_and_refuses_other_pages(tmp_path):
    with serving(tmp_path) as server:
        listening = [
            c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
        with urlopen(server.url) as response:
            assert "HttpOnly" in response.headers["set-cookie"]
        with pytest.raises(InvalidStatus):
            connect(
                f"{server.url.replace('http', 'ws')}/_stcore/stream", origin="http://localhost:1", proxy=None
            )


def test_an_entrance_opens_its_sample_on_its_page(page):
    press(page, "Try it: 1,000 new reviews")
    expect(page.get_by_text("1,000 rows labelled")).to_be_visible()
