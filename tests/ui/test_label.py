"""The card and the checklists in Chromium: no key is lost, and nothing is labelled unseen."""

import pytest
from playwright.sync_api import expect

from tests.driving import free_port, go, press, serving, settle, upload, visit
from textcls.project.experiments import open_experiment
from textcls.project.project import Project


def saved(folder):
    """Per text, its label on disk, in the latest project."""
    experiment = open_experiment(
        Project(max(folder.rglob("*.textcls"), key=lambda path: path.stat().st_mtime))
    )
    return {
        experiment.own.texts[row]: experiment.labelling.labels[row] for row in experiment.labelling.origins
    }


def type_fast(page, keys):
    """Ten keys a second. Gives the text that stood on the card at each."""
    texts = []
    for key in keys:
        texts.append(page.get_by_test_id("card-text").text_content())
        page.keyboard.press(key)
        page.wait_for_timeout(80)
    return texts


def all_saved(page):
    expect(page.get_by_test_id("card-status")).to_have_text("All saved")


@pytest.fixture
def raw(news, as_csv, tmp_path):
    rows = [
        (text, label if row % 8 == 0 else "")
        for row, (text, label) in enumerate(zip(news.texts, news.labels, strict=True))
    ]
    (tmp_path / "raw.csv").write_bytes(as_csv(rows))
    return tmp_path / "raw.csv"


def test_fast_keys_undo_a_kill_and_a_reconnect_lose_nothing(browser, tmp_path, raw, news):
    port, classes, keys = free_port(), sorted(set(news.labels)), ["1", "2", "Numpad3", "4", "5", "6"] * 5
    with serving(tmp_path, port=port) as server:
        page = visit(browser, server.url)
        upload(page, 0, raw)
        go(page, "Label")
        texts = type_fast(page, keys)
        skipped, _, again = type_fast(page, ["ArrowRight", "ArrowLeft", "1"])
        assert again == skipped
        all_saved(page)
        type_fast(page, ["ArrowLeft"])
        texts += type_fast(page, keys[:6])
    texts += type_fast(page, keys[:12])
    expect(page.get_by_test_id("card-status")).to_contain_text("Saving")
    with serving(tmp_path, port=port):
        texts += type_fast(page, keys[:6])
        all_saved(page)
        assert saved(tmp_path) == dict(zip(texts, classes * 9, strict=True))
        expect(page.get_by_text("Could be filed now")).to_be_visible()
    page.context.close()


def test_typing_finds_or_adds_a_class_and_several_labels_toggle(page, server):
    go(page, "Label")
    press(page, "Sample: customer")
    field, card = page.get_by_role("textbox", name="type to find"), page.get_by_test_id("card-text")
    texts = []
    for typed in "退", "售后":
        texts.append(card.text_content())
        field.fill(typed)
        page.mouse.click(700, 85)
        assert card.text_content() == texts[-1]
        field.press("Enter")
    all_saved(page)
    press(page, "Allow several labels")
    texts.append(card.text_content())
    on = page.locator(".choice.on kbd").all_inner_texts()
    type_fast(page, [*on, "1", "2", "6", "2", "Enter"])
    all_saved(page)
    assert saved(server.log.parent) == dict(zip(texts, [("退款",), ("售后",), ("发票", "售后")], strict=True))


def test_a_topic_and_a_search_label_the_ticked_texts_as_one_step(page, server, raw):
    upload(page, 0, raw)
    go(page, "Topics")
    page.get_by_role("textbox", name="A better name").fill("新类")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="as “新类”")).to_be_visible()
    lines = page.locator(".lines label")
    _misfit, *texts = (text.strip() for text in lines.all_text_contents())
    lines.first.click()
    page.get_by_role("button", name="as “新类”").dblclick()
    settle(page)
    assert saved(server.log.parent) == dict.fromkeys(texts, "新类")
    go(page, "Label")
    press(page, "Search, then", "tab")
    page.get_by_role("textbox", name="Any of these words").fill("的")
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_role("textbox", name="A new class").fill("含的")
    page.keyboard.press("Enter")
    press(page, "Label these 30")
    assert list(saved(server.log.parent).values()).count("含的") == 30
    press(page, "Undo")
    assert len(saved(server.log.parent)) == len(texts)
