import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from movement_site.journeys.models import Journey
from movement_site.roster.models import Entry, Item
from tests.site.table import HTMX, everything_stored, text_of


def campaign_routes():
    """Every named route under a campaign, with the names of its arguments."""
    routes = get_resolver().reverse_dict
    found = [(name, routes[name][0][0][1]) for name in routes if isinstance(name, str)]
    return sorted((name, arguments) for name, arguments in found if "campaign_id" in arguments)


ROUTES = campaign_routes()
ROW_ROUTES = [route for route in ROUTES if sum(name.endswith("_id") for name in route[1]) > 1]


def furnish(table):
    entry = table.add("Ann")
    return {
        "campaign_id": table.campaign.pk,
        "entry_id": entry.pk,
        "item_id": table.give(entry, "Sword").pk,
        "group_id": table.group.pk,
        "journey_id": table.new_journey().pk,
        "event_id": table.campaign.events.first().pk,
        "kind": "character",
        "slug": "evasion",
    }


def statuses(client, route, values, **options):
    url = reverse(route[0], kwargs={name: values[name] for name in route[1]})
    return {client.get(url, **options).status_code, client.post(url, **options).status_code} - {405}


def test_every_campaign_address_is_closed_to_strangers(table, other_table):
    values = furnish(table)
    before = everything_stored()
    assert len(ROUTES) > 20
    for route in ROUTES:
        assert statuses(other_table.client, route, values) == {404}, route
        assert statuses(Client(), route, values) == {302}, route
        assert statuses(Client(), route, values, headers=HTMX) == {401}, route
    assert everything_stored() == before


def test_a_row_is_not_reached_through_another_campaigns_address(table, other_table):
    values = furnish(table) | {"campaign_id": other_table.campaign.pk}
    for route in ROW_ROUTES:
        assert statuses(other_table.client, route, values) == {404}, route


def test_another_campaigns_ids_are_refused_in_forms(table, other_table):
    ann, theirs = table.add("Ann"), other_table.add("Horse", "mount", "pony")
    sword, their_bag = table.give(ann, "Sword"), other_table.give(theirs, "Saddlebags")
    ship, journey = other_table.add("Ship", "vessel", "canoe"), table.new_journey()
    plan = {
        "name": "Trip",
        "group": table.group.pk,
        "save": "yes",
        "legs-0-kind": "sea",
        "legs-0-vessel": "raft",
    }
    before = everything_stored()
    attempts = [
        table.seat_on(ann, theirs),
        table.post("place_entry", ann, group=other_table.group.pk),
        table.post("entry_riders", ann, riders=[theirs.pk]),
        table.post("group", table.group, name="Ours", members=[theirs.pk]),
        table.post("new_entry", "mount", type="pony", copies=1, group=other_table.group.pk),
        table.post("new_item", ann, name="Torch", quantity=1, inside=their_bag.pk),
        table.post("move_item", sword, to=f"bearer:{theirs.pk}"),
        table.post("move_item", sword, to=f"inside:{their_bag.pk}"),
        table.post("journey", journey, **plan | {"group": other_table.group.pk}),
        table.post("journey", journey, **plan | {"legs-0-group": other_table.group.pk}),
        table.post("journey", journey, **plan | {"legs-0-vessel": ship.pk}),
    ]
    assert [response.status_code for response in attempts] == [422] * len(attempts)
    assert table.post("new_journey", group=other_table.group.pk).status_code == 404
    assert everything_stored() == before


def test_a_player_reads_but_does_not_write(table, player):
    ann = table.add("Ann")
    assert "Ann" in text_of(player.get("roster"))
    assert player.post("remove_entry", ann).status_code == 403
    assert player.post("delete_campaign", confirmation=table.campaign.name).status_code == 403
    assert Entry.objects.count() == 1


def test_a_players_figures_leave_out_what_is_hidden(table, player):
    table.add("Ann")
    spy = table.add("Stowaway", load=900)
    journey = table.new_journey()
    Entry.objects.filter(pk=spy.pk).update(hidden=True)
    Journey.objects.update(hidden=True)
    table.give(spy, "Poison", weight=1)
    table.do("remove_item", Item.objects.get(name="Poison"))

    assert "Stowaway is slowest" in text_of(table.get("roster"))
    page = text_of(player.get("roster"))
    assert "Stowaway" not in page
    assert "The party 24 miles a day" in page
    assert "Poison" not in text_of(player.get("log"))
    assert player.get("entry", spy).status_code == player.get("journey", journey).status_code == 404


def test_a_post_needs_its_csrf_token(table):
    ann = table.add("Ann")
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(table.user)
    response = strict.post(table.url("remove_entry", ann))
    assert (response.status_code, "had expired" in response.text) == (403, True)


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org/", "roster"])
def test_undo_goes_back_only_to_this_site(table, target):
    table.add("Ann")
    response = table.post("undo", table.campaign.events.first(), next=target)
    assert response.url == table.url("roster")
