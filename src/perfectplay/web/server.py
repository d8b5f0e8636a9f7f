"""The HTTP side of the page: who may ask, how much, and the routes."""

import json
import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from perfectplay.api.find import find_rules
from perfectplay.api.options import OptionsLike, as_options
from perfectplay.model.errors import InputError
from perfectplay.web.api import QUESTIONS
from perfectplay.web.catalogue import Catalogue
from perfectplay.web.tools import LONGEST_SECONDS, TOOLS
from perfectplay.web.worker_pool import WorkerPool

MOST_BYTES = 64 * 1024
SECONDS = 5
HTTP_PORT = 80
"""The port that a browser leaves out of the address."""
STATIC_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""The types of the page's files. Windows' registry often has others, with which a browser refuses them."""
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def serve(
    *files: str | os.PathLike[str],
    port: int = 8000,
    ready: Callable[[str], None] | None = None,
    options: OptionsLike = None,
) -> None:
    """Serve the page on loopback until interrupted. `ready` is told the address."""
    options, paths = as_options(options), [os.fspath(file) for file in files]
    for path in paths:
        if not os.path.isfile(path):
            find_rules(path)  # It raises, with the nearest name.
    workers = WorkerPool(paths, options.seconds or SECONDS, options.max_positions)
    catalogue = Catalogue(paths, workers)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise InputError(f"cannot listen on port {port}: {why}. Pick another with --port, or 0 for any.") from None
    port = listener.getsockname()[1]

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await workers.warm_up()
        for game in await catalogue.games():
            for message in filter(None, [game["error"], *game["warnings"]]):
                options.tell(message)
        if ready:
            ready(f"http://127.0.0.1:{port}/")
        yield
        await workers.close()

    async def answer(request: Request) -> Response:
        question = request.path_params["question"]
        if question not in (*QUESTIONS, *TOOLS):
            return _refusal(404, "there is no such route")
        body = await _read_json(request)
        if isinstance(body, Response):
            return body
        await catalogue.version()
        if question in TOOLS:
            lines = (text async for _, text in workers.lines(question, body, LONGEST_SECONDS))
            return StreamingResponse(lines, media_type="application/x-ndjson")
        status, text = await workers.ask(question, body)
        return Response(text, status, media_type="application/json")

    async def ask(request: Request) -> Response:
        response = await answer(request)
        if request.headers.get("prefer") == "status=200" and response.status_code in (400, 422):
            response.status_code = 200
        return response

    async def games(_: Request) -> Response:
        return Response(json.dumps(await catalogue.games()), media_type="application/json")

    async def version(_: Request) -> Response:
        return JSONResponse({"version": await catalogue.version()})

    for suffix, kind in STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        Route("/api/games", games),
        Route("/api/version", version),
        Route("/api/{question}", ask, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(_OwnPageOnly, port=port)], lifespan=lifespan)
    config = uvicorn.Config(app, log_level="error", ws="none", proxy_headers=False, timeout_graceful_shutdown=None)
    with listener:
        _Server(config, workers).run(sockets=[listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: WorkerPool) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._workers.close()  # First, so that no search keeps a request open.
        await super().shutdown(sockets)


class _OwnPageOnly:
    """Refuses other sites, and other names that they have pointed at this machine."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        names = ("127.0.0.1", "localhost")
        self.hosts = {f"{name}:{port}" for name in names}
        if port == HTTP_PORT:
            self.hosts.update(names)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self.app
        host = headers.get("host", "").lower()
        if host not in self.hosts or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            app = _refusal(403, "only this machine's own page may ask")
        return await app(scope, receive, send_with_headers)


async def _read_json(request: Request) -> dict[str, object] | Response:
    too_large = _refusal(413, f"a request may hold at most {MOST_BYTES:,} bytes")
    if int(request.headers.get("content-length") or 0) > MOST_BYTES:
        return too_large
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        return _refusal(415, "the request must be application/json")
    data = b""
    try:
        async for block in request.stream():
            if len(data := data + block) > MOST_BYTES:
                return too_large
        body = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect):
        return _refusal(400, "the request is not JSON")
    return body if isinstance(body, dict) else _refusal(400, "the request must be a JSON object")


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message, "field": None}, status)
