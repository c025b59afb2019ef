import re

import pytest

from rules.registry import SYSTEMS
from tests.site.calculators.test_api import CALCULATORS
from tests.site.table import HTMX, message_beside, sent_by, text_of, with_dice


@pytest.mark.parametrize(("system", "calculator"), CALCULATORS)
def test_every_page_is_listed_and_opens_with_an_answer_and_its_working(client, system, calculator):
    address = f"/rules/{system.slug}/{calculator.slug}/"
    assert address in client.get("/rules/").text
    page = text_of(client.get(address))
    assert re.search("The working .* (core|added|ruling)", page)
    assert not re.search("[a-z]_[a-z]", page)


def test_a_link_gives_what_the_api_would(client):
    page = text_of(client.get("/rules/wfrp1/swim/?movement=3&toughness=3&wounds=7"))
    assert "100% to stay afloat You swim 4 yards a round" in page


def test_an_unticked_box_overrides_a_default_of_yes(client):
    assert "8% to clear" in text_of(client.get("/rules/wfrp1/leap/?movement=4&gap_yards=5&run_up=false"))


def test_the_other_reading_is_noted_and_can_be_chosen(client):
    address = "/rules/becmi/evasion/?party_size=8&pursuers=12"
    assert "would give 70% for “Chance to escape”" in text_of(client.get(address))
    assert text_of(client.get(f"{address}&evasion_table=published", headers=HTMX)).startswith("70%")


def test_bad_input_is_kept_and_explained(client):
    response = client.get("/rules/wfrp1/fall/?yards=0")
    assert (response.status_code, message_beside(response, "yards")) == (422, "Enter more than 0.")
    assert 'value="0"' in response.text


@pytest.mark.parametrize("address", ["/rules/becmi/fall/", "/rules/chess/speed/"])
def test_an_unknown_calculator_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_the_sources_figure_for_a_hurt_barbarian_is_on_the_page(client):
    page = text_of(client.get("/rules/adnd/endurance/?barbarian=true&max_hp=45&damage=23"))
    assert "4.4 hours" in page
    assert "4.59 hours" in page


def press(client, address, page, **button):
    return client.get(address, sent_by(page, "question") | button)


def test_rows_are_added_moved_and_removed_down_to_none(client):
    address = "/rules/wfrp1/groups/"
    page = client.get(address, {"positions_yards-0-value": 9})
    page = press(client, address, page, positions_yards="add:")
    assert "2 groups" in text_of(page)
    page = press(client, address, page, positions_yards="up:positions_yards-1")
    assert "1 0 2 9" in text_of(page)
    for row in (0, 1):
        page = press(client, address, page, positions_yards=f"remove:positions_yards-{row}")
    assert "0 groups" in text_of(press(client, address, page))


def test_a_fault_in_a_row_is_beside_its_box_and_one_in_the_whole_is_in_the_verdict(client):
    leg = {"feet_per_turn": 120, "legs-0-kind": "land", "legs-0-miles": "far"}
    assert message_beside(client.get("/rules/becmi/journey/", leg), "miles").startswith("Enter a number")
    response = client.get(
        "/rules/becmi/journey/", leg | {"legs-0-miles": 9, "feet_per_turn": 0}, headers=HTMX
    )
    assert response.status_code == 422
    assert "Leg 1 cannot be travelled" in text_of(response)


def test_ticked_boxes_come_back_as_a_link(client):
    ticked = {"techniques": "", "techniques-sprint": "sprint", "techniques-leap": "leap"}
    link = client.get("/rules/system24/move/", ticked, headers=HTMX)["HX-Replace-Url"]
    assert "techniques=sprint%2Cleap" in link
    assert len(re.findall('name="techniques-[^>]* checked', client.get(link).text)) == 2


def test_real_dice_are_asked_for_one_throw_at_a_time(client):
    page = with_dice(client, "/rules/wfrp1/fall/", 2, yards=3)
    assert "Drops what is held" in text_of(page)
    assert "W lost, " not in text_of(page)
    page = with_dice(client, "/rules/wfrp1/fall/", 2, 3, yards=3)
    assert "4 W lost, and whatever was held is dropped." in text_of(page)


@pytest.mark.parametrize("face", ["7", "0", "-1", "x", "²", "9" * 5000])
def test_a_face_that_the_die_does_not_have_is_explained(client, face):
    assert "A d6 shows 1 to 6." in text_of(with_dice(client, "/rules/wfrp1/fall/", face))


def test_double_zero_is_a_hundred(client):
    assert "1 test failed: 2 W lost." in text_of(with_dice(client, "/rules/wfrp1/risk/", "00", 2))


def test_a_roll_is_kept_in_the_link(client):
    rolled = client.get("/rules/wfrp1/risk/?tests=20&dice=all", headers=HTMX)
    dice = re.findall(r'name="(die-\w+)" value="(\d+)"', rolled.text)
    assert len(dice) >= 20
    assert set(dice) <= sent_by(client.get(rolled["HX-Replace-Url"]), "question").items()


def test_a_link_from_the_first_release_still_gives_its_dice(client):
    page = client.get("/rules/wfrp1/fall/?yards=3&die-13abe5b403-0=2&die-03653f6e7e-0=3")
    assert "4 W lost, and whatever was held is dropped." in text_of(page)


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("drown", "/rules/wfrp1/swim/"),
        ("Drowning", "/rules/system24/swim/"),
        ("lost", "/rules/becmi/wilderness/"),
        ("can I sprint?", "/rules/system24/move/"),
        ("wfrp falling", "/rules/wfrp2/fall/"),
    ],
)
def test_a_search_finds_the_calculator_and_leaves_out_the_rest(client, query, address):
    page = client.get("/rules/", {"q": query}).text
    assert address in page
    assert "/rules/adnd/distance/" not in page


def test_a_search_that_finds_nothing_says_what_to_try(client):
    assert "No rule mentions “<b>teleport”" in text_of(client.get("/rules/", {"q": "<b>teleport"}))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_gms_screen_has_the_credit_every_calculator_and_our_own_rules_again(client, system):
    response = client.get(f"/rules/{system.slug}/")
    screen, _, ours = text_of(response).partition("Our additions and rulings")
    assert system.credit in screen
    assert all(f"/{calculator.slug}/" in response.text for calculator in system.calculators)
    for panel in system.screen:
        assert all(
            rule.text in screen and (rule.text in ours) == (rule in panel.ours) for rule in panel.rules
        )


def test_the_wind_can_be_rolled_and_its_link_keeps_the_roll(client, monkeypatch):
    assert 'name="throw"' in client.get("/rules/becmi/wind/").text
    monkeypatch.setattr("secrets.randbelow", lambda sides: sides - 1)
    rolled = client.get("/rules/becmi/wind/?vessel=longship&roll=7&throw=yes", headers=HTMX)
    assert sent_by(rolled, "question")["roll"] == "12"
    assert "A gale!" in text_of(rolled)
    assert "roll=12" in rolled["HX-Replace-Url"]
    assert "throw" not in rolled["HX-Replace-Url"]
