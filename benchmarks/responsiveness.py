"""From a mouse drag or a click to the painted matrix, in Chromium, against a bare Streamlit page."""

from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.shared import path, print_table
from tests.driving import chromium, go, serving, settle, visit

BARE = (
    *("streamlit", "run", str(Path(__file__).with_name("bare_page.py")), "--server.address=127.0.0.1"),
    *("--server.headless=true", "--browser.gatherUsageStats=false", "--runner.postScriptGC=false"),
    "--server.port",
)
# Milliseconds to the end of the first frame with other numbers: from an event, and from its delivery.
STOPWATCH = """selector => {
    const shown = () => document.querySelector(selector)?.textContent;
    window.watch = kind => new Promise(resolve => addEventListener(kind, event => {
        const [before, handled] = [shown(), performance.now()];
        const look = () => {
            if (shown() === before || !shown()) {
                const late = performance.now() - event.timeStamp > 3000;
                return late ? resolve(null) : requestAnimationFrame(look);
            }
            const painted = new MessageChannel();
            const since = time => performance.now() - time;
            painted.port1.onmessage = () => resolve([since(event.timeStamp), since(handled)]);
            painted.port2.postMessage(0);
        };
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""


def timed(page, kind, act):
    page.evaluate("kind => { window.timing = watch(kind) }", kind)
    act()
    return page.evaluate("window.timing")


def drag(page, track, selector, steps, release=False):
    """There and back in `steps`. A bare page answers only once the mouse is released."""
    page.evaluate(STOPWATCH, selector)
    box, times = track.bounding_box(), []
    places = [box["x"] + 8 + (box["width"] - 16) * step / steps for step in range(steps + 1)]
    y = box["y"] + box["height"] / 2
    page.mouse.move(places[0], y)
    page.mouse.down()
    for x in places[1:] + places[-2::-1]:
        if release:
            page.mouse.move(x, y)
            times.append(timed(page, "pointerup", page.mouse.up))
            settle(page)
            page.mouse.down()
        else:
            times.append(timed(page, "pointermove", lambda x=x: page.mouse.move(x, y)))
    page.mouse.up()
    settle(page)
    return [
        f"{median(kind):.0f} / {quantiles(kind, n=20, method='inclusive')[-1]:.0f}"
        for kind in zip(*filter(None, times), strict=True)
    ]


def ours(browser, corpus):
    with TemporaryDirectory() as folder, serving(folder, path(corpus, "train")) as server:
        page, sizes = visit(browser, server.url), [0]
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame)))
        )
        page.reload()
        page.wait_for_selector("h1")
        settle(page)
        began = perf_counter()
        page.get_by_role("link", name="Compare", exact=True).click()
        page.get_by_role("slider").nth(1).wait_for(timeout=600_000)
        first = f"{perf_counter() - began:.1f}"
        settle(page)
        for name, dial, steps in ("nb", "alpha", 12), ("knn", "k", 49):
            panel = f"[data-testid={name}-panel]"
            times = drag(page, page.locator(f"{panel} input"), panel, steps)
            yield [f"{corpus}, {dial}", *times, first, f"{max(sizes) / 1e6:.2f}"]
        page.context.close()


def bare(browser):
    with TemporaryDirectory() as folder, serving(folder, command=BARE) as server:
        page = visit(browser, server.url)
        go(page, "Compare")
        track = page.locator("[data-testid=stSlider] [data-orientation]").last
        return ["A bare page, from release", *drag(page, track, ".js-plotly-plot", 7, release=True), "", ""]


if __name__ == "__main__":
    with chromium() as browser:
        rows = [*ours(browser, "thucnews"), *ours(browser, "banking77"), bare(browser)]
    print_table(["Drag", "From input, ms", "From delivery, ms", "First view, seconds", "Sweep, MB"], rows)
