"""What the tracker says to the GM, and what it says to a player."""

import re

from tests.site.routes.encounters import begin
from tests.site.table import Table, sign_up, text_of


def test_the_other_reading_of_the_evasion_table_is_folded_and_for_the_gm_alone(table, player):
    player.add("Ann")
    chase = begin(table, quarry="party", copies=1)
    folded = re.search(
        r'<details id="switch-notes" class="more">.*?</details>',
        table.get("encounter", chase).text,
        re.DOTALL,
    )
    assert "That would give 50%" in folded[0]
    seen = text_of(player.get("encounter", chase))
    assert "Evasion: 90% for the party" in seen
    assert "another way" not in seen


def test_only_a_player_waits_for_the_gm(db):
    table = Table.new_campaign(sign_up("gm"), "wfrp2")
    player = table.seat_player(sign_up("pat"))
    player.add("Ann")
    fight = begin(table, copies=1)
    assert "Waiting for you Initiative is still to be rolled" in text_of(table.get("encounter", fight))
    assert "Waiting for the GM Initiative is still to be rolled" in text_of(player.get("encounter", fight))
