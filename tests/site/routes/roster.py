"""Who may use each address of the roster app, and the rows that those addresses need."""

from movement_site.rolls.models import Roll
from movement_site.roster.models import Group
from rules.loads.stats import Kind
from tests.site.routes import GM, MEMBER, OWNER, both
from tests.site.table import sent_by

ROUTES = {
    "roster": {"GET": MEMBER},
    "mine": {"GET": MEMBER},
    "shed": {"POST": OWNER},
    "count_mine": {"POST": OWNER},
    "give_mine": {"POST": OWNER},
    "new_entry": both(MEMBER),
    "entry": {"GET": MEMBER},
    "entry_stats": both(OWNER),
    "entry_sharing": both(GM),
    "entry_copies": both(OWNER),
    "remove_entry": both(OWNER),
    "entry_position": both(OWNER),
    "entry_riders": {"POST": GM},
    "shift_entry": {"POST": GM},
    "new_item": {"POST": OWNER},
    "item": both(OWNER),
    "item_stack": {"POST": OWNER},
    "give_item": {"POST": OWNER},
    "remove_item": {"POST": OWNER},
    "pack_gear": {"POST": OWNER},
    "new_place": both(GM),
    "place": {"GET": MEMBER},
    "edit_place": both(GM),
    "remove_place": {"POST": GM},
    "new_item_at_place": {"POST": GM},
    "give_back": {"POST": MEMBER},
    "pick_up": both(GM),
    "new_group": both(GM),
    "group": both(GM),
    "disband_group": {"POST": GM},
    "stores": both(MEMBER),
    "haul": both(GM),
    "advice": {"GET": MEMBER, "POST": GM},
    "campaign_calculators": {"GET": MEMBER},
    "group_calculator": both(MEMBER),
    "entry_calculator": {"GET": MEMBER, "POST": OWNER},
    "hide_roll": {"POST": GM},
}


def log_roll(table, entry, **fields):
    """With whichever of its calculators has dice."""
    pages = (table.get("entry_calculator", entry, slug, dice="all") for slug in entry.stats.calculators())
    page = next(page for page in pages if 'id="apply"' in page.text)
    table.client.post(page.request["PATH_INFO"], sent_by(page, "question") | fields)
    return Roll.objects.latest("pk")


def make_rows(table, player):
    entry = player.add("Ann")
    return {
        "place_id": player.give(entry, "Rope", 1, weight=50, state="stored", place="The inn").place_id,
        "entry_id": entry.pk,
        "item_id": player.give(entry, "Sword").pk,
        "group_id": table.group.pk,
        "roll_id": log_roll(table, entry).pk,
        "kind": "character",
        "slug": "evasion",
    }


def hide_secrets(table, player, marker):
    def first(kind):
        return next(iter(table.campaign.system.catalogues[kind].listings))

    # The slowest in the party, known to the players until now, with a past in the log.
    mine, spy = (
        player.add("Ann", type=first(Kind.CHARACTER)),
        table.add(f"{marker} spy", type=first(Kind.CHARACTER)),
    )
    poison = table.give(spy, f"{marker} chest", weight=330, is_container="true")
    table.do("give_item", table.give(spy, "Coin", weight=1), to=f"bearer:{mine.pk}")
    log_roll(table, spy)
    table.do("entry_sharing", spy, hidden="true")
    # Hidden from the start, and carrying the player's character.
    steed = table.add(f"{marker} steed", "mount", first(Kind.MOUNT), hidden="true", is_shared="true")
    table.seat_on(mine, steed)
    table.do("remove_entry", table.add(f"{marker} ghost", type=first(Kind.CHARACTER), hidden="true"))
    table.do("new_group", name=f"{marker} gang", hidden="true")
    gang = Group.objects.latest("pk")
    table.add(f"{marker} thug", type=first(Kind.CHARACTER), group=gang.pk)
    table.do("entry_position", table.add("Turncoat", type=first(Kind.CHARACTER)), group=gang.pk)
    roll = log_roll(table, mine, hidden="true")
    Roll.objects.filter(pk=roll.pk).update(outcome=marker)
    # A hidden place, a public one's note, and what hidden bearers have left at places old and new.
    lair = table.new_place(f"{marker} lair", hidden="true")
    table.do("new_item_at_place", lair, name=f"{marker} idol", quantity=1, weight=5)
    bank = table.new_place("The bank", note=marker)
    table.do("edit_place", bank, name=bank.name, note=f"{marker} again")
    table.give(spy, f"{marker} letters", weight=1, state="stored", place=bank.name)
    table.give(spy, "Old boots", weight=1, state="stored", place=f"{marker} attic")
    mole = table.add(f"{marker} mole", type=first(Kind.CHARACTER), hidden="true")
    table.give(mole, f"{marker} ledger", weight=1, state="stored", place=bank.name)
    table.give(mole, f"{marker} mask", weight=1)
    table.do("remove_entry", mole, leave="yes", place=bank.name)
    ids = {"entry_id": spy.pk, "item_id": poison.pk, "group_id": gang.pk, "place_id": lair.pk}
    return ids | {"roll_id": roll.pk}
