"""The manual's nginx configuration, in front of the real app."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.driving import downloaded, free_port, press, serving, upload, visit
from textcls.paths import SAMPLES

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MANUAL = (Path(__file__).parents[2] / "docs/projects.md").read_text("utf-8")
LOGIN = {"ignore_https_errors": True, "http_credentials": {"username": "class", "password": "secret"}}
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed, so no proxy was tried")


@contextmanager
def proxy(folder, port, server):
    [block] = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
    block = block.replace("/etc/textcls", str(folder)).replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("http://127.0.0.1:8501", server.url)
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{access_log off; {scratch} {block}}}"
    )
    (folder / "passwords").write_text("class:{PLAIN}secret\n")
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not is_listening(port):
                assert nginx.poll() is None
                time.sleep(0.1)
            yield
        finally:
            nginx.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("declared", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_behind_a_proxy_only_the_token_makes_an_owner(browser, tmp_path, declared):
    port = free_port()
    url = f"https://{'textcls.localhost' if declared else 'localhost'}:{port}"
    options = ("--public-url", url) if declared else ()
    with serving(tmp_path, SAMPLES / "news.csv", *options) as server, proxy(tmp_path, port, server):
        visitor = visit(browser, url, **LOGIN)
        expect(visitor.get_by_text("I have labelled texts")).to_be_visible()
        if not declared:  # then the launcher's own address stays the owner's
            expect(visit(browser, f"{server.url}/segmentation").get_by_text("news.csv").first).to_be_visible()
            return
        upload(visitor, 0, SAMPLES / "tickets.csv")
        assert "快递" in downloaded(visitor, "Whole corpus (.csv)").decode()
        press(visitor, "Projects", "tab")
        expect(visitor.get_by_text("up to 1,024 MB")).to_be_visible()

        owner = visit(browser, f"{url}/?{server.launcher_link.partition('?')[2]}", **LOGIN)
        expect(owner.get_by_text("480 texts in 6 classes")).to_be_visible()
        assert [c["secure"] for c in owner.context.cookies() if c["name"].startswith("textcls")] == [True] * 2

        local = visit(browser, f"{server.url}/terms")
        expect(local.get_by_text("needs a corpus")).to_be_visible()
