"""The gateway for browsers: the page's files over HTTP, and the server's messages as JSON over a WebSocket."""

from supertrooper.net.web.gateway import WEB_PORT, open_web, page_url

__all__ = ["WEB_PORT", "open_web", "page_url"]
