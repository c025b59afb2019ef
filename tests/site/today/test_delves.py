"""Underground: turns, lights, timers and the hoard."""

import pytest

from movement_site.roster.models import Group, Item, Place
from movement_site.today.models import Delve, Happening, Light, Meeting, Timer
from tests.site.table import HTMX, everything_stored, message_beside, sign_up, text_of


@pytest.fixture
def durgan(table):
    """In the crypt, at 90 ft a turn, with three torches."""
    durgan = table.add("Durgan", load=400)
    table.give(durgan, "Torch", 3)
    enter(table)
    return durgan


def enter(table, name="The crypt", **more):
    table.do("enter_place", table.group, **{"enter-name": name}, **more)


def turns(table, count, action="advance", **more):
    """Spend turns in which nothing comes."""
    for _ in range(count):
        is_checked = table.seat.system.delving.turns_between_checks and Delve.objects.get().minutes % 20
        table.roll("next_turn", table.group, *[6] if is_checked else [], action=action, **more)


def light(table, name="Torch"):
    table.do("light_up", table.group, Item.objects.filter(name__startswith=name).first())


def add_timer(table, name, length, unit="turns", **more):
    fields = {"name": name, "length": length, "unit": unit, **more}
    return table.post("add_timer", table.group, **{f"timer-{key}": value for key, value in fields.items()})


def refusal(table, view, row, **data):
    return text_of(table.post(view, row, headers=HTMX, **data))


def said(table):
    return text_of(table.today())


def test_turns_keep_the_time_and_the_distance(table, durgan):
    turns(table, 3)
    turns(table, 1, "search")
    turns(table, 1, "return")
    assert Group.objects.get().clock.time == "8:50"
    assert "Turn 6 180 ft from the way out" in said(table)


def test_the_way_back_is_the_delve_calculators_answer(table, durgan):
    table.restack(Item.objects.get(name="Torch"), quantity=1)
    table.do("set_way_out", table.group, **{"way-distance": "1,000"})
    result = table.today().context["delve_page"].way_back.result
    assert (result.turns, result.checks, result.turns_in_dark) == (14, 7, 8)


def test_nobody_heads_back_from_the_way_out(table, durgan):
    before = everything_stored()
    assert "They are at the way out already." in refusal(table, "next_turn", table.group, action="return")
    assert everything_stored() == before


def test_a_torch_comes_out_of_the_gear_warns_and_burns_out_after_six_turns(table, durgan):
    light(table)
    assert Item.objects.get(name="Torch").quantity == 2
    turns(table, 4)
    assert "will fail" not in said(table)
    turns(table, 1)
    assert "Durgan’s torch will fail by the end of the next turn." in said(table)
    turns(table, 1)
    assert "No light is burning." in said(table)
    assert Happening.objects.last().text == "Durgan’s torch burns out."


def test_a_light_that_is_put_out_keeps_what_it_had_left(table, durgan):
    light(table)
    turns(table, 2)
    table.do("switch_light", table.group, Light.objects.get())
    turns(table, 3)
    assert Light.objects.get().minutes_left == 40


def test_oil_needs_a_lantern_and_burns_for_four_hours(table, durgan):
    oil = table.give(durgan, "Oil")
    table.post("light_up", table.group, oil)
    assert not Light.objects.exists()
    table.give(durgan, "Lantern")
    light(table, "Oil")
    assert Light.objects.get().minutes_left == 240


def test_a_player_lights_only_their_own_torch(table, player, durgan):
    torch = Item.objects.get(name="Torch")
    assert player.post("light_up", table.group, torch).status_code == 403
    table.do("entry_sharing", durgan, owner=player.user.pk)
    player.do("light_up", table.group, torch)
    assert Light.objects.get().bearer == durgan


def test_a_rest_is_prompted_after_five_turns_and_never_forced(table, durgan):
    turns(table, 4)
    assert "rest is due" not in said(table)
    turns(table, 2)
    assert "A turn of rest is due." in said(table)
    turns(table, 1, "rest")
    assert "rest is due" not in said(table)


def test_a_wandering_check_of_1_brings_an_encounter_that_must_be_settled(table, durgan):
    turns(table, 1)
    table.roll("next_turn", table.group, 1, action="search")
    assert Meeting.objects.get().is_underground
    assert "Settle the encounter first." in refusal(table, "next_turn", table.group, action="search")
    assert Delve.objects.get().minutes == 20


def test_the_mule_stays_outside_unless_it_is_brought(table):
    table.add("Ysolde")
    table.give(table.add("Old Tam", "mount", "mule", load=3500), "Torch", 5)
    enter(table)
    assert "A turn’s move 120 ft Food None Light None" in said(table)
    table.do("leave_place", table.group)
    enter(table, **{"enter-with_animals": "on"})
    assert "A turn’s move 60 ft Food None Light 30 turns" in said(table)


def test_a_timer_runs_out_and_a_hidden_one_is_never_told(table, player, durgan):
    add_timer(table, "Invisibility", 2)
    add_timer(table, "The tide", 15, "minutes", hidden="on")
    assert "Invisibility: 2 turns left" in said(player)
    turns(table, 2)
    assert "turns left" not in said(table)
    assert "The tide runs out." in said(table)
    assert "Invisibility runs out." in said(player)
    assert "The tide" not in said(player) + text_of(player.get("log"))


def test_a_timer_of_no_length_is_refused(table, durgan):
    assert message_beside(add_timer(table, "Haste", 0), "length")
    assert not Timer.objects.exists()


def test_waiting_burns_the_lights_too(table, durgan):
    light(table)
    table.do("set_clock", table.group, **{"clock-time": "8:45"})
    assert Light.objects.get().minutes_left == 15


def test_a_turn_past_midnight_has_the_days_meal(table, durgan):
    table.give(durgan, "Iron rations (a week)")
    table.do("set_clock", table.group, **{"clock-time": "23:55"})
    turns(table, 1, "search")
    assert Group.objects.get().clock == (2, 5)
    assert "A day in The crypt. 1 ration eaten; 6 left." in said(table)


def test_wfrp_can_go_a_minute_at_a_time(wfrp_table):
    wfrp_table.add("Anselm")
    enter(wfrp_table)
    turns(wfrp_table, 1, minutes="1")
    assert "8:01" in said(wfrp_table)
    assert "48 yards from the way out" in said(wfrp_table)


def test_what_is_found_is_shared_out_and_the_rest_lies_there_to_be_taken(table, durgan):
    table.do("take_hoard", table.group, loot="3000 gp", place="The crypt")
    assert Item.objects.get(name="Gold coins", place=None).quantity == 1940
    assert "1,060 × Gold coins" in said(table)
    table.add("Ysolde")
    table.do("take_hoard", table.group)
    assert not Item.objects.exclude(place=None).exists()


def test_leaving_puts_the_lights_out_and_has_a_line_in_the_chronicle(table, durgan):
    light(table)
    turns(table, 3)
    table.do("leave_place", table.group)
    assert not Light.objects.get().is_lit
    assert "Left The crypt, after 30 minutes." in text_of(table.get("chronicle"))


def test_a_turn_is_undone_whole(table, durgan):
    light(table)
    add_timer(table, "Haste", 6)
    turns(table, 5)
    before = everything_stored()
    turns(table, 1)
    table.undo()
    assert everything_stored() == before


def test_a_press_on_a_page_that_is_out_of_date_does_nothing(table, durgan):
    version = Group.objects.get().version
    turns(table, 1)
    assert "has moved on since" in refusal(table, "next_turn", table.group, action="search", version=version)
    assert Delve.objects.get().minutes == 10


def test_the_turn_says_which_timers_will_run_out_and_which_just_have(table, player, durgan):
    add_timer(table, "The tide", 2, hidden="on")
    add_timer(table, "Haste", 3)
    assert "run out" not in said(table)
    turns(table, 1)
    assert "The tide will run out by the end of the next turn. secret" in said(table)
    assert "The tide" not in said(player)
    turns(table, 1)
    assert "The tide has just run out. secret Haste will run out by the end of the next turn." in said(table)
    assert "The tide" not in said(player)
    turns(table, 1)
    assert "The tide has just" not in said(table)
    assert "Haste has just run out." in said(player)
    turns(table, 1)
    assert not Timer.objects.exists()
    assert "tide" not in text_of(player.get("log"))
    assert Happening.objects.filter(text="Haste runs out.").count() == 1


def test_a_timer_that_runs_out_as_something_comes_is_shown_with_the_encounter(table, durgan):
    add_timer(table, "Haste", 2)
    turns(table, 1)
    table.roll("next_turn", table.group, 1, action="search")
    assert "Haste has just run out." in said(table)


def test_the_figures_follow_the_chosen_pace_and_name_it(wfrp_table):
    wfrp_table.add("Anselm")
    enter(wfrp_table)
    after = text_of(
        wfrp_table.post("next_turn", wfrp_table.group, headers=HTMX, action="advance", pace="running")
    )
    assert "A turn’s move, at running pace 3,840 yards" in after
    assert "The way out takes 1 turn at running pace," in after
    usual = text_of(wfrp_table.today(pace="no such pace"))
    assert "A turn’s move, at cautious pace 480 yards" in usual
    assert "The way out takes 8 turns at cautious pace," in usual


@pytest.fixture
def mule(table):
    """Ridden by Ysolde, who alone walks at 120 ft a turn with up to 400 cn."""
    mule = table.add("Old Tam", "mount", "mule")
    table.seat_on(table.add("Ysolde"), mule)
    return mule


def coins_by_bearer():
    return {
        item.bearer and item.bearer.name: item.quantity for item in Item.objects.filter(name="Gold coins")
    }


@pytest.mark.parametrize("view", ["take_hoard", "haul"])
def test_a_mule_that_was_left_outside_carries_none_of_a_haul(table, mule, view):
    enter(table)
    table.do(view, table.group, loot="1000 gp", place="The crypt", keep="120", take="yes")
    assert coins_by_bearer() == {"Ysolde": 400, None: 600}
    table.do("pick_up", table.group, Place.objects.get(), take="yes")
    assert coins_by_bearer() == {"Ysolde": 1000}
    assert "A turn’s move 60 ft" in said(table)


def test_the_aims_are_the_speeds_of_those_who_went_in(table):
    table.add("Ysolde")
    table.add("Old Tam", "mount", "mule", load=3500)
    assert "Keep to 24 miles a day" not in text_of(table.get("haul", table.group))
    enter(table)
    assert "Keep to 24 miles a day" in said(table)
    assert "Keep to 24 miles a day" in text_of(table.get("haul", table.group))


def test_a_mule_that_went_in_carries_its_share(table):
    table.add("Ysolde")
    table.add("Old Tam", "mount", "mule")
    enter(table, **{"enter-with_animals": "on"})
    table.do("take_hoard", table.group, loot="3400 gp", place="The crypt", keep="120")
    assert coins_by_bearer() == {"Ysolde": 400, "Old Tam": 3000}


def test_a_hauls_line_names_the_most_valuable_things(table, durgan):
    table.do("take_hoard", table.group, loot="10 cp, 20 sp, 300 gp, 40 ep, 50 pp", place="The crypt")
    assert Happening.objects.last().text == (
        "The party shared out 420 cn (300 × Gold coins, 50 × Platinum coins, 40 × Electrum coins "
        "and 2 other things)."
    )


def test_a_hauls_line_names_no_place_but_the_one_that_the_players_know(table, player, durgan):
    table.new_place("The lich’s vault", hidden="on")
    table.do("take_hoard", table.group, loot="3000 gp", place="The lich’s vault")
    assert "shared out 1,940 cn (1,940 × Gold coins), and left 1,060 cn." in said(player)
    assert "lich" not in said(player) + text_of(player.get("chronicle")) + text_of(player.get("log"))


def test_the_big_button_keeps_heading_back_and_the_address_remembers_it(table, durgan):
    table.do("set_way_out", table.group, **{"way-distance": "1,000"})
    address = table.post("next_turn", table.group, action="return", headers=HTMX)["HX-Replace-Url"]
    assert "Next turn: head back" in text_of(table.client.get(address))
    later = HTMX | {"HX-Current-URL": address}
    assert "Next turn: head back" in text_of(
        table.post("light_up", table.group, durgan.items.last(), headers=later)
    )
    assert "head back" not in text_of(table.post("next_turn", table.group, action="advance", headers=later))


def test_a_haul_that_is_previewed_first_is_chronicled_and_leads_back_to_today(table, durgan):
    reply = table.post("haul", table.group, loot="10 gp", place="The crypt", take="yes")
    assert reply.url == f"{table.url('today')}?group={table.group.pk}"
    assert Happening.objects.last().text == "The party shared out 10 cn (10 × Gold coins)."


def test_a_preview_warns_of_a_haul_that_slows_a_mount_which_waits_outside(table):
    table.seat_on(table.add("Ysolde"), table.add("Star", "mount", "riding_horse", load=1200))
    enter(table)
    preview = text_of(table.post("haul", table.group, loot="400 gp", place="The crypt"))
    assert "What they take is worth 400 gp." in preview
    assert "Outside again, with those who wait there, the group will make 24 miles a day." in preview


def test_a_rider_is_on_foot_underground_and_their_mount_waits_outside(table):
    player = table.seat_player(sign_up("player"))
    player.seat_on(player.add("Ysolde"), player.add("Star", "mount", "riding_horse"))
    assert "Human, riding Star" in text_of(player.today())
    enter(table)
    page = text_of(player.today())
    assert "riding Star" not in page
    assert "Riding horse, waiting outside, with 0 cn" in page
