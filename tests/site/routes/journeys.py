"""Who may use each address of the journeys app, and the rows that those addresses need."""

from movement_site.journeys.models import Day
from rules.loads.group_speed import TravelMode
from rules.loads.stats import Kind
from tests.site.routes import MEMBER, OWNER
from tests.site.table import sent_by

ROUTES = {
    "journeys": {"GET": MEMBER},
    "new_journey": {"POST": MEMBER},
    "compare_journeys": {"GET": MEMBER},
    "journey": {"GET": MEMBER, "POST": OWNER},
    "copy_journey": {"POST": MEMBER},
    "remove_journey": {"POST": OWNER},
}


def make_rows(table, player):
    table.add("Walker")
    table.do("set_out_on", table.new_journey())
    table.do("play_day", table.group)
    return {"journey_id": player.new_journey().pk, "day_id": Day.objects.latest("pk").pk}


def hide_secrets(table, player, marker):
    system = table.campaign.system
    table.add("Walker", type=next(iter(system.catalogues[Kind.CHARACTER].listings)))

    def save(journey, **fields):
        table.do("journey", journey, **sent_by(table.get("journey", journey), "plan") | fields, save="yes")
        return journey

    def play(journey, **note):
        table.pass_by()
        table.do("set_out_on", journey)
        table.do("play_day", table.group)
        table.do("day", day := Day.objects.filter(journey=journey).get(), **note)
        return day

    ambush = {
        "legs-0-stops-0-stop_name": f"{marker} ambush",
        "legs-0-stops-0-at": 0,
        "legs-0-stops-0-is_hidden": "true",
    }
    play(save(table.new_journey(), **ambush), note=f"{marker} note", note_hidden="true")
    secret = save(table.new_journey(), name=f"{marker} raid", **{"legs-0-name": f"{marker} way"})
    day = play(secret, note=f"{marker} plot")
    save(secret, hidden="true")

    # The player's own draft, to which the GM adds a secret stop and a hidden vessel.
    boat = table.add(
        f"{marker} boat", "vessel", next(iter(system.catalogues[Kind.VESSEL].listings)), hidden="true"
    )
    afloat = next(leg.slug for leg in system.legs if leg.mode is TravelMode.WATER)
    save(player.new_journey(), **ambush, **{"legs-1-kind": afloat, "legs-1-vessel": boat.pk})
    return {"journey_id": secret.pk, "day_id": day.pk}
