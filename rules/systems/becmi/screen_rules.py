"""The sentences of the GM's screen that are made from its tables."""

from rules.calculators.calculator import Step, added, core, house_rule, ruling
from rules.calculators.ruleset import BOOK, Ruleset
from rules.loads.stats import Catalogue, DraughtAnimal
from rules.systems.becmi.calculators.chances import times_in
from rules.systems.becmi.calculators.evasion import EVASION_MODIFIERS, EvasionModifiers
from rules.systems.becmi.calculators.sea_tables import (
    BECALMED,
    EXTREME_WINDS,
    GALES,
    SHIPPING_WATER,
    TIRED_ROWERS,
    WINDS,
)
from rules.systems.becmi.calculators.speed import feet_per_round
from rules.systems.becmi.calculators.wilderness import road_needed_steps
from rules.systems.becmi.loads.stat_blocks import MOUNTS, VEHICLES, VehicleStats, mount_types
from rules.systems.becmi.loads.vessels import VESSEL_CATALOGUE, WARSHIPS, vessel_types
from rules.text.words import listed, number, signed, spelt


def flight(ruleset: Ruleset) -> list[Step]:
    """Return a sentence for each type of mount that flies."""
    steps = []
    for kind, mount in mount_types(ruleset).items():
        if feet := mount.flying_feet_per_turn:
            name = ruleset[MOUNTS.table].labels[kind].lower()
            article = "An" if name[0] in "aeio" else "A"
            step = core(
                f"{article} {name} flies {number(feet)} ft a turn, {number(feet_per_round(feet))} a round."
            )
            steps.append(MOUNTS.table.mark(step, ruleset, "flying_feet_per_turn", row=kind))
    return steps


def weights(opening: str, catalogue: Catalogue, ruleset: Ruleset) -> Step:
    """Return the sentence that lists what each of a catalogue's types weighs."""

    def in_words(rules: Ruleset) -> str:
        rows = rules[catalogue.table].labelled.values()
        return ", ".join(f"{label.lower()} {number(stats.cargo_weight())}" for label, stats in rows)

    step = ruling(f"{opening}: {in_words(ruleset)}.")
    return catalogue.table.mark(step, ruleset, "body", book=in_words(BOOK))


def vehicles(ruleset: Ruleset) -> list[Step]:
    """Return the rules for carts and wagons."""
    steps = []
    for kind, vehicle in VEHICLES.under(ruleset).listings.items():
        step = added(f"{vehicle.label}: {vehicle.stats.summary()}.")
        book = VEHICLES.listings[kind].stats.summary() if kind in VEHICLES.listings else ""
        columns = ("small_team", "capacity", "full_capacity")
        steps.append(VEHICLES.table.mark(step, ruleset, *columns, row=kind, book=book))
    if mule := mount_types(ruleset).get("mule"):
        mules = 1 / mule.draught
        equal = "A mule pulls" if mules == 1 else f"{spelt(mules).capitalize()} mules pull"
        steps.append(
            MOUNTS.table.mark(added(f"{equal} as much as one draught horse."), ruleset, "draught", row="mule")
        )
    return [
        *steps,
        added("A vehicle goes at its team’s speed, and is overloaded as an animal is."),
        *road_needed_steps(ruleset, "A vehicle needs a road", "A vehicle needs a road"),
        _smaller_teams(ruleset),
        weights("Carried as cargo, a vehicle weighs, in cn", VEHICLES, ruleset),
    ]


def _smaller_teams(ruleset: Ruleset) -> Step:
    def one_mule(rules: Ruleset) -> str:
        mule, cart = mount_types(rules).get("mule"), rules[VEHICLES.table].get("cart")
        if not (mule and isinstance(cart, VehicleStats)):
            return ""
        return (
            f"one mule pulls {number(cart.capacity_behind([DraughtAnimal(mule, mule.feet_per_turn)]))} cn "
            "in a cart"
        )

    example = one_mule(ruleset)
    text = ": ".join(
        filter(None, ["A smaller team, or one between those sizes, pulls a load in proportion", example])
    )
    return ruling(f"{text}.") if example == one_mule(BOOK) else house_rule(f"{text}.", one_mule(BOOK))


def evasion_modifiers(ruleset: Ruleset) -> Step:
    def in_words(modifiers: EvasionModifiers) -> dict[str, str]:
        return {
            column: f"{spec.label.lower()} {signed(getattr(modifiers, column))}"
            for column, spec in EVASION_MODIFIERS.columns.items()
        }

    own, book = in_words(ruleset[EVASION_MODIFIERS]), in_words(EVASION_MODIFIERS.book)
    changed = ", ".join(text for column, text in book.items() if text != own[column])
    return EVASION_MODIFIERS.mark(
        core(f"Add these percentage points to the chance: {', '.join(own.values())}."), ruleset, book=changed
    )


def rough_weather(ruleset: Ruleset) -> list[Step]:
    """Return the rules for calms, shipping water and gales."""
    water, gales = ruleset[SHIPPING_WATER], ruleset[GALES]
    calm = ruleset[WINDS][str(BECALMED)]
    when_calm = (
        f"On a wind roll of {BECALMED},"
        if calm != WINDS.book[str(BECALMED)]
        else "A becalmed vessel can only be rowed, and"
    )
    tiring = core(f"{when_calm} a galley’s tired rowers make {number(ruleset[TIRED_ROWERS])} of their speed.")
    sailing, oared = times_in(water.sailing_ship, 10), times_in(water.oared, 10)
    leaking = core(
        f"On a wind roll of {EXTREME_WINDS}, a sailing ship ships water {sailing}, and an oared vessel "
        f"{oared}. It then moves at {number(water.speed)} speed, by sail or oar, until it is repaired."
    )
    run = "its speed" if gales.running_speed == 1 else f"{spelt(gales.running_speed)} times its speed"
    under_sail = core(
        f"A sailing ship that rides out a gale sinks {times_in(gales.sinks, 10)}. It may instead run before "
        f"the gale, at {run} in a random direction. If it then meets a coast, "
        f"it breaks up {times_in(gales.breaks_up, 4)}."
    )
    under_oars = core(
        f"A gale swamps an oared vessel {times_in(gales.swamped, 10)}. In sight of a coast, it escapes by "
        f"reaching the beach {times_in(gales.reaches_beach, 6)}, or always if the shore is open."
    )
    return [
        TIRED_ROWERS.mark(tiring, ruleset),
        SHIPPING_WATER.mark(leaking, ruleset),
        GALES.mark(under_sail, ruleset, "sinks", "running_speed", "breaks_up"),
        GALES.mark(under_oars, ruleset, "swamped", "reaches_beach"),
    ]


def sailing_ships(ruleset: Ruleset) -> Step:
    """Return the rule on which types of vessel meet rough weather as sailing ships."""

    def names(rules: Ruleset) -> str:
        labels = rules[VESSEL_CATALOGUE.table].labels
        found = [
            labels[kind].lower() for kind, vessel in vessel_types(rules).items() if vessel.is_sailing_ship
        ]
        return listed(found, most=len(found)) or "none"

    if names(ruleset) == names(BOOK):
        return added(
            "The sail boat, both sailing ships and the longship count as sailing ships in rough weather. "
            "Every other vessel, even a galley, counts as oared."
        )
    step = added(f"Sailing ships: {names(ruleset)}. All else is oared.")
    return VESSEL_CATALOGUE.table.mark(step, ruleset, book=names(BOOK))


def particular_vessels(ruleset: Ruleset) -> list[Step]:
    """Return the rules that concern one type of vessel, for those types that the campaign has."""
    types, table, steps = vessel_types(ruleset), VESSEL_CATALOGUE.table, []
    if types.keys() & WARSHIPS:
        steps.append(
            core(
                "A small or large sailing ship carries marines only if it is a warship, "
                "which adds a third to its price and hull points."
            )
        )
    if "longship" in types and not types["longship"].rowers:
        steps.append(core("A longship’s sailors also row and fight."))
    if lifeboat := types.get("lifeboat"):
        step = core(f"A lifeboat takes {number(lifeboat.body)} cn of its ship’s capacity.")
        steps.append(table.mark(step, ruleset, "body", row="lifeboat"))
    if canoe := types.get("canoe"):
        shared = ", or 300 each for two" if canoe.body == table.book["canoe"].cargo_weight() else ""
        step = core(f"Carried overland, a canoe weighs {number(canoe.body)} cn for one bearer{shared}.")
        steps.append(table.mark(step, ruleset, "body", row="canoe"))
    if "raft" in types:
        steps += [
            core("A raft’s hull, price and capacity are for each 10 × 10 ft section, up to 12 (3 × 4)."),
            core(
                "A home-made raft has half the capacity and up to 6 sections (2 × 3), "
                "each taking 1–3 days to build."
            ),
        ]
    return steps
