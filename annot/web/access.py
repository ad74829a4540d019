"""Who may reach what. The guard refuses whatever no route has opened."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import Any

from starlette.routing import Route

from annot.web.site import Visitor


class Who(Enum):
    ANYONE = auto()
    WORKERS = auto()  # Annotators and organisers.
    DESK = auto()  # Teams and organisers.
    ORGANISERS = auto()

    def admits(self, visitor: Visitor) -> bool:
        admitted = {
            Who.ANYONE: True,
            Who.WORKERS: visitor.worker,
            Who.DESK: visitor.at_desk,
            Who.ORGANISERS: visitor.organiser,
        }
        return bool(admitted[self])


class OpenRoute(Route):
    def __init__(
        self, path: str, endpoint: Callable[..., Any], who: Who, methods: Collection[str] = ("GET",)
    ) -> None:
        super().__init__(path, endpoint, methods=methods)
        self.who = who
