"""What one person has to do and has done, in either round. It holds nothing of anyone else's."""

import math
from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from annot.campaign import groups
from annot.rounds import assignment, ending, training
from annot.rounds.answer import Rules
from annot.rounds.assignment import Share
from annot.rounds.round import ANSWERS, RATINGS, ROUNDS, Round, current
from db import exercises, leases, ratings, sentences, settings, workers
from db.answers import Answer
from db.log import Entry
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence
from db.settings import Settings
from db.workers import Pulse

# What a browser holds, and so how long it can work through an outage.
SENTENCES_AHEAD = 300
SHARED_SENTENCES_AHEAD = 20
SHARED_QUOTA_AHEAD = 50
PAIRS_AHEAD = 200
RECENT = 300

_UNLIMITED = 10**9
_known_targets: dict[str, tuple[str, list[int]]] = {}  # By campaign, with the stamp when read.

Stage = Literal["practice", "work", "waiting", "finished", "failed"]


class Task(NamedTuple):
    round: Round
    item: str  # The only name of the sentence that a browser may see.
    sentence: Sentence
    substitute: str | None
    given: Answer | Rating | None = None
    ref: str | None = None
    reason: str = ""  # Why what was given is held, if it is.


class Work(NamedTuple):
    round: Round
    settings: Settings
    stage: Stage
    tasks: list[Task]  # The latest done, then those to do.
    done: int
    total: int
    held: list[Task]
    pulse: Pulse

    @property
    def rules(self) -> str:
        return Rules.of(self.settings).name


class _Plan(NamedTuple):
    stage: Stage
    coming: list[int]
    done: int
    total: int


def work(db: Database, person: Person, recent: int = RECENT) -> Work:
    pulse = workers.pulse(db, person.n)  # First, so that whatever changes from here on moves it.
    rules = settings.load(db)
    round = current(db, rules)
    workers.note_rules(db, person.n, Rules.of(rules).name)
    practice = training.practice_of(db, rules, person) if round is ANSWERS else None
    state = round.state(rules)
    past: list[Entry[Any]] = []
    if ending.turned_away(db, person):
        plan = _Plan("failed", [], 0, 0)
    elif practice and (practice.stage == "failed" or (practice.stage == "practice" and state != "closed")):
        coming = practice.to_do if state == "open" else []
        plan = _Plan(practice.stage, coming, practice.total - len(practice.to_do), practice.total)
    else:
        plan, past = _plan(db, round, rules, person), _past(db, round, person, recent)
    if state == "paused" and plan.stage in ("practice", "work") and ending.kept_waiting(db, person):
        plan = plan._replace(stage="waiting")
    skips = _visible(person, [entry for log in round.logs for entry in log.skips(db, person.n)])
    wanted = {n: skips.get(n) for n in plan.coming}
    wanted = {n: entry for n, entry in _visible(person, past).items() if n not in wanted} | wanted
    held = [task for each in ROUNDS for task in _held(db, each, person)]
    return Work(round, rules, plan.stage, _tasks(db, round, wanted), plan.done, plan.total, held, pulse)


def trial(db: Database, round: Round, *, practice: bool = False) -> Work:
    """A newcomer's first tasks, whatever the round's state, for an organiser to try. Nothing is shared out."""
    rules = settings.load(db)
    numbers = [n for n, kind in exercises.kinds(db).items() if kind == "practice" and practice]
    stage: Stage = "practice" if numbers and round is ANSWERS else "work"
    if round is RATINGS:
        numbers = [pair.n for pair in ratings.pairs(db)[:PAIRS_AHEAD]]
    elif not numbers:
        numbers = assignment.own_order(_targets(db, rules), rules.id)[:SENTENCES_AHEAD]
    tasks = _tasks(db, round, dict.fromkeys(numbers))
    tasks = tasks[: rules.per_person or None] if stage == "work" else tasks
    return Work(round, rules, stage, tasks, 0, len(tasks), [], Pulse("", 0))


def sentence_named(db: Database, item: str) -> Sentence | None:
    """The sentence, practice sentence or check that a browser calls by this name."""
    n = exercises.task_called(db, item)
    return sentences.find(db, item) if n is None else _sentences(db, [n])[n]


def done_by(db: Database, round: Round, person: Person) -> set[int]:
    """What counts towards a person's quota: their tasks and their checks, but not their practice."""
    done = round.log.done(db, person.n)
    if round is ANSWERS and (attempted := exercises.log.done(db, person.n)):
        done |= attempted - exercises.practice_numbers(db)
    return done


def _plan(db: Database, round: Round, rules: Settings, person: Person) -> _Plan:
    done, state, quota = done_by(db, round, person), round.state(rules), rules.per_person
    gone = sentences.withdrawn(db) if round is ANSWERS else set()
    count = len(done) if quota else len(done - gone)  # Work on a withdrawn sentence is still owed its pay.
    checks = training.checks_for(db, rules, person) if round is ANSWERS else {}
    checks = {n: place for n, place in checks.items() if n not in done}
    allowed = max(quota - count, 0) if quota else _UNLIMITED
    skipped = [entry.task for entry in round.log.skips(db, person.n)]
    most = max(allowed - len(checks), 0)
    if round is RATINGS:
        share = _pairs(db, rules, person, most, take=state == "open")
    elif quota or (rules.per_item and person.group_counts):
        share = _shared_sentences(db, rules, person, most, skipped, take=state == "open")
    else:
        share = _all_sentences(db, rules, person, done | gone, skipped)
    more = min(share.free, most - len(share.hand))
    if not (count or share.hand or more):
        checks = {}  # Nobody is checked who has no work.
    coming = training.mixed(share.hand, checks, count, last=not more)[:allowed]
    waiting = share.waiting and most
    total = count + min(len(share.hand) + more + len(checks), allowed)
    if state != "open":
        return _Plan("finished" if state == "closed" or not allowed else "work", [], count, total)
    return _Plan("work" if coming else "waiting" if waiting else "finished", coming, count, total)


def _all_sentences(db: Database, rules: Settings, person: Person, out: set[int], skipped: list[int]) -> Share:
    """Everyone answers everything, so nothing needs sharing out."""
    only, later = groups.sentences_for(db, person.n), set(skipped)
    order = assignment.own_order(_targets(db, rules), _seed(rules, person))
    wanted = [n for n in [*(n for n in order if n not in later), *skipped] if n not in out]
    wanted = [n for n in wanted if n in only] if only else wanted
    return Share(wanted[:SENTENCES_AHEAD], max(len(wanted) - SENTENCES_AHEAD, 0))


def _shared_sentences(
    db: Database, rules: Settings, person: Person, most: int, skipped: list[int], *, take: bool
) -> Share:
    if rules.per_person:
        size = SHARED_QUOTA_AHEAD
    else:  # No more than their fair part of a small campaign.
        wanted = sentences.count(db) * rules.per_item
        fair = wanted / max(leases.count_awaited(db, unless_below=wanted / SHARED_SENTENCES_AHEAD), 1)
        size = min(SHARED_SENTENCES_AHEAD, math.ceil(fair))
    share = assignment.share(db, ANSWERS, rules, person, size if take else 0, most, set(skipped))
    seed, targets = _seed(rules, person), {s.n: s.target for s in sentences.numbered(db, share.hand)}
    fresh = sorted(set(share.hand).difference(skipped), key=lambda n: assignment.chance(seed, n))
    return share._replace(hand=assignment.apart(fresh, targets) + [n for n in skipped if n in share.hand])


def _pairs(db: Database, rules: Settings, person: Person, most: int, *, take: bool) -> Share:
    share = assignment.share(db, RATINGS, rules, person, PAIRS_AHEAD if take else 0, most, ())
    seed, pairs = _seed(rules, person), ratings.pairs_numbered(db, share.hand)
    # Shuffled, because the order of the pool would tell where each substitute came from.
    pairs.sort(key=lambda pair: (assignment.chance(seed, pair.sentence), assignment.chance(seed, pair)))
    return share._replace(hand=[pair.n for pair in pairs])


def _past(db: Database, round: Round, person: Person, recent: int) -> list[Entry[Any]]:
    practice = exercises.practice_numbers(db)
    entries = [e for log in round.logs for e in log.latest(db, person.n, recent) if e.task not in practice]
    return sorted(entries, key=lambda entry: entry.record.at)[-recent:]


def _held(db: Database, round: Round, person: Person) -> list[Task]:
    entries = [entry for log in round.logs for entry in log.held(db, person.n)]
    entries.sort(key=lambda entry: entry.record.at)
    return _tasks(db, round, _visible(person, entries)) if entries else []


def _visible(person: Person, entries: list[Entry[Any]]) -> dict[int, Entry[Any]]:
    """By task. A platform's id is no secret, so a link that it resumed sees only what that link sent."""
    return {entry.task: entry for entry in entries if person.resumed in ("", entry.link)}


def _tasks(db: Database, round: Round, wanted: Mapping[int, Entry[Any] | None]) -> list[Task]:
    """Short of those whose sentence is withdrawn."""
    about = round.about(db, wanted)
    shown = _sentences(db, {n for n, _ in about.values()})
    hiding = round is ANSWERS and exercises.ever_checked(db)
    if hiding and (
        exercises.lack_neighbours(db) or not any(s.previous or s.next for s in shown.values() if s.n > 0)
    ):
        shown = {n: sentence._replace(previous="", next="") for n, sentence in shown.items()}
    names = {n: s.id for n, s in shown.items()} | exercises.aliases(db, [n for n in shown if hiding or n < 0])
    tasks = []
    for n, entry in wanted.items():
        sentence, substitute = about[n]
        given = (entry.record, entry.ref, entry.reason) if entry else ()
        tasks.append(Task(round, names[sentence], shown[sentence], substitute, *given))
    return [task for task in tasks if not task.sentence.withdrawn]


def _sentences(db: Database, numbers: Collection[int]) -> dict[int, Sentence]:
    found = {sentence.n: sentence for sentence in sentences.numbered(db, [n for n in numbers if n > 0])}
    return found | {n: exercises.find(db, n).sentence for n in numbers if n < 0}


def _seed(rules: Settings, person: Person) -> str:
    return f"{rules.id} {person.n}"


def _targets(db: Database, rules: Settings) -> list[int]:
    """Read again only when the sentences may have changed."""
    stamp = workers.pulse(db, 0).stamp
    if rules.id not in _known_targets or _known_targets[rules.id][0] != stamp:
        _known_targets[rules.id] = stamp, sentences.targets(db)
    return _known_targets[rules.id][1]
