"""Who may use each address of the encounters app, and the rows that those addresses need."""

import re
from types import SimpleNamespace

from movement_site.encounters.models import (
    Combatant,
    Creature,
    Encounter,
    EncounterStep,
    EncounterTable,
    Feature,
)
from rules.loads.stats import Kind
from tests.site.pictures.drawn import give_plan
from tests.site.routes import GM, MEMBER, OWNER, both
from tests.site.table import forms_in, sent_by, text_of

ROUTES = {
    "encounters": {"GET": MEMBER, "POST": GM},
    "encounter": {"GET": MEMBER},
    "order_side": {"POST": GM},
    "reveal_in_encounter": {"POST": GM},
    "make_call": {"POST": GM},
    "paint_grid": {"POST": GM},
    "put_on_grid": {"POST": GM},
    "encounter_settings": both(GM),
    "change_board": {"POST": GM},
    "turns_by_side": {"POST": GM},
    "end_encounter": {"POST": GM},
    "reopen_encounter": {"POST": GM},
    "remove_encounter": {"POST": GM},
    "encounter_grid": both(GM),
    "floor_plan": both(GM),
    "remove_floor_plan": {"POST": GM},
    "line_up_plan": both(GM),
    "floor_plan_tile": {"GET": MEMBER},
    "enlist": both(GM),
    "make_combatants": both(GM),
    "new_feature": both(GM),
    "combatant": both(GM),
    "take_turn": {"POST": OWNER},
    "reorder_combatant": {"POST": GM},
    "combatant_stats": both(GM),
    "remove_combatant": {"POST": GM},
    "feature": both(GM),
    "remove_feature": {"POST": GM},
    "take_back_step": both(GM),
    "take_back_own_step": {"POST": OWNER},
    "encounter_tables": {"GET": GM},
    "new_encounter_table": both(GM),
    "encounter_table": both(GM),
    "remove_encounter_table": {"POST": GM},
    "paste_encounter_tables": both(GM),
    "paste_creatures": both(GM),
    "new_creature": both(GM),
    "creature": both(GM),
    "remove_creature": {"POST": GM},
}


def begin(table, board="line", **fields):
    """With `board=""`, a fight opens on a grid."""
    table.do("encounters", **sent_by(table.get("encounters"), "new-encounter") | {"board": board} | fields)
    return Encounter.objects.latest("pk")


def make(table, encounter, name, **fields):
    sent = sent_by(table.get("make_combatants", encounter, "character"), "add")
    table.do("make_combatants", encounter, "character", **sent | {"name": name, **fields})
    return Combatant.objects.latest("pk")


def place(table, encounter, kind, start, **fields):
    sent = sent_by(table.get("new_feature", encounter, kind), "feature")
    table.do("new_feature", encounter, kind, **sent | {"start": start, **fields})
    return Feature.objects.latest("pk")


def overrule(table, row, **fields):
    table.do("combatant", row, **sent_by(table.get("combatant", row), "overrule") | fields)


def panel(table, encounter, starting="turn"):
    """The address of the form for this turn, or for the GM's calls, and what it holds."""
    page = table.get("encounter", encounter).text
    # Whoever is being asked what they dropped has a form above this turn's.
    above, now, below = page.partition('<section id="now"')
    found = forms_in(SimpleNamespace(text=now + below + above))
    return next(
        ((form["action"], sent) for form, sent in found if form.get("id", "").startswith(starting)), None
    )


def choose(table, encounter, option, starting="turn", **fields):
    address, sent = panel(table, encounter, starting)
    return table.client.post(address, sent | {"option": option, **fields}, follow=True)


def open_fight(table, encounter):
    if not panel(table, encounter):
        choose(table, encounter, "initiative", "calls")


def add_table(table, text, where=""):
    table.do("new_encounter_table", where=where, text=text)
    return EncounterTable.objects.latest("pk")


def add_creature(table, name, speed=5):
    table.do("new_creature", name=name, speed=speed)
    return Creature.objects.latest("pk")


def make_rows(table, player):
    entry, encounter = player.add("Runner"), begin(table, party="", foes="")
    table.do("enlist", encounter, entries=entry.pk, side="party")
    door = place(table, encounter, "door", 5)
    table.do("change_board", encounter, board="grid")
    give_plan(table, encounter)
    return {
        "encounter_id": encounter.pk,
        "combatant_id": encounter.combatants.get().pk,
        "feature_id": door.pk,
        "step_id": EncounterStep.objects.latest("pk").pk,
        "table_id": add_table(table, "1-6 2d6 gnolls").pk,
        "creature_id": add_creature(table, "Owlbeast").pk,
        "feature_kind": "gap",
    }


def hide_secrets(table, player, marker):
    type = next(iter(table.campaign.system.catalogues[Kind.CHARACTER].listings))
    secret = begin(table, name=f"{marker} ambush", foe_name=f"{marker} bandit", party="")
    open_fight(table, secret)
    choose(table, secret, "end")
    table.do("change_board", secret, board="grid")
    table.do(
        "encounter_settings",
        secret,
        **sent_by(table.get("encounter_settings", secret), "settings") | {"hidden": "true"},
    )

    # A chase in plain sight, with some in it who never were and some who are no longer.
    chase = begin(table, party="", quarry="party", gap=2, copies=1)
    mine, spy = player.add("Runner", type=type), table.add(f"{marker} turncoat", type=type, hidden="true")
    table.do("enlist", chase, entries=f"{mine.pk},{spy.pk}", side="party")
    lurker = make(table, chase, f"{marker} lurker", hidden="true", at=3)
    vanisher = make(table, chase, f"{marker} vanisher", at=4)
    pit = place(table, chase, "gap", 2, length=2, name=f"{marker} pit", hidden="true")
    door = place(table, chase, "door", 1, name=f"{marker} door")
    open_fight(table, chase)
    for _ in range(100):
        if not chase.combatants.filter(round=1).exists():
            break
        page = table.get("encounter", chase).text
        choose(table, chase, re.search(r'name="option" value="(\w+-right|end)"', page)[1])
    assert not chase.combatants.filter(round=1).exists(), text_of(table.get("encounter", chase))
    overrule(table, vanisher, hidden="true")
    table.do("feature", door, **sent_by(table.get("feature", door), "feature") | {"hidden": "true"})
    overrule(table, chase.combatants.get(name="Bandit"), round=3)  # so that it is the player's turn
    return {
        "encounter_id": secret.pk,
        "combatant_id": lurker.pk,
        "feature_id": pit.pk,
        "step_id": secret.steps.first().pk,
        "table_id": add_table(table, f"1-6 {marker} horrors", "swamp").pk,
        "creature_id": add_creature(table, f"{marker} horror").pk,
        "feature_kind": "gap",
    }
