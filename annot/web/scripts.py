"""Serving a folder of the keyboard screens' scripts."""

from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles


class Scripts(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["cache-control"] = "no-cache"  # An upgrade must reach every browser.
        return response
