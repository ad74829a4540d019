"""Who gets which sentences, and in which order."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from db import leases
from db.connection import now, writing
from db.people import Person

LEASE_MINUTES = 30


class Share(NamedTuple):
    """The tasks that a person may take, best first: those they hold, then the free ones."""

    held: list[int]
    free: list[int]


def chance(seed: str, key: object) -> float:
    """A number in [0, 1) that never changes for this seed and key."""
    return int.from_bytes(hashlib.blake2b(f"{seed} {key}".encode(), digest_size=6).digest()) / 2**48


def own_order(targets: Sequence[int], seed: str) -> list[int]:
    """Sentence numbers (from 1) in a stable shuffle that spreads each target word evenly."""
    group = np.array(targets, np.int64)
    size = np.bincount(group)
    # NumPy promises this stream for ever, which it does not for a Generator's.
    stream = np.random.PCG64(int(chance(seed, "order") * 2**48))
    start = stream.jumped().random_raw(len(size)) / 2**64
    luck, jitter = stream.random_raw((len(group), 2)).T / 2**64
    shuffled = (group + luck).argsort()
    rank = np.empty(len(group))
    rank[shuffled] = np.arange(len(group)) - (size.cumsum() - size)[group[shuffled]]
    places = (rank + 0.7 * start[group] + 0.3 * jitter) / size[group]
    order = places.argsort()
    numbers: list[int] = (order + 1).tolist()
    return numbers if np.diff(group[order]).all() else apart(numbers, targets)


def apart(order: Sequence[int], targets: Sequence[int]) -> list[int]:
    """The same order, changed just enough that neighbours have different targets wherever that can be."""
    result: list[int] = []
    waiting: list[int] = []  # All have the target of the last sentence placed.
    for n in order:
        if result and targets[n - 1] == targets[result[-1] - 1]:
            waiting.append(n)
            continue
        result.append(n)
        if waiting:
            result.append(waiting.pop())
    if not waiting:
        return result
    crowded, spread = targets[waiting[0] - 1], []
    for index in reversed(range(len(result))):
        spread.append(result[index])
        if waiting and all(targets[n - 1] != crowded for n in result[max(index - 1, 0) : index + 1]):
            spread.append(waiting.pop())
    return spread[::-1] + waiting


def share(
    db: Database, round_name: str, person: Person, wanted: Sequence[int], given: Mapping[int, int], quota: int
) -> Share:
    """Of the `wanted` tasks, those still short of `quota` once other people's leases are counted."""
    pending = leases.pending(db, round_name, now())
    mine = {lease.task for lease in pending if lease.person == person.n}
    promised = Counter(lease.task for lease in pending if lease.person != person.n)
    covered = {task: given.get(task, 0) + promised.get(task, 0) for task in wanted}
    short = [task for task in wanted if covered[task] < quota]
    free = [task for task in short if task not in mine]
    if round_name == "answers":  # Pairs stay in their order, which keeps those of one sentence together.
        free.sort(key=covered.__getitem__)
    return Share([task for task in short if task in mine], free)


def lease(db: Database, round_name: str, person: Person, tasks: Sequence[int]) -> None:
    with writing(db, routine=True):
        leases.replace(db, round_name, person.n, tasks, now() + LEASE_MINUTES * 60_000)
