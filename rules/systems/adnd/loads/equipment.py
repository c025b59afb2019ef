"""Equipment, weighed in pounds. The figures are the 1st edition books', but for those marked as ours."""

from fractions import Fraction

from rules.calculators.calculator import Step, ruling
from rules.interface.system import System
from rules.loads.equipment import (
    Equipment,
    Light,
    build_catalogue,
    coins,
    containers,
    supplies,
    treasure,
    weapons,
    worn,
)
from rules.systems.adnd.loads.armour import ARMOURS
from rules.text.words import number

COINS_PER_POUND = 10
COIN_WEIGHT = Fraction(1, COINS_PER_POUND)

ARMOUR_SYNONYMS = {
    "bracers": ["bracers"],
    "elfin_chain": ["elfin chain mail", "elfin mail", "elven chain", "elven chain mail", "elven mail"],
    "chain": ["chain"],
    "bronze_plate": ["bronze plate mail", "bronze plate armour"],
    "field_plate": ["field plate mail", "field plate armour"],
}
ARMOUR = [
    Equipment(
        armour.label,
        armour.weight,
        counts_as=slug,
        synonyms=ARMOUR_SYNONYMS.get(slug, ()),
        is_ours=slug == "bracers",
    )
    for slug, armour in ARMOURS.items()
]
HELMETS_AND_SHIELDS = [
    Equipment("Helmet", 5, is_ours=True),
    Equipment("Great helm", 10),
    Equipment("Small shield", 5),
    Equipment("Large shield", 10),
    Equipment("Buckler", 3),
]
CLOTHING = [
    Equipment("Cloak", Fraction("2.5")),
    Equipment("Robe", Fraction("2.5")),
    Equipment("Boots", 3),
    Equipment("Hard boots", 6),
    Equipment("Boots of Elvenkind", 3, synonyms=["elven boots"], is_ours=True),
    Equipment("Belt", Fraction("0.3")),
    Equipment("Hat", Fraction("0.5"), is_ours=True),
    Equipment("Gloves", Fraction("0.5"), is_ours=True),
]
TACK = [
    Equipment("Saddle", 25),
    Equipment("Saddle blanket", 2),
    Equipment("Bridle", 3, is_ours=True),
    Equipment("Barding", 70, is_ours=True),
]
CONTAINERS = [
    Equipment("Backpack", 2),
    Equipment("Belt pouch", Fraction("0.5"), is_small=True),
    Equipment("Large belt pouch", 1, is_small=True),
    Equipment("Purse", Fraction("0.1"), is_small=True),
    Equipment("Sack", 2),
    Equipment("Small sack", Fraction("0.5")),
    Equipment("Quiver", 3, is_small=True),
    Equipment("Bolt case", 3, is_ours=True, is_small=True),
    Equipment("Scroll case", Fraction("2.5"), is_small=True),
    Equipment("Saddlebags", 15),
    Equipment("Chest", 25),
    Equipment("Bag of holding", 15, capacity=250, has_weightless_contents=True),
]
WEAPONS = [
    Equipment("Dagger", 1),
    Equipment("Short sword", Fraction("3.5")),
    Equipment("Long sword", 6),
    Equipment("Broadsword", Fraction("7.5")),
    Equipment("Scimitar", 4),
    Equipment("Bastard sword", 10),
    Equipment("Two-handed sword", 25),
    Equipment("Hand axe", 5),
    Equipment("Battle axe", Fraction("7.5")),
    Equipment("Mace", 10),
    Equipment("Horseman’s mace", 5),
    Equipment("Flail", 15),
    Equipment("Horseman’s flail", Fraction("3.5")),
    Equipment("Morning star", Fraction("12.5")),
    Equipment("War hammer", 5),
    Equipment("Lucern hammer", 15, synonyms=["lucerne hammer"]),
    Equipment("Military pick", 6, synonyms=["footman’s pick", "war pick"]),
    Equipment("Club", 3),
    Equipment("Quarterstaff", 5),
    Equipment("Spear", 5),
    Equipment("Javelin", 2),
    Equipment("Trident", 5),
    Equipment("Halberd", Fraction("17.5")),
    Equipment("Glaive", Fraction("7.5")),
    Equipment("Bardiche", Fraction("12.5")),
    Equipment("Pike", 8),
    Equipment("Lance", 10),
    Equipment("Short bow", 5),
    Equipment("Longbow", 10),
    Equipment("Composite long bow", 8, synonyms=["composite bow"]),
    Equipment("Light crossbow", 5),
    Equipment("Heavy crossbow", 8),
    Equipment("Sling", Fraction("0.5"), is_ours=True),
]
AMMUNITION = [
    Equipment("Arrow", Fraction("0.2")),
    Equipment("Bolt", Fraction("0.1")),
    Equipment("Heavy bolt", Fraction("0.2"), synonyms=["heavy quarrel", "heavy crossbow bolt"]),
    Equipment("Sling stone", Fraction("0.1")),
    Equipment("Sling bullet", Fraction("0.2"), synonyms=["bullet"]),
    Equipment("Dart", Fraction("0.5")),
]
SUPPLIES = [
    Equipment("Torch", Fraction("2.5"), light=Light.TORCH),
    Equipment("Oil (a flask)", 2, light=Light.OIL),
    Equipment("Candle", Fraction("0.5")),
    Equipment("Iron spike", 1),
    Equipment("Stake", Fraction("0.5"), is_ours=True),
    Equipment("Chalk", Fraction("0.1"), is_ours=True),
    Equipment("Parchment", Fraction("0.1"), is_ours=True),
    Equipment("Iron rations (a week)", Fraction("7.5"), food_days=7),
    Equipment("Standard rations (a week)", 20, food_days=7),
    Equipment("Food (a day)", 3, food_days=1, is_ours=True),
    Equipment("Wine", 2, is_ours=True),
    Equipment("Garlic", Fraction("0.1"), is_ours=True),
    Equipment("Wolfsbane", Fraction("0.1"), is_ours=True),
    Equipment("Herbs", Fraction("0.1"), is_ours=True),
    Equipment("Holy water", Fraction("2.5")),
    Equipment("Potion", Fraction("2.5")),
    Equipment("Scroll", 2),
]
TOOLS = [
    Equipment("Lantern", 6, light=Light.LANTERN),
    Equipment("Tinderbox", Fraction("0.2")),
    Equipment("Rope (50 ft)", Fraction("7.5"), feet=50),
    Equipment("Cord (10 ft)", Fraction("0.2"), feet=10),
    Equipment("Pole (10 ft)", 10, feet=10, synonyms=["ten-foot pole"]),
    Equipment("Chain (10 ft)", 10, feet=10, is_ours=True),
    Equipment("Grappling hook", 10),
    Equipment("Small hammer", 1),
    Equipment("Crowbar", 5, is_ours=True),
    Equipment("Shovel", 6, is_ours=True),
    Equipment("Pickaxe", 10, is_ours=True),
    Equipment("Thieves’ tools", 1, is_ours=True),
    Equipment("Mirror", Fraction("0.5")),
    Equipment("Whistle", Fraction("0.1"), is_ours=True),
    Equipment("Horn", 5),
    Equipment("Lute", 35),
    Equipment("Ink", Fraction("0.2"), is_ours=True),
    Equipment("Quill", Fraction("0.1"), is_ours=True),
]
CAMP_GEAR = [
    Equipment("Waterskin (full)", 5),
    Equipment("Waterskin (empty)", Fraction("0.5")),
    Equipment("Wineskin (full)", 5),
    Equipment("Wineskin (empty)", Fraction("0.5")),
    Equipment("Bedroll", 5, is_ours=True),
    Equipment("Blanket", 3, is_ours=True),
    Equipment("Tent", 20, is_ours=True),
    Equipment("Cooking pot", 5, is_ours=True),
]
SPELLCASTING_GEAR = [
    Equipment("Holy symbol", Fraction("0.5"), is_ours=True),
    Equipment("Spell book", 20),
    Equipment("Travelling spell book", 6),
]
VALUABLES = [
    Equipment("Ring", Fraction("0.1")),
    Equipment("Amulet", Fraction("0.5"), is_ours=True),
    Equipment("Wand", 3),
    Equipment("Rod", 6),
    Equipment("Gem", Fraction("0.1")),
    Equipment("Jewellery", Fraction("0.5")),
]
COINS = [
    Equipment("Coin", COIN_WEIGHT),
    Equipment("Platinum pieces", COIN_WEIGHT, worth=5),
    Equipment("Gold pieces", COIN_WEIGHT, worth=1),
    Equipment("Electrum pieces", COIN_WEIGHT, worth=Fraction(1, 2)),
    Equipment("Silver pieces", COIN_WEIGHT, worth=Fraction(1, 20)),
    Equipment("Copper pieces", COIN_WEIGHT, worth=Fraction(1, 200)),
]

EQUIPMENT = build_catalogue(
    worn(ARMOUR + HELMETS_AND_SHIELDS + CLOTHING + TACK),
    containers(CONTAINERS),
    weapons(WEAPONS + supplies(AMMUNITION)),
    supplies(SUPPLIES),
    TOOLS,
    CAMP_GEAR,
    SPELLCASTING_GEAR,
    treasure(VALUABLES),
    coins(COINS),
)
GOLD = EQUIPMENT["Gold pieces"]

KITS = {
    "Dungeon kit": "Backpack (3 Torch, Tinderbox, Rope (50 ft), 6 Iron spike, Iron rations (a week)), "
    "Waterskin (full)",
    "Fighter’s kit": "Chain mail, Helmet, Large shield, Long sword, Dagger",
    "Cleric’s kit": "Scale mail, Small shield, Mace, Holy symbol, Holy water",
    "Magic-user’s kit": "Robe, Quarterstaff, Dagger, Travelling spell book, Belt pouch (Ink, Quill)",
    "Thief’s kit": "Leather armour, Short sword, Sling, Belt pouch (12 Sling bullet), Thieves’ tools",
}


def coin_step(system: System) -> Step:
    """Return the ruling on weights, with that of a gold piece."""
    weight = Fraction(system.coin.weight)
    money = f"{number(1 / weight)} coins to the pound" if weight else "gold that weighs nothing"
    step = ruling(f"Unless the GM changes them, weights come from the equipment list, with {money}.")
    book = f"{COINS_PER_POUND} to the pound"
    return system.equipment_table.mark(step, system.ruleset, "weight", row=GOLD.key, book=book)
