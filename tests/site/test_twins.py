"""Two campaigns get one public history, and one gets secrets too. A player cannot tell them apart.

For a longer run, set TWIN_SEEDS to a number of seeds. They take the rule systems in turn.
"""

import io
import os
import re
from html.parser import HTMLParser
from itertools import zip_longest
from random import Random

import pytest
from django.db import transaction
from openpyxl import load_workbook

from rules.registry import SYSTEMS
from tests.site.table import Table, sign_up
from tests.site.test_secrets import pages
from tests.site.twins import PublicHistory, SecretHistory

SEEDS = range(int(os.environ.get("TWIN_SEEDS", 1)))
# These hold ids, tokens, revisions or times, and so are compared without their numbers.
NUMBERED = re.compile(r"class|href|action|formaction|form|id|for|name|list|datetime|aria-\w+by|(hx|data)-.*")
NUMBER = re.compile(r"\b[0-9a-f]{8,}\b|\d+")


class Wording(HTMLParser):
    """A page's tags and text, a line each."""

    def __init__(self, page):
        super().__init__()
        self.lines = []
        self.feed(re.sub(r"(<time[^>]*>)[^<]*", r"\1", page))

    def handle_starttag(self, tag, attrs):
        kept = {
            name: NUMBER.sub("#", text or "") if NUMBERED.fullmatch(name) else text for name, text in attrs
        }
        if tag in ("option", "button") or kept.get("type") in ("hidden", "checkbox", "radio"):
            kept.pop("value", None)
        self.lines.append(f"<{tag} {kept}>")

    def handle_data(self, data):
        if data.strip():
            self.lines.append(" ".join(data.split()))


def wording(reply):
    if "html" in reply["Content-Type"]:
        return Wording(reply.text).lines
    if reply.getvalue().startswith(b"PK"):
        return [row for sheet in load_workbook(io.BytesIO(reply.getvalue())) for row in sheet.values]
    return reply.text.splitlines()


def what_a_player_reads(seed, dice, *, with_secrets):
    """Play one twin, and return each page's address, status and wording. Nothing stays in the database."""
    with transaction.atomic():
        dice.seed(seed)
        table = Table.new_campaign(sign_up("gm"), list(SYSTEMS)[seed % len(SYSTEMS)])
        player = table.seat_player(sign_up("player"))
        public = PublicHistory(table, player, seed)
        secret, read = SecretHistory(table, public, seed) if with_secrets else None, []
        for number, (hidden, shown) in enumerate(
            zip_longest(secret.shuffled(1) if secret else [], public.shuffled(2))
        ):
            if hidden:
                hidden()
            dice.seed(f"{seed} {number}")
            shown()
            if secret:
                secret.curse_the_party()
            # Today shows only the present, so it is read as the history goes by.
            read.append((f"Today, after {shown.__name__}", 200, wording(player.today())))
        if secret:
            secret.stalk_the_party()
        read += every_page(player)
        transaction.set_rollback(True)
    return read


def every_page(player):
    return [
        (NUMBER.sub("#", url), reply.status_code, wording(reply))
        for url, reply in pages(player.client, player.url("roster"))
    ]


def assert_alike(plain, with_secrets):
    for expected, found in zip(plain, with_secrets, strict=True):
        assert found[:2] == expected[:2]
        assert found[2] == expected[2], found[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_player_reads_the_same_whatever_is_hidden(db, monkeypatch, seed):
    dice = Random()
    monkeypatch.setattr("secrets.randbelow", dice.randrange)
    plain = what_a_player_reads(seed, dice, with_secrets=False)
    with_secrets = what_a_player_reads(seed, dice, with_secrets=True)
    addresses = [address for address, _, _ in plain if address.startswith("/")]
    assert len(addresses) > 40
    for ending in ("/today/", "/log/", "/chronicle/", "/chronicle.md", "/roster.csv", "/roster.xlsx"):
        assert any(address.endswith(ending) for address in addresses), ending
    assert_alike(plain, with_secrets)
