"""Each common request has a ceiling on its queries, and makes no more of them in a larger campaign."""

import pytest

from benchmarks.campaign import build_campaign
from benchmarks.works import LONGEST_PLAN, WORKS, count_queries

MAX_QUERIES = {
    "poll": 3,
    "calculator": 0,
    "journey": 11,
    "item_edit": 19,
    "turn": 25,
    "grid_turn": 25,
    "roster": 8,  # two of them are for the places, and what is at those
    "advice": 8,
    "stores": 8,
    "pasted_sheets": 8,
    "today": 24,
    "road_day": 59,
    "delve_turn": 41,
}


@pytest.mark.parametrize("work", WORKS, ids=lambda work: work.asks.__name__)
def test_a_larger_campaign_costs_no_more_queries(db, work):
    large = count_queries(work, build_campaign(3))
    small = count_queries(work, build_campaign(1))
    assert large <= small
    assert small <= MAX_QUERIES[work.asks.__name__]


def test_a_longer_plan_opens_with_no_more_queries(db):
    short, long = (count_queries(LONGEST_PLAN, build_campaign(legs=legs)) for legs in (5, 30))
    assert long == short
