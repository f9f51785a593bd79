"""Internal. The pages, the sockets and the HTTP API."""
