"""Starts the app's server in this process."""

import os
import re
import runpy
import sys

from textcls.errors import InputError
from textcls.paths import APP_FOLDER
from textcls.project.launch import ENVIRONMENT_VARIABLE, PUBLIC_URL_VARIABLE, SHARING_VARIABLE, Request

_ADDRESS = re.compile(r"(?P<origin>https?://(?P<name>[\w.-]+)(:\d+)?)/?")


def serve(
    request: Request | None = None,
    port: int | None = None,
    host: str | None = None,
    public_url: str | None = None,
    browser: bool = True,
) -> None:
    names = ["localhost", "127.0.0.1", "::1"]
    if public_url:
        if not (address := _ADDRESS.fullmatch(public_url.lower())):
            raise InputError("The public URL must be like https://example.org, without a path.")
        os.environ[PUBLIC_URL_VARIABLE] = address["origin"]
        names.append(address["name"])
    if host or public_url:
        os.environ[SHARING_VARIABLE] = "1"
    if request:
        request.experiment()  # a file that cannot be read is refused here, not in the browser
        os.environ[ENVIRONMENT_VARIABLE] = request.to_json()
    flags = [f"--server.port={port}"] if port else []
    if host:
        flags.append(f"--server.address={host}")
    if host and host not in names:
        names = ["*"]  # other computers know this one by names that we cannot list
    flags += [f"--server.allowedHosts={name}" for name in names]
    if not browser:
        flags.append("--server.headless=true")
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
