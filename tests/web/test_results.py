from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from annot.errors import Refusal
from annot.web.desk.results import Results
from db.connection import opened


def test_organisers_who_ask_at_once_share_one_result_until_an_answer_comes(campaign, bring):
    together = Barrier(4)

    def look(_):
        with opened(campaign) as db:
            results = Results(db, str(campaign))
            together.wait()
            return results.doubts  # It asks for the study in turn.

    with ThreadPoolExecutor(4) as organisers:
        bring(["a,1,zzzz"])
        first = list(organisers.map(look, range(4)))
        bring(["b,1,yyyy"])
        second = list(organisers.map(look, range(4)))
    assert len(set(map(id, first))) == 1
    assert [[doubt.word for doubt in found[0]] for found in (first, second)] == [["zzzz"], ["yyyy", "zzzz"]]


def test_a_refusal_reaches_the_page_and_is_not_remembered(campaign, db):
    def refuse():
        raise Refusal("This run no longer exists.")

    results = Results(db, str(campaign))
    with pytest.raises(Refusal):
        results.cached("key", refuse)
    assert results.cached("key", lambda: 1) == 1
