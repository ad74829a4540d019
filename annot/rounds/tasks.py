"""What one person has to do and has done, in either round. It holds nothing of anyone else's."""

import math
from collections import defaultdict
from typing import NamedTuple

from sqlite_utils import Database

from annot.rounds import assignment
from db import answers, leases, people, ratings, sentences, settings
from db.answers import Answer
from db.connection import reading
from db.people import Person
from db.ratings import Rating
from db.sentences import Sentence
from db.settings import Settings

# What a browser holds, and so how long it can work through an outage.
SENTENCES_AHEAD = 300
SHARED_SENTENCES_AHEAD = 20
PAIRS_AHEAD = 200
RECENT = 300

_known_targets: dict[str, list[int]] = defaultdict(list)  # By campaign.


class Task(NamedTuple):
    sentence: Sentence
    substitute: str | None = None
    given: Answer | Rating | None = None


class Work(NamedTuple):
    settings: Settings
    tasks: list[Task]  # The latest done, then those to do.
    done: int
    total: int


def current_round(db: Database) -> str:
    rules = settings.load(db)
    begun = rules.ratings_round == "open" or (rules.answers_round == "closed" and ratings.exist(db))
    return "ratings" if begun else "answers"


def to_answer(db: Database, person: Person, recent: int = RECENT) -> Work:
    rules = settings.load(db)
    with reading(db):
        gone = sentences.withdrawn(db)
        mine = {a.sentence: a for a in answers.current_of(db, person.n) if a.sentence not in gone}
        done = [n for n, answer in mine.items() if answer.kind != "skip"]
        skipped = [n for n, answer in mine.items() if answer.kind == "skip"]
        targets = _targets(db, rules)
        fresh = [
            n for n in assignment.own_order(targets, _seed(rules, person)) if n not in mine and n not in gone
        ]
        coming, left = (fresh + skipped)[:SENTENCES_AHEAD], len(fresh) + len(skipped)
        if rules.answers_round != "open":
            coming = []
        elif rules.per_item:
            share = assignment.share(
                db, "answers", person, fresh + skipped, leases.answer_counts(db), rules.per_item
            )
            coming, left = (
                _take_sentences(db, share, rules, skipped, targets),
                len(share.held) + len(share.free),
            )
        shown = sentences.numbered(db, done[-recent:] + coming)
    if rules.per_item and rules.answers_round == "open":
        assignment.lease(db, "answers", person, coming)
    return Work(rules, [Task(s, None, mine.get(s.n)) for s in shown], len(done), len(done) + left)


def to_rate(db: Database, person: Person, recent: int = RECENT) -> Work:
    with reading(db):
        rules, gone = settings.load(db), sentences.withdrawn(db)
        share, sentence_of = _open_pairs(db, person, rules, gone)
        coming = (
            _take_pairs(share, sentence_of, _seed(rules, person)) if rules.ratings_round == "open" else []
        )
        mine = {rating.pair: rating for rating in reversed(ratings.current_of(db, person.n, recent))}
        pairs = {pair.n: pair for pair in ratings.pairs_numbered(db, [*mine, *coming])}
        shown = {s.n: s for s in sentences.numbered(db, list({pair.sentence for pair in pairs.values()}))}
        done = ratings.count_of(db, person.n)
    assignment.lease(db, "ratings", person, coming)
    tasks = [Task(shown[pairs[n].sentence], pairs[n].substitute, mine.get(n)) for n in [*mine, *coming]]
    total = done + len(share.held) + len(share.free)
    return Work(rules, [task for task in tasks if not task.sentence.withdrawn], done, total)


def _take_sentences(
    db: Database, share: assignment.Share, rules: Settings, skipped: list[int], targets: list[int]
) -> list[int]:
    """Top up what a person holds, to no more than their fair part of a small campaign."""
    annotators = sum(person.role == "annotator" and not person.excluded for person in people.everyone(db))
    size = min(SHARED_SENTENCES_AHEAD, math.ceil(len(targets) * rules.per_item / max(annotators, 1)))
    later = set(skipped)
    fresh = [n for n in share.held if n not in later]
    fresh += [n for n in share.free if n not in later][: max(size - len(fresh), 0)]
    still_open = {*share.held, *share.free}
    return assignment.apart(fresh, targets) + [n for n in skipped if n in still_open][:SHARED_SENTENCES_AHEAD]


def _open_pairs(
    db: Database, person: Person, rules: Settings, gone: set[int]
) -> tuple[assignment.Share, dict[int, int]]:
    pairs = [pair for pair in leases.open_pairs(db, person.n, rules.raters) if pair.sentence not in gone]
    by_sentence = defaultdict(list)
    for pair in pairs:
        by_sentence[pair.sentence].append(pair.n)
    wanted = [
        n
        for sentence in assignment.own_order(_targets(db, rules), _seed(rules, person))
        for n in by_sentence.get(sentence, ())
    ]
    given = {pair.n: pair.ratings for pair in pairs}
    share = assignment.share(db, "ratings", person, wanted, given, rules.raters)
    return share, {pair.n: pair.sentence for pair in pairs}


def _take_pairs(share: assignment.Share, sentence_of: dict[int, int], seed: str) -> list[int]:
    """Top up with whole sentences, so that each is read once."""
    taken = list(share.held)
    for n in share.free:
        if len(taken) >= PAIRS_AHEAD and sentence_of[n] != sentence_of[taken[-1]]:
            break
        taken.append(n)
    # Shuffled, because the order of the pool would tell where each substitute came from.
    place = {sentence: index for index, sentence in enumerate(dict.fromkeys(map(sentence_of.get, taken)))}
    return sorted(taken, key=lambda n: (place[sentence_of[n]], assignment.chance(seed, n)))


def _seed(rules: Settings, person: Person) -> str:
    return f"{rules.id} {person.n}"


def _targets(db: Database, rules: Settings) -> list[int]:
    """Sentences are only ever added, so this is read again only when there are more."""
    if len(_known_targets[rules.id]) != sentences.count(db):
        _known_targets[rules.id] = sentences.targets(db)
    return _known_targets[rules.id]
