"""Long work on a large campaign, done in a child process.

In the server it would share one interpreter with every annotator's request, and slow them all down.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlite_utils import Database

from annot.errors import Refusal, UserError
from db import sentences
from db.connection import opened

P = ParamSpec("P")
T = TypeVar("T")

LARGE = 2_000  # Sentences. Up to this, reading the whole campaign is quicker than starting a process.


def is_large(db: Database) -> bool:
    return sentences.count(db) > LARGE


def run(
    db: Database, path: Path, job: Callable[Concatenate[Database, P], T], *args: P.args, **named: P.kwargs
) -> T:
    """`job(db, …)`, which must be a module's function, with arguments and a result that can be pickled."""
    if not is_large(db):
        return job(db, *args, **named)
    with start(__name__, str(path), stdin=subprocess.PIPE) as child:
        output, _ = child.communicate(pickle.dumps((job, args, named)))
    if child.returncode:
        raise Refusal("The work stopped before its end. The server’s terminal may say why.")
    result: T | UserError = pickle.loads(output)
    if isinstance(result, UserError):
        raise result
    return result


def start(module: str, *arguments: str, **options: Any) -> "subprocess.Popen[Any]":
    """Run one of lexgold's modules. The child finds lexgold where this process did, installed or not."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, **options)


def yield_the_processor() -> None:
    if hasattr(os, "nice"):
        os.nice(19)


def _work(campaign: str) -> object:
    yield_the_processor()
    job, args, named = pickle.load(sys.stdin.buffer)
    try:
        with opened(Path(campaign)) as db, redirect_stdout(sys.stderr):
            return job(db, *args, **named)
    except UserError as error:
        return error


if __name__ == "__main__":
    pickle.dump(_work(sys.argv[1]), sys.stdout.buffer)
