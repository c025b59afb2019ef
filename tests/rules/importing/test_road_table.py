"""A table of From,To,Miles,By is read rightly, or else the message says why not."""

from fractions import Fraction
from math import dist

import pytest

from rules.importing import road_table
from rules.importing.sheets import xlsx
from rules.maps.road_rows import CLOSEST, RoadRow, with_rows
from rules.maps.roadmap import RoadMap
from rules.maps.terrain_table import USUAL_NAMES
from rules.text.files import Unreadable

HEADER = "From,To,Miles,By\n"
PAPER = (2000, 1400)


def read(text, known=()):
    return road_table.read(text, USUAL_NAMES, known)


def laid_out(text, drawn=None):
    table = read(HEADER + text)
    return with_rows(drawn or RoadMap(), table.places, table.roads, PAPER)


def points_of(road_map):
    return {place.name: place.point for place in road_map.places.values()}


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Oakby,Fenwick,28.5,road",
        "Roads of the vale\n\nBy\tDistance (miles)\tDestination\tOrigin\nCoach\t28½\tFenwick\tOakby",
        "from;to;miles;by\nOakby;Fenwick;28,5;by coach",
        "| From | To | Miles | By |\n|--|--|--|--|\n| **Oakby** | Fenwick | 28.5 mi | river road |",
        "From,To,Leagues\nOakby,Fenwick,9.5\nTotal,,9.5",
    ],
)
def test_any_usual_form_gives_the_same_road(text):
    assert read(text).roads == [RoadRow("Oakby", "Fenwick", Fraction(57, 2))]
    assert road_table.is_road_table(text.encode())


def test_a_workbook_is_read():
    data = xlsx.write([["From", "To", "Miles", "By"], ["Oakby", "Fenwick", Fraction(28), "barge"]], "Roads")
    assert read(data).roads == [RoadRow("Oakby", "Fenwick", 28, "river")]


@pytest.mark.parametrize(
    ("by", "kinds"),
    [
        ("Cart track", ["trail"]),
        ("River boat", ["river"]),
        ("sea lane", ["sea"]),
        ("Ship", ["sea"]),
        ("Road or river", ["road", "river"]),
    ],
)
def test_by_is_read_as_people_write_it(by, kinds):
    assert [road.kind for road in read(f"{HEADER}A,B,5,{by}").roads] == kinds


def test_a_row_that_goes_upriver_flows_the_other_way():
    assert read(HEADER + "Mouth,Spring,5,upriver").roads == [RoadRow("Spring", "Mouth", 5, "river")]


def test_kilometres_are_converted_with_a_note():
    table = read("From,To,Distance (km),By\nA,B,100,road\nB,C,10 miles,road")
    assert [road.miles for road in table.roads] == [Fraction("62.1"), 10]
    assert table.warnings == ["Kilometres were converted to miles."]


def test_a_pair_that_comes_twice_is_one_road_unless_it_differs():
    table = read(HEADER + "A,B,5,road\nb,a,5,coach\nA,B,7,road\nA,B,5,sea")
    assert [(road.miles, road.kind) for road in table.roads] == [(5, "road"), (7, "road"), (5, "sea")]
    assert table.warnings[0] == "Row 3: It repeats row 2, and was left out."
    assert table.warnings[1].startswith("Row 4: Row 2 also joins A and B by road, in 5 miles.")


def test_a_near_miss_stays_another_place_with_a_warning():
    table = read(HEADER + "Altdorf,Nuln,5,road\nAltdrof,Grünburg,5,road", known=["Grunburg", "NULN"])
    assert table.places == ["Altdorf", "NULN", "Altdrof", "Grünburg"]
    assert "“Altdrof” and “Altdorf” were read as two places" in table.warnings[0]
    assert "“Grünburg” and “Grunburg”" in table.warnings[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "A,B,,road", "Row 2 has no distance under Miles."),
        (HEADER + "A,,5,road", "Row 2 has no place under To."),
        (HEADER + "A,a,5,road", "must lead to another place"),
        (HEADER + "A,B,-5,road", "Give more than 0 miles"),
        (HEADER + "A,B,3 days,road", "without “days”"),
        (HEADER + "A,B,5,balloon", "Write road, trail, river or sea."),
        (HEADER + "A,B,5,no road", "Write road, trail, river or sea."),
        (HEADER + "A,B,1,200,road", "more cells than the header"),
        ("From,To,Distance (days)\nA,B,3", "There is no column “Miles”."),
        ("From,To,Miles,Terrain\nA,B,3,lava", "The choices are Clear"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_an_export_is_safe_in_a_spreadsheet_and_reads_back():
    roads = [
        RoadRow("=Oakby", "Fen, Upper", Fraction("1.125"), "trail", "broken", "@Way"),
        RoadRow("Fen, Upper", "=Oakby", Fraction(1200), "river"),
    ]
    data = road_table.write(["=Oakby", "Fen, Upper", "Lone Tor"], roads, USUAL_NAMES)
    assert "'=Oakby" in data.decode()
    assert (read(data).places, read(data).roads) == (["=Oakby", "Fen, Upper", "Lone Tor"], roads)


def test_places_are_laid_out_as_far_apart_as_their_roads_say():
    road_map = laid_out("A,B,30\nB,C,40\nC,A,50\nC,D,30\nD,A,40")
    drawn = [dist(road.points[0], road.points[-1]) * road_map.unit_miles for road in road_map.roads]
    assert drawn == pytest.approx([30, 40, 50, 30, 40], rel=0.08)


def test_places_that_no_road_joins_are_on_the_paper_and_apart():
    points = [*points_of(laid_out("A,B,0.1\nB,C,900\nD,E,5\nF")).values()]
    assert all(0 < x < 2000 and 0 < y < 1400 for x, y in points)
    assert min(dist(one, other) for at, one in enumerate(points) for other in points[:at]) >= CLOSEST


def test_adding_rows_moves_no_place_and_keeps_the_scale():
    drawn = laid_out("A,B,30\nB,C,40\nC,A,50")
    points = points_of(laid_out("D,A,20\nD,C,30\nA,B,35,river", drawn))
    assert points_of(drawn).items() < points.items()
    assert dist(points["D"], points["A"]) * drawn.unit_miles == pytest.approx(20, rel=0.1)
