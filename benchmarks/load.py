"""The app under load: 60,000 articles, ten browsers at once, and memory over a long visit."""

import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import textcls
from benchmarks.shared import memory_of, print_table, write_articles, write_headlines
from tests.driving import chromium, go, press, serving, settle, upload, visit

PAGES = ("Segmentation", "Terms", "Compare", "Improve", "Predict")
IDLE_SECONDS = 25  # until the app takes a visitor for gone


def large_corpus(browser, folder, count):
    """Seconds for each step, then the server's memory and the megabytes sent to the browser."""
    archive, sent = write_articles(folder / f"articles-{count}.zip", count), []
    with serving(folder) as server:
        page = visit(browser, server.url)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(len(frame))))
        page.reload()
        settle(page)
        steps = {
            "Upload": lambda: upload(page, 0, archive),
            **{title: partial(go, page, title) for title in PAGES},
        }
        steps["Improve, then new words"] = lambda: (go(page, "Improve"), press(page, "New words", "tab"))
        costs = {}
        for title, step in steps.items():
            start = time.perf_counter()
            step()
            assert not page.get_by_test_id("stAlertContentError").count(), title
            costs[f"{title}, seconds"] = f"{time.perf_counter() - start:.0f}"
        costs |= {"Server, MB": f"{memory_of(server.process):,.0f}", "Sent, MB": f"{sum(sent) / 1e6:.1f}"}
        page.context.close()
    return costs


def ten_browsers(browser, folder):
    """How many show the scores that the Python API gives for their own corpus."""
    files = [write_headlines(folder / f"visitor-{n}.txt", 1_000 + 200 * n) for n in range(10)]
    with serving(folder) as server:
        pages = [visit(browser, server.url) for _ in files]
        for page, file in zip(pages, files, strict=True):
            upload(page, 0, file)
        for page in pages:
            page.get_by_role("link", name="Compare", exact=True).click()
        right = 0
        for page, file in zip(pages, files, strict=True):
            page.get_by_text("Scores per class").wait_for(timeout=300_000)
            expected = textcls.evaluate(textcls.read_corpus(file)).validation
            shown = page.get_by_test_id("macro-f1").all_inner_texts()
            right += shown == [f"{expected[name].macro_f1:.1%}" for name in ("nb", "knn")]
        for page in pages:
            page.context.close()
    return right


def long_visit(browser, folder):
    with serving(folder) as server:
        page = visit(browser, server.url)
        press(page, "Sample: news")
        go(page, "Compare")
        yield "A small sample is open", memory_of(server.process)
        for change in range(1, 21):
            go(page, "Corpus")
            upload(page, 0, write_headlines(folder / f"corpus-{change}.txt", 20_000 + change))
            go(page, "Compare")
            if change in (1, 10, 20):
                yield f"After corpus {change}", memory_of(server.process)
        for move in range(1, 501):
            page.get_by_role("slider").nth(move % 2).focus()
            page.keyboard.press("ArrowLeft" if move % 48 < 24 else "ArrowRight")
            page.wait_for_timeout(350)
            if move in (100, 300, 500):
                yield f"After {move} slider moves", memory_of(server.process)
        page.context.close()
        time.sleep(IDLE_SECONDS)
        yield "After the visitor has left", memory_of(server.process)


if __name__ == "__main__":
    with TemporaryDirectory() as name, chromium() as browser:
        small, large = (large_corpus(browser, Path(name), count) for count in (6_000, 60_000))
        print_table(
            ["Long articles", "6,000", "60,000"], [[title, small[title], large[title]] for title in small]
        )
        print_table(
            ["Ten browsers at once"], [[f"{ten_browsers(browser, Path(name))} show their own right scores"]]
        )
        print_table(
            ["Server", "MB"], [[title, f"{size:,.0f}"] for title, size in long_visit(browser, Path(name))]
        )
