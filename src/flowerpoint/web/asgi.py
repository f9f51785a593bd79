"""The server as one ASGI application. Django must have been set up before this is imported."""

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import get_resolver, path, re_path

from flowerpoint.web import notices, sockets
from flowerpoint.web.gate import App, Gate

SOCKETS = [
    path("t/<slug:table>/socket", sockets.PageSocket.as_asgi()),
    path("api/v1/tables/<slug:table>/socket", sockets.ApiSocket.as_asgi()),
]


def create_application() -> App:
    get_resolver().reverse("home")  # Loads every view now, so the first visitor does not wait.
    elsewhere = re_path("", sockets.refuse)  # type: ignore[arg-type]
    kinds = {
        "http": get_asgi_application(),
        "websocket": CookieMiddleware(URLRouter([*SOCKETS, elsewhere])),
        "lifespan": notices.lifespan,
    }
    return Gate(ProtocolTypeRouter(kinds))
