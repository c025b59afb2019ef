"""The campaigns that a release keeps, made through the site's own pages."""

from PIL import Image

from movement_site.encounters.models import Feature
from movement_site.journeys.models import Journey
from tests.site.encounters.grids import paint
from tests.site.house_rules.editing import Editor
from tests.site.maps.map_table import add_map, draw, put_place
from tests.site.maps.test_tracing import TABLE, save_table
from tests.site.pictures.drawn import give_picture, give_plan
from tests.site.routes.encounters import begin, make, overrule
from tests.site.table import Table, sent_by
from tests.site.test_access import make_rows
from tests.site.test_secrets import MARKER, hide_secrets
from tests.site.today.test_weather import set_weather


def played_sample(gm, guest, system):
    """Return the GM's and a player's tables at a sample that has a day played, and secrets of every kind."""
    table = Table.new_campaign(gm, system, sample=True)
    table.do("set_out_on", Journey.objects.get(campaign=table.campaign))
    table.do("play_day", table.group)
    player = table.seat_player(guest)
    hide_secrets(table, player)
    return table, player


def add_every_feature(table, player):
    """Give a BECMI campaign rows of every model."""
    # The players learn what they met once it is over, so it must no longer be the secret.
    meeting = table.group.meetings.get()
    sent = sent_by(table.today(), f"describe-{meeting.pk}")
    table.do("describe_meeting", meeting, **sent | {"meeting-met": "3 wolves"})
    table.pass_by()
    table.do("leave_place", table.group)
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    Editor(table, "rule_table", "weather").type(0, is_on="true").save()
    set_weather(table, "in 3 days", face=2)
    make_rows(table, player)
    _add_maps(table)
    _add_fight_on_a_grid(table)
    table.do("end_encounter", begin(table, party="", name="At the toll bridge"), ending="won")


def _add_maps(table):
    vale = add_map(table, "0101 grass\n0102 hill\n0201 forest\n0202 swamp", name="The painted vale")
    give_picture(table, vale, Image.linear_gradient("L").resize((90, 90)).convert("RGB"))
    draw(table, vale, "reveal", "0101 0102")
    put_place(table, vale, "0101", "The mill")
    save_table(table, TABLE, name="The salt road")


def _add_fight_on_a_grid(table):
    fight = begin(table, board="", name="In the crypt", gap=30)
    give_plan(table, fight, Image.new("RGB", (150, 100), "tan"), "crypt 30x20.png")
    for brush, cells in {"solid": "A1 B1 D1", "door": "C1", "water": "A2 B2"}.items():
        paint(table, fight, brush, cells)
    sent = sent_by(table.get("new_feature", fight, "gap"), "feature")
    table.do("new_feature", fight, "gap", **sent | {"name": f"{MARKER} trapdoor", "hidden": "true"})
    paint(table, fight, Feature.objects.latest("pk"), "B2 C2")
    overrule(table, make(table, fight, f"{MARKER} ghoul"), hidden="true")
    assert fight.features.exclude(cells="").count() == 4
