"""Compare's panels in Chromium: they equal `evaluate`, follow the hand, and open the right documents."""

import re
import signal
from random import Random

import pytest
from playwright.sync_api import expect

import textcls
from tests.driving import downloaded, free_port, go, press, serving, settle, upload, visit
from textcls.models.bayes import ALPHAS


@pytest.fixture
def compare(page):
    return open_news(page)


def open_news(page):
    go(page, "Compare")
    press(page, "Sample: news")
    return page


def panel(page, name):
    return page.get_by_test_id(f"{name}-panel")


def slider(page, name):
    return panel(page, name).get_by_role("slider")


def cells(page, name):
    return panel(page, name).get_by_role("table").get_by_role("button")


def counts(page, name):
    return [int(text or 0) for text in cells(page, name).all_text_contents()]


def move_to(page, name, stop):
    for key in ["Home", *["ArrowRight"] * stop]:
        slider(page, name).press(key)


def test_the_panels_equal_evaluate_and_fit_the_first_screen(compare, news):
    for stop, k in (0, 1), (12, 9):
        move_to(compare, "nb", stop)
        move_to(compare, "knn", k - 1)
        result = textcls.evaluate(news, alpha=ALPHAS[stop], k=k).validation
        for name in "nb", "knn":
            scores = result[name].scores
            expect(panel(compare, name).get_by_test_id("macro-f1")).to_have_text(f"{scores.macro_f1:.1%}")
            assert counts(compare, name) == scores.confusion.ravel().tolist()
            bars = panel(compare, name).locator("td.bar").all_text_contents()
            assert bars[1::3] == [f"{recall:.1%}" for recall in scores.recall]
    box = panel(compare, "knn").bounding_box()
    assert box["y"] + box["height"] < 900
    settle(compare)
    verdict = compare.get_by_test_id("verdict").text_content()
    press(compare, "Report", "tab")
    assert verdict in downloaded(compare, "Report (.html)").decode().replace("&lt;", "<")
    compare.reload()
    expect(slider(compare, "knn")).to_have_attribute("aria-valuetext", "9")
    expect(slider(compare, "nb")).to_have_attribute("aria-valuetext", "10")
    panel(compare, "nb").get_by_role("button", name="Back to the best").click()
    assert not panel(compare, "nb").locator(".better, .worse").count()
    assert panel(compare, "knn").locator(".better, .worse").count()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="a process cannot be paused here")
def test_a_drag_needs_no_server_and_its_end_is_saved(compare, server):
    box, seen = slider(compare, "knn").bounding_box(), set()
    server.process.send_signal(signal.SIGSTOP)
    try:
        compare.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
        compare.mouse.down()
        for share in 0.1, 0.4, 1:
            compare.mouse.move(box["x"] + share * box["width"], box["y"])
            seen.add(tuple(counts(compare, "knn")))
        compare.mouse.up()
        slider(compare, "nb").press("Home")
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert len(seen) == 3
    settle(compare)
    compare.reload()
    expect(slider(compare, "knn")).to_have_attribute("aria-valuetext", "50")
    expect(slider(compare, "nb")).to_have_attribute("aria-valuetext", "0.001")


@pytest.mark.slow
def test_a_move_while_the_server_is_away_is_saved_on_its_return(browser, tmp_path):
    port = free_port()
    with serving(tmp_path, port=port) as server:
        page = open_news(visit(browser, server.url))
    slider(page, "knn").press("Home")
    with serving(tmp_path, port=port):
        expect(page.get_by_role("radio", name="Recommended recipe")).not_to_be_checked()
        page.reload()
        expect(slider(page, "knn")).to_have_attribute("aria-valuetext", "1")


def test_one_cell_is_selected_and_exactly_its_documents_are_listed(compare):
    shown = counts(compare, "knn")
    cells(compare, "nb").first.click()
    cells(compare, "knn").nth(7).dblclick()
    expect(compare.get_by_text(f"Texts: {shown[7]}.")).to_be_visible()
    expect(compare.get_by_role("table").locator("[aria-pressed=true]")).to_have_count(1)
    cells(compare, "knn").nth(shown.index(0)).click()
    expect(compare.get_by_text("No texts.")).to_be_visible()
    compare.reload()
    expect(cells(compare, "knn").nth(shown.index(0))).to_have_attribute("aria-pressed", "true")


def tick_the_first_row(page):
    page.get_by_test_id("stDataFrame").first.click(position={"x": 15, "y": 52})
    expect(page.get_by_role("button", name="Pin beside")).to_be_visible()


def test_reasons_are_the_ticked_documents_and_a_pin_follows_the_sliders(compare):
    tick_the_first_row(compare)
    press(compare, "Pin beside")
    voting, words = compare.locator(".voting"), compare.get_by_test_id("nb-pinned")
    title = compare.get_by_test_id("pinned").locator(".head").text_content()
    move_to(compare, "knn", 2)
    expect(voting).to_have_count(3)
    before = words.text_content()
    slider(compare, "nb").press("End")
    assert words.text_content() != before
    cells(compare, "nb").first.click()
    expect(compare.get_by_role("button", name="Pin beside")).to_have_count(0)
    go(compare, "Experiments")
    go(compare, "Compare")
    compare.reload()
    expect(compare.get_by_test_id("pinned").locator(".head")).to_have_text(title)
    expect(voting).to_have_count(3)
    press(compare, "Unpin")
    expect(voting).to_have_count(0)


def test_a_recipe_is_lit_only_while_it_holds_and_one_click_evens_the_features(compare):
    expect(panel(compare, "knn")).to_contain_text("focus on telling terms")
    press(compare, "Compare on the same features")
    expect(panel(compare, "knn")).to_contain_text("plain TF-IDF")
    classic = compare.get_by_role("radio", name="Classic recipe")
    press(compare, "Classic recipe", "radio")
    expect(classic).to_be_checked()
    slider(compare, "knn").press("End")
    expect(classic).not_to_be_checked()
    press(compare, "Classic recipe", "radio")
    expect(slider(compare, "knn")).to_have_attribute("aria-valuetext", "3")


def test_guessing_is_said_first_and_a_class_name_stays_text(page, news, as_csv, tmp_path):
    labels = Random(0).choices(["<img src=x>", "b", "c"], k=len(news))
    (tmp_path / "random.csv").write_bytes(as_csv(zip(news.texts, labels, strict=True)))
    upload(page, 0, tmp_path / "random.csv")
    go(page, "Compare")
    expect(page.get_by_test_id("verdict")).to_contain_text("Neither model is clearly better than guessing")
    tick_the_first_row(page)
    press(page, "Pin beside")
    expect(panel(page, "nb").get_by_role("rowheader").first).to_have_text("1 <img src=x>")
    assert not page.locator("img[src=x]").count()


def test_a_clicked_term_shows_its_sums_and_can_be_hidden(page):
    go(page, "Terms")
    press(page, "Sample: news")
    first = page.locator("g.ytick").first
    term = first.text_content()
    page.locator("g.point").first.click(force=True)
    expect(page.get_by_text(re.compile(r"IDF = ln\(\(1 \+ 480\)"))).to_be_visible()
    press(page, "Hide this term")
    expect(first).not_to_have_text(term)
    press(page, "Undo")
    expect(first).to_have_text(term)


def write_post(page, row, text):
    page.get_by_test_id("stDataFrame").first.dblclick(position={"x": 120, "y": 52 + 35 * row})
    page.locator(".gdg-input").fill(text)
    page.keyboard.press("Enter")
    settle(page)


@pytest.mark.slow
def test_what_is_typed_on_learn_survives_a_reload_and_a_second_tab(page):
    go(page, "Learn")
    press(page, "Precision and recall", "tab")
    page.get_by_role("spinbutton").first.fill("77")
    page.keyboard.press("Enter")
    press(page, "Naive Bayes", "tab")
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    page.get_by_role("textbox").fill("cold zebra")
    page.get_by_role("textbox").press("Enter")
    write_post(page, 0, "zebra soup")
    write_post(other, 1, "stale")
    expect(other.get_by_text("Another tab has changed this table")).to_be_visible()
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("cold zebra")
    expect(page.locator(".tc-table").get_by_role("cell", name="zebra")).to_be_visible()
    press(page, "Precision and recall", "tab")
    expect(page.get_by_text("77 / 82")).to_be_visible()


def test_a_control_that_has_not_heard_of_a_change_does_not_take_it_back(browser, server):
    """Every click sends the values of all controls, as the browser last saw them."""
    page, held, lines = visit(browser, server.url), None, []

    def relay(line):
        lines.append(line)
        line.connect_to_server().on_message(
            lambda said: line.send(said) if held is None else held.append(said)
        )

    page.route_web_socket(re.compile("stream"), relay)
    page.reload()
    open_news(page)
    held = []
    slider(page, "knn").press("Home")
    page.wait_for_timeout(1200)
    page.get_by_text("Matrices as shares").click()
    page.wait_for_timeout(300)
    late, held = held, None
    for said in late:
        lines[-1].send(said)
    settle(page)
    page.reload()
    expect(slider(page, "knn")).to_have_attribute("aria-valuetext", "1")
    page.context.close()
