"""The app under load: 60,000 articles, ten browsers at once, and memory over a long visit."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import textcls
from benchmarks.shared import memory_of, print_table, write_articles, write_headlines, write_reviews
from tests.driving import IDLE, chromium, go, press, serving, settle, upload, visit

PAGES = ("Terms", "Compare", "Improve", "Predict", "Topics", "Label", "Results")
IDLE_SECONDS = 25  # until the app takes a visitor for gone


def timed_visit(page, title):
    """Seconds until a table or a chart stands on the page, and until the page is whole."""
    start = time.perf_counter()
    page.get_by_role("link", name=title, exact=True).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    page.wait_for_selector(f"{IDLE}, [data-stale=false] .tc-table", timeout=600_000)
    useful = time.perf_counter() - start
    page.wait_for_selector(IDLE, timeout=600_000)
    whole = time.perf_counter() - start
    settle(page)
    assert not page.get_by_test_id("stAlertContentError").count(), title
    return useful, whole


def large_corpus(browser, folder, file):
    """Each page in turn, and then again after a restart on the same port, as a user's would be."""
    with serving(folder) as server:
        page, start = visit(browser, server.url), time.perf_counter()
        upload(page, 0, file)
        costs = {"Upload": [f"{time.perf_counter() - start:.1f}"]}
        for title in PAGES:
            costs[title] = ["{1:.1f} ({0:.1f})".format(*timed_visit(page, title))]
        memory = f"{memory_of(server.process):,.0f}"
    with serving(folder, port=urlsplit(server.url).port) as server:
        start = time.perf_counter()
        page.goto(server.url)
        page.wait_for_selector(f"{IDLE} .tc-headline", timeout=600_000)
        costs["Upload"].append(f"{time.perf_counter() - start:.1f}")
        for title in PAGES:
            costs[title].append(f"{timed_visit(page, title)[1]:.1f}")
        costs["Server, MB"] = [memory, f"{memory_of(server.process):,.0f}"]
        page.context.close()
    return costs


def first_visits(browser, folder):
    files = {
        "20,000 reviews": write_reviews(folder / "reviews.csv", 20_000, labelled=2_000),
        "6,000 articles": write_articles(folder / "small.zip", 6_000),
        "60,000 articles": write_articles(folder / "large.zip", 60_000),
    }
    costs = [large_corpus(browser, folder, file) for file in files.values()]
    header = ["Seconds", *(title for name in files for title in (name, "reopened"))]
    print_table(header, [[title, *(cell for one in costs for cell in one[title])] for title in costs[0]])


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
        first_visits(browser, Path(name))
        print_table(
            ["Ten browsers at once"], [[f"{ten_browsers(browser, Path(name))} show their own right scores"]]
        )
        print_table(
            ["Server", "MB"], [[title, f"{size:,.0f}"] for title, size in long_visit(browser, Path(name))]
        )
