import re
from datetime import timedelta
from types import SimpleNamespace

import ifaddr
import pytest
from django.test import Client
from django.utils import timezone

from movement_site.accounts.models import User
from movement_site.accounts.recovery import reset_path
from movement_site.campaigns.models import Invite
from movement_site.hosting import addresses
from movement_site.roster.models import Entry, Item
from tests.site.table import Table, sent_by, text_of

PASSWORD = "lantern-oil-9"


def invite(table, role="player"):
    table.do("people", role=role, days=7)
    return Invite.objects.latest("pk")


def newcomer(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def roles(table):
    return {member.user.username: member.role for member in table.seat.members()}


def member(table, who):
    return table.campaign.memberships.get(user=who.user)


@pytest.mark.postgres
def test_a_newcomer_picks_a_name_and_password_and_is_in(table, client):
    page = client.post(invite(table).get_absolute_url(), newcomer("wren"), follow=True)
    assert "No character is yours yet" in text_of(page)
    assert (roles(table)["wren"], table.campaign.events.first().sentence) == (
        "player",
        "wren joined as a player.",
    )


def test_an_account_has_a_role_in_each_campaign_and_an_invite_does_not_change_one(table, other_table, player):
    other_table.client.post(invite(table).get_absolute_url())
    player.client.post(invite(table, "gm").get_absolute_url())
    assert (roles(table)["outsider"], roles(other_table)["outsider"], roles(table)["player"]) == (
        "player",
        "gm",
        "player",
    )


@pytest.mark.parametrize("sent", [newcomer("GM"), newcomer("wren", "password"), newcomer("two words"), {}])
@pytest.mark.postgres
def test_a_refused_newcomer_gets_neither_account_nor_seat(table, client, sent):
    assert client.post(invite(table).get_absolute_url(), sent).status_code == 422
    assert User.objects.count() == 1


@pytest.mark.postgres
def test_an_expired_or_revoked_invite_says_so(table, client):
    expired, revoked = invite(table), invite(table)
    Invite.objects.filter(pk=expired.pk).update(expires=timezone.now() - timedelta(seconds=1))
    table.do("revoke_invite", revoked)
    for dead_invite in (expired, revoked):
        response = client.post(dead_invite.get_absolute_url(), newcomer("wren"))
        assert response.status_code == 410
        assert "Ask your GM for a new one" in response.text


def test_sign_up_needs_the_operators_leave(table, client, settings):
    User.objects.update(is_owner=True)
    assert client.post("/sign-up/", newcomer("wren")).status_code == 403
    settings.OPEN_SIGN_UP = True
    assert "Your campaigns" in client.post("/sign-up/", newcomer("wren"), follow=True).text


def test_the_last_gm_can_neither_leave_nor_step_down(table, player):
    table.post("remove_member", member(table, table))
    table.post("set_role", member(table, table), role="player")
    assert roles(table) == {"gm": "gm", "player": "player"}
    table.do("set_role", member(table, player), role="gm")
    way_back = invite(table, "gm")
    table.do("remove_member", member(table, table))
    assert (roles(table), table.client.post(way_back.get_absolute_url()).status_code) == (
        {"player": "gm"},
        410,
    )


def sign_in(address, password):
    return Client(REMOTE_ADDR=address).post("/sign-in/", {"username": "wren", "password": password})


@pytest.mark.postgres
def test_guessing_is_slowed_for_the_guesser_alone(db):
    User.objects.create_user("wren", password=PASSWORD, is_owner=True)
    assert [sign_in("127.0.0.2", "guess").status_code for _ in range(5)] == [200] * 4 + [429]
    assert (sign_in("127.0.0.2", PASSWORD).status_code, sign_in("127.0.0.3", PASSWORD).status_code) == (
        429,
        302,
    )


@pytest.mark.postgres
def test_a_reset_link_works_once_and_lifts_the_wait(db, client):
    User.objects.create_user("wren", password="forgotten", is_owner=True)
    for _ in range(5):
        sign_in("127.0.0.1", "guess")
    link = reset_path("Wren")
    form = client.get(link).url
    client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("127.0.0.1", PASSWORD).status_code == 302
    assert "does not work" in Client().get(link, follow=True).text


def test_a_changed_password_signs_out_the_other_devices(db):
    user = User.objects.create_user("wren", password="old-lantern")
    here, there = Table(user).client, Table(user).client
    here.post(
        "/password/", {"old_password": "old-lantern", "new_password1": PASSWORD, "new_password2": PASSWORD}
    )
    assert (here.get("/password/").status_code, there.get("/password/").status_code) == (200, 302)


def test_a_player_hands_things_on_but_takes_only_from_the_partys_baggage(table, player):
    mine, theirs = player.add("Ann"), table.add("Bo")
    mule = table.add("Mule", "mount", "mule", is_shared="true")
    rope, purse, sword = (
        table.give(mule, "Cord", weight=1),
        table.give(theirs, "Purse", weight=1),
        player.give(mine, "Sword"),
    )
    player.do("give_item", rope, to=f"bearer:{mine.pk}")
    player.do("give_item", sword, to=f"bearer:{theirs.pk}")
    assert player.post("give_item", purse, to=f"bearer:{mine.pk}").status_code == 403
    assert player.post("entry_stats", mule, name="Mine now", type="mule").status_code == 403
    assert {item.name: item.bearer.name for item in Item.objects.all()} == {
        "Cord": "Ann",
        "Purse": "Bo",
        "Sword": "Bo",
    }


def test_a_player_cannot_hide_or_share_what_they_make(table, player):
    player.add("Pony", "mount", "pony", hidden="true", is_shared="true")
    assert Entry.objects.filter(owner=player.user, hidden=False, is_shared=False).exists()


def test_a_players_home_drops_the_pack_and_picks_it_up(table, player):
    ann = table.add("Ann")
    table.do("entry_sharing", ann, owner=player.user.pk)
    pack = table.give(ann, "Backpack")
    table.give(ann, "Silver", 500, weight=1, inside=pack.pk)
    assert re.search("Ann 18 miles a day .* Drop Backpack: 24 miles a day", text_of(player.get("today")))
    player.do("shed", ann, drop=pack.pk)
    assert table.group_speed() == "24 miles a day"
    assert "Pick up Backpack" in text_of(player.get("today"))
    player.do("shed", ann, take=pack.pk)
    assert "Ann picked up Backpack. player," in text_of(table.get("log"))


def test_a_draft_is_no_longer_its_authors_once_the_gm_sets_out(table, player):
    table.add("Ann")
    journey = player.new_journey()
    table.play(journey, 6, 6)
    assert player.post("remove_journey", journey).status_code == 403


def test_an_unchanged_poll_is_empty_and_a_changed_one_says_so(table, django_assert_max_num_queries):
    table.campaign.refresh_from_db()
    seen = table.campaign.revision
    with django_assert_max_num_queries(3):  # the session, the user, the seat
        quiet = table.get("pulse", seen=seen)
    assert quiet.content == b""
    assert quiet["HX-Reswap"] == "none"
    assert "HX-Trigger" not in quiet
    table.add("Ann")
    assert table.get("pulse", seen=seen)["HX-Trigger"] == f'{{"campaignChanged": {{"revision": {seen + 1}}}}}'


def test_on_every_address_the_home_network_is_handed_out_and_no_other_host_is_allowed(monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])

    found = {
        "lo": "127.0.0.1",
        "docker0": "192.168.200.1",
        "eth1": "169.254.7.7",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
    }
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*pair) for pair in found.items()])
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
    assert addresses.names_for("0.0.0.0") == [
        "192.168.1.20",
        "10.0.0.5",
        "192.168.200.1",
        "laptop",
        "laptop.local",
    ]


def test_a_gm_at_localhost_hands_out_the_address_that_phones_can_reach(table, settings):
    path = invite(table).get_absolute_url()
    assert "Only this computer" in table.client.get(table.url("people"), headers={"Host": "localhost"}).text
    settings.SITE_URL = "http://192.168.1.20:8000"
    page = table.client.get(table.url("people"), headers={"Host": "localhost"}).text
    assert f'value="http://192.168.1.20:8000{path}"' in page
    assert "Only this computer" not in page
    assert table.client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_the_only_gm_is_offered_no_way_out(table, player):
    assert not re.search("Leave|Make a player", text_of(table.get("people")))
    assert "Leave" in text_of(player.get("people"))
    table.campaign.memberships.update(role="gm")
    assert "Make a player Leave" in text_of(table.get("people"))


def test_the_gms_log_marks_what_the_players_cannot_read(table):
    table.add("Ann")
    table.add("Spy", hidden="true")
    assert re.search(r"Added Spy\. hidden gm, .* Added Ann\. gm,", text_of(table.get("log")))


def test_making_a_gm_asks_first(table, player):
    assert 'data-confirm="Make player a GM? They will see everything' in table.get("people").text


def test_removing_someone_offers_to_revoke_the_open_invites(table, player):
    link, seat = invite(table).get_absolute_url(), member(table, player)
    page = table.get("remove_member", seat)
    assert "This campaign has 1 open invite," in text_of(page)
    table.do("remove_member", seat, **sent_by(page, "remove"))
    assert player.client.post(link).status_code == 410
    assert roles(table) == {"gm": "gm"}


def test_the_invites_stay_unless_a_gm_says_otherwise(table, player):
    invite(table)
    assert "invite," not in text_of(player.get("remove_member", member(table, player)))
    assert player.post("remove_member", member(table, player), revoke_invites="on").status_code == 403
    table.do("remove_member", member(table, player))
    assert Invite.objects.count() == 1
