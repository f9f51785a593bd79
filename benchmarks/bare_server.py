"""The baseline of server_load.py: the same stack, but a POST only writes a row and broadcasts."""

import socket
import sys
from pathlib import Path

import django
import uvicorn
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection
from django.http import JsonResponse
from django.urls import path


def act(request, table):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO rows VALUES (%s, %s)", [table, request.body.decode()])
    async_to_sync(get_channel_layer().group_send)(table, {"type": "changed"})
    return JsonResponse({})


class Seat(AsyncWebsocketConsumer):
    async def connect(self):
        table = self.scope["url_route"]["kwargs"]["table"]
        await self.channel_layer.group_add(table, self.channel_name)
        await self.accept()
        await self.changed()

    async def changed(self, message=None):
        await self.send("changed")


urlpatterns = [path("t/<table>/do", act)]

if __name__ == "__main__":
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path(sys.argv[sys.argv.index("--data") + 1]) / "bare.sqlite3",
        "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"},
    }
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1"],
        CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
        DATABASES={"default": database},
        ROOT_URLCONF=__name__,
    )
    django.setup()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE rows (table_id TEXT, command TEXT)")
    sockets = URLRouter([path("t/<table>/socket", Seat.as_asgi())])
    application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(f"At http://127.0.0.1:{listener.getsockname()[1]}. Press Ctrl+C to stop.", flush=True)
    config = uvicorn.Config(application, log_level="warning", lifespan="off", timeout_keep_alive=30)
    uvicorn.Server(config).run([listener])
