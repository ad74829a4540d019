"""Who gets which tasks, and in which order."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from annot.campaign import groups
from annot.rounds.round import RATINGS, Round
from db import leases
from db.connection import now, writing
from db.people import Person
from db.settings import Settings

IDLE_MINUTES = 2
_EVERYONE = 10**6


class Share(NamedTuple):
    """The tasks in a person's hand; how many more they could take; and how many only others' holds keep back."""

    hand: list[int]
    free: int = 0
    waiting: int = 0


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
    return numbers if np.diff(group[order]).all() else apart(numbers, dict(enumerate(targets, 1)))


def apart(order: Sequence[int], targets: Mapping[int, object]) -> list[int]:
    """The same order, changed just enough that neighbours have different targets wherever that can be."""
    result: list[int] = []
    waiting: list[int] = []  # All have the target of the last sentence placed.
    for n in order:
        if result and targets[n] == targets[result[-1]]:
            waiting.append(n)
            continue
        result.append(n)
        if waiting:
            result.append(waiting.pop())
    if not waiting:
        return result
    crowded, spread = targets[waiting[0]], []
    for index in reversed(range(len(result))):
        spread.append(result[index])
        if waiting and all(targets[n] != crowded for n in result[max(index - 1, 0) : index + 1]):
            spread.append(waiting.pop())
    return spread[::-1] + waiting


def share(
    db: Database,
    round: Round,
    rules: Settings,
    person: Person,
    size: int,
    most: int,
    skipped: Collection[int],
) -> Share:
    """Top up a person's hand to `size` tasks that they have not skipped, and to `most` in all.

    Someone who has run out takes over from those who are idle.
    """
    wanted = (round.wanted(rules) if person.group_counts else 0) or _EVERYONE
    pilot = groups.sentences_for(db, person.n) is not None
    leased = leases.Hand(db, round.log, person.n, wanted, pilot)
    with writing(db, routine=True):
        leases.recount(db, round.log)
        hand = leased.held()
        if len(hand) > most:  # The quota was lowered.
            leased.drop(hand[most:])
            hand = hand[:most]
        leases.recount(db, round.log)
        fresh = sum(task not in skipped for task in hand)
        room = max(min(size - fresh, most - len(hand)), 0)
        new = leased.free(room)
        if room and not fresh and not new:
            leased.free_idle(now() - IDLE_MINUTES * 60_000, room)
            leases.recount(db, round.log)
            new = leased.free(room)
        if round is RATINGS:  # Whole sentences, so that each is read once.
            new = list(dict.fromkeys([*new, *leased.free_beside(new)]))[: most - len(hand)]
        leased.take(new, now())
        leases.recount(db, round.log)
        return Share(hand + new, *leased.left())


def leave(db: Database, person: Person) -> None:
    """Free the tasks of someone who signs out or closes their page."""
    with writing(db, routine=True):
        leases.release(db, person.n)
