"""Who may use each address of the today app, and the rows that those addresses need."""

from movement_site.roster.models import Group
from movement_site.today.models import Light, Meeting, Timer
from rules.loads.stats import Kind
from tests.site.routes import GM, MEMBER, OWNER, both
from tests.site.routes.encounters import add_creature
from tests.site.table import sent_by

ROUTES = {
    "today": {"GET": MEMBER},
    # A player may move the group only with the GM's leave, and with a character of their own in it.
    "play_day": {"POST": OWNER},
    "explore": {"POST": OWNER},
    "leave_the_route": {"POST": GM},
    "turn_back": {"POST": GM},
    "head_for": {"POST": GM},
    "put_at": {"POST": GM},
    "find_place": {"POST": GM},
    "set_clock": {"POST": GM},
    "set_weather": {"POST": GM},
    "reveal_loss": {"POST": GM},
    "let_players_move": {"POST": GM},
    "settle_dropped": {"POST": GM},
    "enter_place": {"POST": GM},
    "leave_place": {"POST": GM},
    "next_turn": {"POST": GM},
    "set_way_out": {"POST": GM},
    "light_up": {"POST": OWNER},
    "switch_light": {"POST": OWNER},
    "add_timer": {"POST": GM},
    "take_hoard": {"POST": GM},
    "call_for_meeting": {"POST": GM},
    "set_out_on": {"POST": GM},
    "follow_route": {"POST": GM},
    "remove_timer": {"POST": GM},
    "describe_meeting": {"POST": GM},
    "evade_meeting": {"POST": GM},
    "track_meeting": {"POST": GM},
    "end_meeting": {"POST": GM},
    "day": both(GM),
    "overrule_day": {"POST": GM},
    "take_back_day": both(GM),
    "chronicle": {"GET": MEMBER},
    "download_chronicle": {"GET": MEMBER},
    "play": {"GET": MEMBER},
    "party": {"GET": MEMBER},
    "parties": {"GET": MEMBER},
}


def enter(table, group, name):
    table.pass_by()
    table.do("enter_place", group, **{"enter-name": name})


def add_timer(table, group, name, turns, hidden="false"):
    values = {"timer-name": name, "timer-length": turns, "timer-unit": "turns", "timer-hidden": hidden}
    table.do("add_timer", group, **values)
    return Timer.objects.latest("pk")


def light_a_torch(table, bearer):
    """Give a bearer two torches and light one. Return the light."""
    table.do("light_up", bearer.group, table.give(bearer, "Torch", 2, weight=1))
    return Light.objects.latest("pk")


def take_turn(table, group, action="search"):
    """Spend a turn underground, passing by whatever was met first."""
    table.pass_by()
    table.do("next_turn", group, action=action)


def meet(table, group, met):
    """Bring about an encounter with a creature that the campaign knows."""
    table.do("call_for_meeting", group)
    meeting = group.meetings.get()
    sent = sent_by(table.today(group), f"describe-{meeting.pk}")
    table.do("describe_meeting", meeting, **sent | {"meeting-met": met})
    return meeting


def make_rows(table, player):
    linkboy = player.add("Linkboy")
    table.do("let_players_move", table.group, yes="")
    enter(table, table.group, "The cellar")
    light = light_a_torch(player, linkboy)
    table.do("call_for_meeting", table.group)
    return {
        "item_id": linkboy.items.get().pk,
        "light_id": light.pk,
        "timer_id": add_timer(table, table.group, "Bless", 6).pk,
        "meeting_id": Meeting.objects.latest("pk").pk,
    }


def hide_secrets(table, player, marker):
    type = next(iter(table.campaign.system.catalogues[Kind.CHARACTER].listings))
    add_creature(table, f"{marker} wight")

    # A hidden group, with a day, an encounter and a delve of its own.
    table.do("new_group", name=f"{marker} cult", hidden="true")
    cult = Group.objects.latest("pk")
    priest = table.add(f"{marker} priest", type=type, group=cult.pk)
    table.do("play_day", cult, activity="rest")
    enter(table, cult, f"{marker} temple")
    light = light_a_torch(table, priest)
    add_timer(table, cult, f"{marker} chant", 1)
    take_turn(table, cult)
    table.pass_by()
    table.do("end_meeting", meet(table, cult, f"3 {marker} wights"), own_words=f"{marker} bargain")

    # The party, in a hidden place. One torch burns out before its bearer is hidden, and another after.
    crypt = table.new_place("The crypt", hidden="true", note=marker)
    table.do("new_item_at_place", crypt, name=f"{marker} crown", quantity=1, weight=5)
    table.do("let_players_move", table.group, yes="")
    enter(table, table.group, crypt.name)
    light_a_torch(player, player.add("Linkboy", type=type))
    shade = table.add(f"{marker} shade", type=type)
    add_timer(table, table.group, f"{marker} poison", 1, hidden="true")
    for hidden in ("false", "true"):
        table.do("entry_sharing", shade, hidden=hidden)
        Light.objects.filter(pk=light_a_torch(table, shade).pk).update(minutes_left=1)
        take_turn(table, table.group)
    light_a_torch(table, shade)
    table.pass_by()
    return {
        "light_id": light.pk,
        "timer_id": add_timer(table, table.group, f"{marker} curse", 9, hidden="true").pk,
        "meeting_id": meet(table, table.group, f"2 {marker} wights").pk,
    }
