"""Who a browser is. Each gets an unguessable cookie, and the launcher's link adds a second one."""

import re
import secrets
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from socket import gethostname
from threading import Thread
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textcls.errors import InputError
from textcls.storage.shelf import Shelf, data_folder, launcher_token

VISITOR_QUOTA = 1024 * 2**20
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VISITOR, _LAUNCHER = "textcls_visitor", "textcls_launcher"
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_LIFETIME = 400 * 24 * 3600  # the most that browsers allow; every visit renews it


def shelf_for(cookies: Mapping[str, str]) -> Shelf:
    """A browser that refuses cookies keeps its projects only while its tab is open."""
    local, launcher = st.get_option("server.address") in LOOPBACK, _is_launcher(cookies.get(_LAUNCHER, ""))
    return Shelf(_visitor(cookies), None if local or launcher else VISITOR_QUOTA, local, launcher)


@asynccontextmanager
async def announce(_app: object) -> AsyncIterator[None]:
    address, port = st.get_option("server.address"), st.get_option("server.port")
    everywhere = address in ("0.0.0.0", "::")
    host = "localhost" if everywhere else f"[{address}]" if ":" in address else address
    link = f"http://{host}:{port}/"
    print(f"\ntextcls is running at {link}")
    if address not in LOOPBACK:
        print(f"Other computers reach it at http://{gethostname() if everywhere else host}:{port}/")
    try:
        link += f"?token={launcher_token()}"
        print(f"This link opens your projects from any browser, so keep it to yourself:\n\n    {link}\n")
        print(f"Projects are kept in {data_folder()}. Press Ctrl+C to stop.", flush=True)
    except InputError as error:
        print(error, flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    yield


def _visitor(cookies: Mapping[str, str]) -> str:
    secret = cookies.get(_VISITOR, "")
    return secret if _SECRET.fullmatch(secret) else secrets.token_urlsafe(32)


def _is_launcher(token: str) -> bool:
    with suppress(InputError):  # the terminal has said what is wrong with the token's file
        return bool(token) and secrets.compare_digest(token.encode(), launcher_token().encode())
    return False


def _cookie(name: str, secret: str) -> str:
    return f"{name}={secret}; Max-Age={_LIFETIME}; Path=/; HttpOnly; SameSite=Lax"


def _guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        request = HTTPConnection(scope)
        origin = request.headers.get("origin")
        if scope["type"] == "websocket" and origin and urlsplit(origin).netloc != request.headers.get("host"):
            # Streamlit would let in any page on localhost, and look up our public address for the others.
            return await send({"type": "websocket.close", "code": 1008})
        if scope["type"] == "http" and "token" in request.query_params:
            return await _sign_in(request)(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if (
                    headers.get("content-type", "").startswith("text/html")
                    or "/_stcore/health" in scope["path"]
                ):
                    headers.append("set-cookie", _cookie(_VISITOR, _visitor(request.cookies)))
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return guarded


def _sign_in(request: HTTPConnection) -> RedirectResponse:
    """Moves the token from the address into a cookie, so that a copied address gives no access."""
    response = RedirectResponse(request.url.remove_query_params("token"), 303)
    if _is_launcher(token := request.query_params["token"]):
        response.headers.append("set-cookie", _cookie(_LAUNCHER, token))
    return response


MIDDLEWARE = [Middleware(_guard)]
