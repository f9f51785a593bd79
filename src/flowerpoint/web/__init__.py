"""The server. Its HTTP API is public, and all of its Python is internal.

Start at `service.Visit`: one seat at one table, and the only way for `pages`, `api` and `sockets`
to read or change it. It commits through `store`, and `notices` then wakes the sockets.

- Before a seat: `doors` and `lobby`, with tokens and cookies in `auth`.
- Around every request: `asgi`, `gate`, `rates` and `middleware`.
- For the host: `hosting` reads the environment for `settings`, `serving` runs uvicorn, and
  `upkeep` migrates and backs up.
"""
