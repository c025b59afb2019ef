from movement_site.roster.models import Entry
from tests.site.table import Table, sign_up, text_of


def test_the_roster_and_a_players_page_say_that_a_group_is_partly_afloat(db):
    gm = Table.new_campaign(sign_up("gm"), "wfrp1")
    player = gm.seat_player(sign_up("player"))
    gm.add("Ash", "mount", "riding_horse")
    boat = gm.add("Reed", "vessel", "rowing_boat")
    Entry.objects.filter(pk=player.add("Cy").pk).update(carried_by=boat)
    assert "M 3 partly afloat" in text_of(gm.client.get(gm.campaign.get_absolute_url()))
    assert "Speed M 3" in (page := text_of(player.get("today")))
    assert "Partly afloat. Reed is slowest." in page
