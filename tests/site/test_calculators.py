import re

import pytest

from tests.site.table import HTMX, message_beside, text_of
from tests.site.test_api import CALCULATORS


@pytest.mark.parametrize(("system", "calculator"), CALCULATORS)
def test_every_page_is_listed_and_opens_with_an_answer_and_its_working(client, system, calculator):
    address = f"/rules/{system.slug}/{calculator.slug}/"
    assert address in client.get("/rules/").text
    page = text_of(client.get(address))
    assert re.search("The working .* (core|added|ruling)", page)
    assert not re.search("[a-z]_[a-z]", page)


def test_a_link_gives_what_the_api_would(client):
    page = text_of(client.get("/rules/wfrp1/swim/?movement=3&toughness=3&wounds=7"))
    assert "100% afloat You swim 4 yards a round" in page


def test_an_unticked_box_overrides_a_default_of_yes(client):
    assert "8% to clear" in text_of(client.get("/rules/wfrp1/leap/?movement=4&gap_yards=5&run_up=false"))


def test_the_other_reading_is_noted_and_can_be_chosen(client):
    address = "/rules/becmi/evasion/?party_size=8&pursuers=12"
    assert "getting away 70%" in text_of(client.get(address))
    assert text_of(client.get(f"{address}&evasion_table=published", headers=HTMX)).startswith("70%")


def test_bad_input_is_kept_and_explained(client):
    response = client.get("/rules/wfrp1/fall/?yards=0")
    assert (response.status_code, message_beside(response, "yards")) == (422, "Enter more than 0.")
    assert 'value="0"' in response.text


@pytest.mark.parametrize("address", ["/rules/becmi/fall/", "/rules/chess/speed/"])
def test_an_unknown_calculator_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_a_characters_hazards_are_filled_in_as_laden(wfrp_table):
    anselm = wfrp_table.add("Anselm", load=301, wounds=9, can_swim="true", acrobatics="true", armour_points=2)
    sheet = wfrp_table.get("entry", anselm).text
    assert all(
        wfrp_table.url("entry_calculator", anselm, slug) in sheet
        for slug in ("fall", "leap", "swim", "climb")
    )
    assert "21% afloat You swim 4 yards a round; fail, and you drown in 12 rounds" in text_of(
        wfrp_table.get("entry_calculator", anselm, "swim")
    )
    assert "You leap 3–7 yards" in text_of(wfrp_table.get("entry_calculator", anselm, "leap"))
    assert "You leap 1–5 yards" in text_of(
        wfrp_table.get("entry_calculator", anselm, "leap", acrobatics="false")
    )


def test_evasion_counts_the_characters_in_the_group(table):
    porter = table.add("Porter", copies=5)
    table.add("Mule", "mount", "mule")
    assert 'name="party_size" value="5"' in table.get("entry_calculator", porter, "evasion").text
