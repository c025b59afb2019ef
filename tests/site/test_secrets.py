import html
import re
from urllib.parse import urldefrag, urljoin

import pytest
from django.db import transaction

from movement_site.campaigns.preview import with_preview
from movement_site.journeys.models import Day
from rules.registry import SYSTEMS
from tests.site.table import HTMX, Table, forms_in, sent_by, sign_up, text_of
from tests.site.test_access import ROUTE_MODULES, ROUTES, address, arguments_of

MARKER = "xyzzy"


def hide_secrets(table, player):
    return {
        name: value
        for module in ROUTE_MODULES
        for name, value in module.hide_secrets(table, player, MARKER).items()
    }


def is_marked(response):
    body = response.getvalue().lower() + repr(response.headers).encode()
    return MARKER.encode() in body


def pages(client, root):
    """Yield the address of, and the reply to, every link that can be reached in a campaign."""
    waiting, seen = ["/", root], set()
    while waiting:
        if (url := urldefrag(waiting.pop()).url) in seen:
            continue
        seen.add(url)
        yield url, (page := client.get(url, follow=True))
        if "html" in page["Content-Type"]:
            found = re.findall(r'(?:href|hx-get)="([^"]+)"', page.text)
            links = (urljoin(url, html.unescape(link)) for link in found)
            waiting += [link for link in links if link.startswith(root)]


def crawl(client, root):
    """Follows every link in a campaign, as a page and as a fragment, and sends every form as it stands."""
    sent = set()
    for url, page in pages(client, root):
        yield url, client.get(url, headers=HTMX)
        yield url, page
        if "html" not in page["Content-Type"]:
            continue
        for form, values in forms_in(page):
            action = urljoin(url, form.get("action", ""))
            if form.get("method") == "post" and action.startswith(root) and action not in sent:
                sent.add(action)
                with transaction.atomic():
                    reply = client.post(action, values, follow=True)
                    transaction.set_rollback(True)
                yield action, reply


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_hidden_reaches_a_player_by_any_road(db, system):
    table = Table.new_campaign(sign_up("gm"), system)
    player = table.seat_player(sign_up("player"))
    hide_secrets(table, player)
    replies = list(crawl(player.client, table.url("roster")))
    assert len(replies) > 80
    # The party was left underground, where Today has other parts.
    table.group.meetings.all().delete()  # to end it would be to tell of it
    table.do("leave_place", table.group)
    replies.append(("Today, in the open", player.today()))
    replies.append(("a day of rest", player.post("play_day", table.group, activity="rest", headers=HTMX)))
    assert [url for url, reply in replies if is_marked(reply) or reply.status_code >= 500] == []


@pytest.mark.postgres
def test_the_crawl_does_find_the_marker_for_the_gm(table, player):
    hide_secrets(table, player)
    wanted = {
        table.url(name) for name in ("roster", "journeys", "log", "chronicle", "download_chronicle", "people")
    }
    for url, reply in crawl(table.client, table.url("roster")):
        if is_marked(reply):
            wanted.discard(url)
        if not wanted:
            break
    assert wanted == set()


def test_what_is_hidden_is_not_there_to_be_asked_for(table, player):
    values = hide_secrets(table, player) | {"campaign_id": table.campaign.pk, "slug": "evasion"}
    for name, methods in ROUTES.items():
        if (
            "campaign_id" in (wanted := set(arguments_of(name)))
            and {"campaign_id", "slug"} < wanted | {"slug"} <= values.keys()
        ):
            for method in methods:
                assert player.client.generic(method, address(name, values)).status_code in (403, 404), name


def test_a_gm_who_looks_as_a_player_sees_no_secret(table, player):
    hide_secrets(table, player)
    member = table.campaign.memberships.get(user=player.user)
    for name in ("today", "roster", "journeys", "log", "people"):
        page = table.client.get(with_preview(table.url(name), member))
        assert "you are seeing what player sees" in text_of(page)
        assert not is_marked(page)
    assert is_marked(table.get("roster"))


def test_a_players_figures_leave_out_what_is_hidden(table, player):
    table.add("Ann")
    table.add("Stowaway", load=900, hidden="true")
    assert "Stowaway is slowest" in text_of(table.get("roster"))
    assert "The party 24 miles a day" in text_of(player.get("roster"))


def test_a_players_save_keeps_the_secret_stop_on_their_draft(table, player):
    journey = player.new_journey()
    stop = {"legs-0-stops-0-stop_name": "Ambush", "legs-0-stops-0-is_hidden": "true"}
    table.do("journey", journey, **sent_by(table.get("journey", journey), "plan") | stop, save="yes")
    player.do(
        "journey",
        journey,
        **sent_by(player.get("journey", journey), "plan") | {"legs-0-miles": 9},
        save="yes",
    )
    assert "Ambush mile 9" in text_of(table.get("journey", journey))


def test_a_lost_party_sees_the_progress_that_it_believes_in_until_it_is_told(table, player):
    table.add("Ann")
    journey = table.new_journey()  # 48 miles of forest, at 16 a day
    table.play(journey, 1, 6)
    table.play(journey, 6, 6)

    assert "32 miles at 16 miles a day" in text_of(table.get("journey", journey))
    assert 'aria-label="33% is behind them"' in table.today().text
    assert 'aria-label="66% is behind them"' in player.today().text
    told = " ".join(
        text_of(player.get(*where))
        for where in [("today",), ("journey", journey), ("chronicle",), ("download_chronicle",), ("log",)]
    )
    assert "16 miles at 16 miles a day" in told
    assert not re.search("no progress|Lost on|believe", told)
    assert "eventful" in table.today().text
    assert "eventful" not in player.today().text

    table.do("reveal_loss", table.group)
    assert "Day 1 Overland Lost: no progress" in text_of(player.today())
    assert "32 miles at" in text_of(player.get("journey", journey))


def test_a_lost_party_never_believes_that_it_has_arrived(table, player):
    table.add("Ann")
    journey = table.new_journey()
    for _ in range(4):
        table.play(journey, 1, 6)
    assert Day.objects.last().believed == {journey.legs.get().key: "44"}
    assert "Arrived" not in text_of(player.today())


def test_disbanding_a_hidden_group_hides_its_journeys(table, player):
    ann, journey = table.add("Ann"), table.new_journey()
    table.do("group", table.group, name="Raiders", members=[ann.pk], hidden="true")
    table.do("disband_group", table.group)
    assert player.get("play", journey).status_code == 404
