"""Double clicks, reloads, second tabs and restarts: what a person sees is what happens."""

import re
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.driving import downloaded, free_port, go, press, serving, settle, upload, visit
from textcls.corpus.corpus import File
from textcls.paths import SAMPLES
from textcls.project.store import ProjectStore
from textcls.reading.read import read_table


@pytest.fixture
def labelling(page):
    return start_labelling(page)


@pytest.fixture
def suspects(page, news, as_csv, tmp_path):
    random = Random(0)
    labels = [random.choice(news.labels) if random.random() < 0.15 else label for label in news.labels]
    (tmp_path / "noisy.csv").write_bytes(as_csv(zip(news.texts, labels, strict=True)))
    upload(page, 0, tmp_path / "noisy.csv")
    go(page, "Improve")
    return page


def start_labelling(page):
    go(page, "Label")
    press(page, "Sample: customer")
    return page


def second_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    tab.wait_for_selector("h1")
    settle(tab)
    return tab


def reload(page):
    page.reload()
    page.wait_for_selector("h1")
    settle(page)


def double_click(page, name):
    """The second click comes once the page has been redrawn, as a slow double click's does."""
    box = page.get_by_role("button", name=name).first.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    settle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settle(page)


def select(page, label, choice):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=choice, exact=True).click()
    settle(page)


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def suspects_listed(page):
    return int(re.search(r"\d+", page.get_by_text("Labels that look wrong").inner_text())[0])


def cards(page):
    return page.locator(".tc-document").all_inner_texts()


def test_a_double_click_leaves_out_one_class(page):
    press(page, "Sample: news")
    press(page, "Classes", "tab")
    page.get_by_role("button", name="Leave this class out").scroll_into_view_if_needed()
    double_click(page, "Leave this class out")
    shows(page, "400 texts in 5 classes")


def test_a_double_click_accepts_one_suspect_and_the_list_keeps_its_page(suspects):
    press(suspects, re.compile("3$"))
    before, listed = cards(suspects), suspects_listed(suspects)
    suspects.get_by_role("button", name="Accept").first.scroll_into_view_if_needed()
    double_click(suspects, "Accept")
    assert suspects_listed(suspects) == listed - 1
    for _ in range(5):  # so that the number of pages changes
        press(suspects, "Keep the label")
    after = cards(suspects)
    assert parse_qs(urlsplit(suspects.url).query)["suspects-page"] == ["3"]
    reload(suspects)
    assert cards(suspects) == after != before


def test_typed_text_counts_only_when_it_is_confirmed(suspects):
    listed = suspects_listed(suspects)
    for role, name in ("textbox", "A new class"), ("combobox", "Another class"):
        suspects.get_by_role(role, name=name).first.press_sequentially("体")
        suspects.mouse.click(700, 85)
        settle(suspects)
        assert suspects_listed(suspects) == listed
    suspects.get_by_role("textbox", name="A new class").first.fill("售后")
    suspects.keyboard.press("Enter")
    shows(suspects, "as 售后")


def test_the_first_action_after_a_restart_works(browser, tmp_path):
    port, connected = free_port(), "[data-test-connection-state=CONNECTED]"
    with serving(tmp_path, port=port) as server:
        page = start_labelling(visit(browser, server.url))
        press(page, "1 发票")
        shows(page, "59 to go")
        [text] = cards(page)
    page.wait_for_selector(connected, state="detached")
    with serving(tmp_path, port=port):
        page.get_by_role("button", name="1 发票").first.click()  # as soon as it is enabled again
        shows(page, "58 to go")
        go(page, "Improve")
        press(page, "Changes", "tab")
    page.wait_for_selector(connected, state="detached")
    with serving(tmp_path, port=port):
        assert text in downloaded(page, "List of changes (.csv)").decode()
        go(page, "Segmentation")
        page.get_by_role("textbox", name="One entry per line").fill("折旧费")
    page.wait_for_selector(connected, state="detached")
    with serving(tmp_path, port=port):
        page.wait_for_selector(connected)
        settle(page)
        press(page, "Apply")
        expect(page.get_by_role("cell", name="折旧费")).to_be_visible()


def test_a_download_arrives_though_the_user_moves_on(page):
    press(page, "Sample: news")
    with page.expect_download() as download:
        page.get_by_role("button", name="Whole corpus (.xlsx)").click()
        page.get_by_role("link", name="Learn", exact=True).click()
    assert download.value.suggested_filename == "corpus.xlsx"


def test_a_download_has_what_was_typed_just_before(page):
    go(page, "Segmentation")
    press(page, "Sample: news")
    page.get_by_role("textbox", name="One entry per line").fill("美食公交")
    assert "美食公交" in downloaded(page, "Segmented corpus (.csv)").decode()
    go(page, "Corpus")
    press(page, "Projects", "tab")
    page.get_by_role("textbox", name="Name").fill("新名字")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "新名字.textcls"
    assert ProjectStore("me").import_file(File("export", download.value.path())).state().name == "新名字"


@pytest.mark.slow
def test_each_tab_keeps_its_project_through_a_reload_and_the_back_button(page, server):
    press(page, "Sample: news")
    other = second_tab(page, server.url)
    upload(other, 0, SAMPLES / "tickets.csv")
    reload(page)
    shows(page, "480 texts")
    go(other, "Terms")
    other.go_back()
    shows(other, "240 texts")
    other.go_back()
    shows(other, "480 texts")


def test_a_view_and_a_loaded_model_outlast_a_reload(page, request):
    go(page, "Compare")
    press(page, "Sample: news")
    press(page, "Test set", "radio")
    reload(page)
    shows(page, "On the test set ·")
    go(page, "Predict")
    press(page, "Save or load", "tab")
    upload(page, 0, request.path.parents[1] / "prediction/version-1.model")
    press(page, "Label many", "tab")
    upload(page, 0, SAMPLES / "tickets.csv")
    reload(page)
    shows(page, "Using the saved model version-1.model")
    shows(page, "240 rows labelled")
    page.go_back()
    shows(page, "On the test set ·")


def test_a_second_tab_is_declined_a_stale_label_and_downloads_the_latest(labelling):
    other = second_tab(labelling)
    assert cards(other) == cards(labelling)
    press(labelling, "1 发票")
    shows(labelling, "59 to go")
    press(other, "5 退款")
    shows(other, "has been labelled “发票” meanwhile")
    shows(other, "59 to go")
    go(other, "Improve")
    press(other, "Changes", "tab")
    [text] = cards(labelling)
    press(labelling, "1 发票")
    shows(labelling, "58 to go")
    changes = read_table(File("changes.csv", downloaded(other, "List of changes (.csv)")))
    assert text in changes["Text"]
    assert changes["Label"] == ("发票", "发票")


def test_a_suspect_that_has_changed_is_declined(suspects):
    other, [text, *_] = second_tab(suspects), cards(suspects)
    press(suspects, "Remove the text")
    press(other, "Accept")
    shows(other, "has been removed meanwhile")
    assert text not in cards(other)


@pytest.mark.slow
def test_label_edits_come_back_with_their_column(labelling):
    press(labelling, "1 发票")
    shows(labelling, "59 to go")
    go(labelling, "Corpus")
    press(labelling, "How it was read", "tab")
    select(labelling, "Label column", "渠道")
    go(labelling, "Segmentation")
    press(labelling, "Stop words", "tab")
    labelling.get_by_role("textbox", name="Words that the models never see").fill("的")
    press(labelling, "Apply")
    go(labelling, "Corpus")
    press(labelling, "How it was read", "tab")
    select(labelling, "Label column", "类别")
    shows(labelling, "Without a label: 59")
    shows(labelling, "Stop words: added 的")


def test_the_test_rows_in_force_are_named_and_can_be_undone(page):
    press(page, "Sample: news")
    shows(page, "Test set: 96 texts of the corpus")
    upload(page, 1, SAMPLES / "tickets.csv")
    press(page, "Remove the test corpus")
    shows(page, "Test set: 96 texts of the corpus")
    press(page, "Undo")
    shows(page, "Test set: the 240 texts of tickets.csv")
