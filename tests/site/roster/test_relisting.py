from movement_site.campaigns.changes import commit
from movement_site.roster.models import Item
from movement_site.roster.operations.relisting import outdated_items, update_items


def under(table, equipment):
    system = table.campaign.system
    return system.under(system.read_ruleset({"equipment": equipment}))


def change_list(table, equipment):
    """Save a list and update the items, and return how many were."""
    old = table.seat.system

    def operation(change):
        change.save(change.campaign, tables={"equipment": equipment})
        return str(update_items(change, old))

    return int(commit(table.seat, operation).sentence)


def give(table, name, weight, **figures):
    bearer = table.add("Ann")
    return Item.objects.create(
        campaign=table.campaign, bearer=bearer, name=name, weight=weight * 1000, **figures
    )


def figures(*names):
    return list(Item.objects.values_list(*names))


def test_only_what_still_has_the_old_figure_is_updated(table):
    sword, magic = give(table, "Sword", 60), give(table, "Sword +1", 60, worth=500_000)
    give(table, "Sword", 45)
    give(table, "Dagger", 10)
    equipment = {"sword": {"weight": 70, "cost": 10}}
    assert outdated_items(table.seat, under(table, equipment)) == [sword, magic]
    assert change_list(table, equipment) == 2
    assert figures("weight", "worth") == [(70_000, 10_000), (70_000, 500_000), (45_000, 0), (10_000, 0)]


def test_an_own_thing_is_weighed_when_listed_followed_when_renamed_and_kept_when_removed(table):
    give(table, "Creel", 0, needs_weight=True)
    change_list(table, {"creel": {"weight": 15, "capacity": 200}})
    assert figures("weight", "needs_weight", "is_container") == [(15_000, False, True)]
    change_list(table, {"creel": {"name": "Basket", "weight": 20}})
    assert figures("weight", "is_container") == [(20_000, True)]
    assert change_list(table, {}) == 0


def test_an_open_ration_stays_as_far_eaten(table):
    give(table, "Iron rations (a week)", 70, food_days=7000, eaten=3500)
    change_list(table, {"iron_rations_a_week": {"food_days": 2}})
    assert figures("food_days", "eaten") == [(2000, 1000)]
