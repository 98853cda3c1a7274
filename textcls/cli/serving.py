"""Starts the app's server in this process."""

import os
import runpy
import sys

from textcls.api.launch import ENVIRONMENT_VARIABLE, Request
from textcls.paths import APP_FOLDER


def serve(
    request: Request | None = None, port: int | None = None, host: str | None = None, browser: bool = True
) -> None:
    if request:
        request.experiment()  # a file that cannot be read is refused here, not in the browser
        os.environ[ENVIRONMENT_VARIABLE] = request.to_json()
    flags = [f"--server.port={port}"] if port else []
    if host:
        flags.append(f"--server.address={host}")
    if host and host not in ("localhost", "127.0.0.1", "::1"):
        flags.append("--server.allowedHosts=*")  # other computers know this one by names that we cannot list
    if not browser:
        flags.append("--server.headless=true")
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
