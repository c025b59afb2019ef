import pytest

from movement_site.campaigns.models import Campaign
from movement_site.encounters.bestiary import find_creature, table_for
from movement_site.journeys.models import Journey
from movement_site.roster.models import Place
from movement_site.ui.rows import as_data
from rules.encounters.tables import read_table
from rules.registry import SYSTEMS
from tests.site.table import HTMX, Table, message_beside, sign_up, text_of

pytestmark = pytest.mark.django_db


def ask(client, *party, **fields):
    return client.get("/", {**as_data("party", party), **fields})


def test_the_front_page_opens_with_an_answer(client):
    assert "4 days 48 miles at 12 miles a day" in text_of(client.get("/"))


def test_a_quick_question_gives_time_slowest_and_hazards(client):
    party = [{"type": "human", "load": "900"}, {"type": "mule", "load": "2000"}]
    page = text_of(ask(client, *party, miles="30", terrain="swamp"))
    assert "5 days 30 miles at 6 miles a day" in page
    assert "The human is slowest. 900 cn is 100 cn too much for 18 miles a day." in page
    assert "Lost 50% a day; 97% at least once" in page


def test_wfrp_asks_for_strength(client):
    walker = {"type": "human", "load": "400"}
    assert "2 days" in text_of(ask(client, walker, system="wfrp1", miles="28"))
    assert "1 day " in text_of(ask(client, walker | {"strength": "4"}, system="wfrp1", miles="28"))


def test_the_system_is_remembered(client):
    client.get("/", {"system": "wfrp1"})
    assert "Difficult ground" in text_of(client.get("/"))
    assert "Difficult ground" in text_of(client.get("/", {"system": "unheard-of"}))


def test_a_live_answer_puts_a_link_to_itself_in_the_address_bar(client):
    query = {"system": "wfrp1", "party-0-type": "mule", "miles": "100"}
    link = client.get("/", query, headers=HTMX)["HX-Replace-Url"]
    client.cookies.clear()
    assert "2 days 100 miles" in text_of(client.get(link))


def test_bad_or_missing_travellers_are_explained(client):
    assert "Enter a number" in message_beside(ask(client, {"type": "elf", "load": "lots"}), "load")
    assert "not one of the choices" in message_beside(ask(client, {"type": "dragon"}), "type")
    assert "Add a walker or an animal." in text_of(ask(client, miles="5"))
    assert "No way there" in text_of(ask(client, {"type": "elf", "load": "2401"}))


@pytest.mark.parametrize(
    ("system", "slowest", "days"), [("becmi", "Durgan", "8"), ("wfrp1", "Hargin", "7.8")]
)
@pytest.mark.postgres
def test_a_sample_has_a_party_and_a_journey_that_works(system, slowest, days):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    assert f"{slowest} is slowest" in text_of(table.get("roster"))
    assert f"With no mishap or rest {days} days" in text_of(table.get("journey", Journey.objects.get()))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_samples_hoard_lies_at_a_hidden_place(db, system):
    Table.new_campaign(sign_up("gm"), system, sample=True)
    sample = SYSTEMS[system].sample
    site = Place.objects.get(name=sample.site)
    assert (site.hidden, site.note) == (True, sample.site_note)
    assert [(item.name, item.quantity, item.state, item.bearer) for item in site.items.order_by("pk")] == [
        (item.equipment.name, item.quantity, "stored", None) for item in sample.hoard
    ]


@pytest.mark.parametrize(
    ("system", "first_day"),
    [
        ("becmi", "1 Thaumont 1000"),
        ("wfrp1", "1 Pflugzeit 2512"),
        ("wfrp2", "1 Pflugzeit 2512"),
        ("adnd", "1 Coldeven 576"),
        ("system24", "Day 1"),
    ],
)
def test_a_sample_has_the_calendar_of_its_world(system, first_day):
    Table.new_campaign(sign_up("gm"), system, sample=True)
    assert Campaign.objects.get().calendar.dated(1) == first_day


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_line_of_a_samples_tables_is_stored_and_names_a_shipped_creature(system):
    seat, sample = Table.new_campaign(sign_up("gm"), system, sample=True).seat, SYSTEMS[system].sample
    site = Place.objects.get(name=sample.site)
    for where, text in sample.tables.items():
        place, terrain = (site, "") if where == sample.site else (None, where)
        stored = table_for(seat, place=place, terrain=terrain, is_underground=False)
        assert stored == read_table(text)
        assert len(stored.lines) == len(text.splitlines())
        for line in stored.lines:
            assert find_creature(seat, line.name) in seat.system.meetings.creatures, line.name


@pytest.mark.postgres
def test_a_double_click_makes_one_sample(table):
    for _ in range(2):
        table.client.post("/campaigns/sample/becmi/", {"request_key": "one page"})
    assert Campaign.objects.count() == 2


def test_only_someone_signed_in_starts_a_campaign(client):
    assert client.post("/campaigns/sample/becmi/").url.startswith("/sign-in/")
    assert client.post("/campaigns/new/", {"name": "Mine", "system": "becmi"}).url.startswith("/sign-in/")
    assert not Campaign.objects.exists()


@pytest.mark.postgres
def test_the_health_check(client):
    assert client.get("/healthz").text == "OK\n"
