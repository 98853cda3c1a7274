"""From a key press or a click to the repainted matrix, in Chromium on thucnews, against a bare page."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.shared import path, print_table
from tests.driving import chromium, go, serving, settle, visit

TIMES = 15
BARE = (
    *("streamlit", "run", str(Path(__file__).with_name("bare_page.py")), "--server.address=127.0.0.1"),
    *(
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
        "--runner.postScriptGC=false",
        "--server.port",
    ),
)
# Resolves, in milliseconds since the user's event, on the frame after the matrix shows other numbers.
STOPWATCH = """place => {
    const shown = () => document.querySelectorAll('[class*="-matrix"] .js-plotly-plot')[place]?.textContent;
    const before = shown();
    window.repainted = new Promise(resolve => {
        const begin = event => {
            const look = () => shown() && shown() !== before
                ? requestAnimationFrame(() => resolve(performance.now() - event.timeStamp))
                : requestAnimationFrame(look);
            look();
        };
        for (const kind of ['keydown', 'click']) addEventListener(kind, begin, {once: true, capture: true});
    });
}"""


def timed(page, place, act):
    page.evaluate(STOPWATCH, place)
    act()
    milliseconds = page.evaluate("window.repainted")
    settle(page)
    return milliseconds


def key_press(page, place, turn):
    """Goes on to new values for a while, so that most answers are not remembered ones."""
    slider = page.get_by_role("slider").nth(place)
    slider.focus()
    return timed(page, place, lambda: page.keyboard.press("ArrowLeft" if turn % 10 < 5 else "ArrowRight"))


def page_change(page):
    go(page, "Terms")
    return timed(page, 1, page.get_by_role("link", name="Compare", exact=True).click)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as first,
        TemporaryDirectory() as second,
        serving(first, path("thucnews", "train")) as ours,
        serving(second, command=BARE) as yardstick,
        chromium() as browser,
    ):
        app, bare = visit(browser, ours.url), visit(browser, yardstick.url)
        for page in (app, bare):
            go(page, "Compare")
        cases = {
            "A key press on alpha": [
                (key_press(app, 0, turn), key_press(bare, 0, turn)) for turn in range(TIMES)
            ],
            "A key press on k": [
                (key_press(app, 1, turn), key_press(bare, 0, turn)) for turn in range(TIMES)
            ],
            "From Terms to Compare": [(page_change(app), page_change(bare)) for _ in range(TIMES)],
        }
    medians = {title: [median(times) for times in zip(*pairs, strict=True)] for title, pairs in cases.items()}
    rows = [
        [title, f"{own:.0f}", f"{other:.0f}", f"{own / other:.2f}"] for title, (own, other) in medians.items()
    ]
    print_table(["Until the matrix is repainted", "textcls, ms", "Bare page, ms", "Ratio"], rows)
