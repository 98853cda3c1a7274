"""Who a browser is. Each gets an unguessable cookie, and the launcher's link adds a second one."""

import os
import re
import secrets
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from socket import gethostname
from threading import Thread
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textcls.errors import InputError
from textcls.paths import data_folder
from textcls.project.launch import PUBLIC_URL_VARIABLE, SHARING_VARIABLE
from textcls.project.launcher_token import launcher_token
from textcls.project.store import ProjectStore, clear_leftovers
from textcls.ui import outbox
from textcls.workers import stop_workers

VISITOR_QUOTA = 1024 * 2**20
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VISITOR, _LAUNCHER = "textcls_visitor", "textcls_launcher"
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_LIFETIME = 400 * 24 * 3600  # the most that browsers allow; every visit renews it
_FROM_A_PROXY = re.compile("forwarded|x-forwarded-.*|x-real-ip|via", re.I)


def store_for(cookies: Mapping[str, str], headers: Mapping[str, str]) -> ProjectStore:
    """A browser that refuses cookies keeps its projects only while its tab is open."""
    shared = SHARING_VARIABLE in os.environ or st.get_option("server.address") not in LOOPBACK
    local, launcher = not (shared or _is_proxied(headers)), _is_launcher(cookies.get(_LAUNCHER, ""))
    return ProjectStore(_visitor(cookies), None if local or launcher else VISITOR_QUOTA, local, launcher)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    import_module("pandas")  # Plotly fails if it finds it half imported by another tab's thread
    clear_leftovers()
    _announce()
    try:
        yield
    finally:
        stop_workers()


def _announce() -> None:
    address, port = st.get_option("server.address"), st.get_option("server.port")
    everywhere = address in ("0.0.0.0", "::")
    host = "localhost" if everywhere else f"[{address}]" if ":" in address else address
    link = f"{_public_url() or f'http://{host}:{port}'}/"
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


def _public_url() -> str:
    return os.environ.get(PUBLIC_URL_VARIABLE, "")


def _is_proxied(headers: Mapping[str, str]) -> bool:
    """A proxy's visitors arrive from the loopback address too. It names them, or it has another port."""
    host, port = headers.get("Host"), st.get_option("server.port")
    own = {f"{name}:{port}".removesuffix(":80") for name in ("localhost", "127.0.0.1", "[::1]")}
    return any(map(_FROM_A_PROXY.fullmatch, headers)) or (host is not None and host not in own)


def _is_our_page(origin: str, headers: Mapping[str, str]) -> bool:
    page, hosts = urlsplit(origin), {headers.get("host"), headers.get("x-forwarded-host")}
    without_port = "x-forwarded-for" in headers and page.hostname in hosts  # as nginx's $host is
    return page.netloc in hosts or origin == _public_url() or without_port


def _visitor(cookies: Mapping[str, str]) -> str:
    secret = cookies.get(_VISITOR, "")
    return secret if _SECRET.fullmatch(secret) else secrets.token_urlsafe(32)


def _is_launcher(token: str) -> bool:
    with suppress(InputError):  # the terminal has said what is wrong with the token's file
        return bool(token) and secrets.compare_digest(token.encode(), launcher_token().encode())
    return False


def _cookie(request: HTTPConnection, name: str, secret: str) -> str:
    schemes = request.url.scheme, request.headers.get("x-forwarded-proto"), urlsplit(_public_url()).scheme
    secure = "; Secure" if "https" in schemes else ""
    return f"{name}={secret}; Max-Age={_LIFETIME}; Path=/; HttpOnly; SameSite=Lax{secure}"


def _guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["type"] == "websocket" and (origin := request.headers.get("origin")):
            if not _is_our_page(origin, request.headers):
                return await send({"type": "websocket.close", "code": 1008})
            # Streamlit would let in any page on localhost, and look up our public address for the others.
            del MutableHeaders(scope=scope)["origin"]
        if scope["type"] == "http" and "token" in request.query_params:
            return await _sign_in(request)(scope, receive, send)
        if scope["type"] == "http" and f"/{outbox.FOLDER}/" in scope["path"]:
            return await _hand_over(scope["path"])(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if (
                    headers.get("content-type", "").startswith("text/html")
                    or "/_stcore/health" in scope["path"]
                ):
                    headers.append("set-cookie", _cookie(request, _VISITOR, _visitor(request.cookies)))
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return guarded


def _sign_in(request: HTTPConnection) -> RedirectResponse:
    """Moves the token from the address into a cookie, so that a copied address gives no access."""
    rest = request.url.remove_query_params("token")
    # Without a host, since a proxy's is not ours.
    response = RedirectResponse(f"/{rest.path.lstrip('/')}?{rest.query}".removesuffix("?"), 303)
    if _is_launcher(token := request.query_params["token"]):
        response.headers.append("set-cookie", _cookie(request, _LAUNCHER, token))
    return response


def _hand_over(path: str) -> Response:
    content = outbox.take(path[path.rindex(outbox.FOLDER) :])
    headers = {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
    return Response(content, 404 if content is None else 200, headers, "application/octet-stream")


MIDDLEWARE = [Middleware(_guard)]
