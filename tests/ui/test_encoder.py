"""The encoder's button, for the owner and for a visitor."""

from playwright.sync_api import expect

from tests.driving import go, press, serving, settle, visit
from tests.tiny_encoder import hub


def test_only_the_owners_click_reaches_the_hub_and_a_folder_is_a_way_out(
    browser, tmp_path, tiny, monkeypatch
):
    with hub(tmp_path / "nothing") as mirror:
        monkeypatch.setenv("HF_ENDPOINT", mirror.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        with serving(tmp_path, "--host", "127.0.0.1") as server:
            page = visit(browser, server.url)
            go(page, "Compare")
            press(page, "Sample: news")
            expect(page.get_by_text("Whoever runs this server")).to_be_visible()
            expect(page.get_by_role("button", name="Download the encoder")).to_have_count(0)
            page.goto(server.launcher_link.replace("/?", "/compare?"))
            expect(page.get_by_role("button", name="Download the encoder (480 MB)")).to_be_visible()
            assert not mirror.asked
            press(page, "Download the encoder")
            page.get_by_label("A folder with the encoder's files").fill(str(tiny))
            assert mirror.asked
            press(page, "Use it")
            settle(page)
            expect(page.get_by_text("The blend of all models scores")).to_be_visible()
            page.context.close()
