"""The server. Its HTTP API is public, and all of its Python is internal.

Start at `service.Visit`: one seat at one table, and the only way for `pages`, `api`, `sockets` and
`downloads` to read or change it.

- Keeping tables: `cache` holds them open, and `store` writes their `models` to the `database`.
- After a commit: `notices` wakes the sockets, and the `relay` tells other processes.
- Before a seat: `doors` and `lobby`, with tokens and cookies in `auth`.
- Around every request: `asgi`, `gate`, `rates` and `middleware`.
- For the host: `hosting` reads the environment for `settings`, `serving` runs uvicorn, and
  `upkeep` migrates and backs up.
"""
