from movement_site.roster.models import Item, Place
from tests.site.table import everything_stored, text_of


def gear_of(**where):
    return {
        (item.name, item.quantity, item.inside and item.inside.name) for item in Item.objects.filter(**where)
    }


def test_a_haul_loads_a_carts_team_and_gives_the_speed_that_it_promised(table):
    cart, mule = table.add("Cart", "vehicle", "cart"), table.add("Mule", "mount", "mule")
    for animal in (mule, table.add("Jenny", "mount", "mule")):
        table.seat_on(animal, cart, "hitched_to")
    page = text_of(table.post("haul", table.group, loot="10,000 gold coins"))
    assert "24 miles a day All 10,000 cn comes along" in page
    table.do("haul", table.group, loot="10,000 gold coins", take="yes")
    assert (table.group_speed(), table.loaded(mule).load) == ("24 miles a day", 3000)


def test_a_haul_goes_into_the_groups_bag_of_holding(table):
    ann = table.add("Ann")
    table.give(ann, "Bag of holding")
    page = text_of(table.post("haul", table.group, loot="9,000 gold coins"))
    assert "Ann, in a bag of holding 9,000 cn, which adds nothing to the load" in page
    table.do("haul", table.group, loot="9,000 gold coins", take="yes")
    assert gear_of(bearer=ann) == {("Bag of holding", 1, None), ("Gold coins", 9000, "Bag of holding")}
    assert table.group_speed() == "18 miles a day"


def test_a_bag_that_is_found_keeps_its_contents_and_takes_the_rest(table):
    ann = table.add("Ann")
    table.do("haul", table.group, loot="bag of holding (4,000 gold coins), 5,000 silver coins", take="yes")
    assert gear_of(bearer=ann) == {
        ("Bag of holding", 1, None),
        ("Gold coins", 4000, "Bag of holding"),
        ("Silver coins", 5000, "Bag of holding"),
    }


def test_a_bag_that_is_left_counts_its_contents_and_can_be_picked_up_with_more_in_it(table):
    ann = table.add("Ann", load=400)
    sent = {"loot": "bag of holding (4,000 gold coins), 5,000 silver coins", "keep": "120"}
    assert "leave 5,600 cn, worth 4,500 gp" in text_of(table.post("haul", table.group, **sent))
    table.do("haul", table.group, take="yes", **sent)
    hoard, before = Place.objects.get(), everything_stored()
    assert ("Gold coins", 4000, "Bag of holding") in gear_of(place=hoard)
    page = text_of(table.post("pick_up", table.group, hoard, keep="120"))
    assert "leave 5,600 cn, worth 4,500 gp" in page
    assert "1 × Bag of holding (with 4,000 × Gold coins)" in page

    table.do("pick_up", table.group, hoard, take="yes")
    assert gear_of(inside__bearer=ann) == {
        ("Gold coins", 4000, "Bag of holding"),
        ("Silver coins", 5000, "Bag of holding"),
    }
    assert (gear_of(place=hoard), table.group_speed()) == (set(), "12 miles a day")
    table.undo()
    assert everything_stored() == before
