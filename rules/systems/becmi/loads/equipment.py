"""Equipment, weighed in cn. The figures are the Rules Cyclopedia's, but for those marked as ours."""

from fractions import Fraction

from rules.calculators.calculator import Step, added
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
from rules.text.words import listed

ARMOUR = [
    Equipment("Leather armour", 200),
    Equipment("Scale mail", 300),
    Equipment("Chain mail", 400, synonyms=["chain"]),
    Equipment("Banded mail", 450),
    Equipment("Plate armour", 500),
    Equipment("Suit armour", 750),
    Equipment("Shield", 100, is_held=True),
    Equipment("Helmet", 30, is_ours=True),
]
CLOTHING = [
    Equipment("Clothes", 20, weightless_when_worn=True, synonyms=["fine clothes", "middle-class clothes"]),
    Equipment("Extravagant clothes", 30, weightless_when_worn=True),
    Equipment("Long cloak", 15, weightless_when_worn=True),
    Equipment("Short cloak", 10, weightless_when_worn=True),
    Equipment("Boots", 10, weightless_when_worn=True),
    Equipment("Riding boots", 15, weightless_when_worn=True),
    Equipment("Shoes", 8, weightless_when_worn=True),
    Equipment("Belt", 5, weightless_when_worn=True),
    Equipment("Hat", 3),
    Equipment("Gloves", 5, is_ours=True),
]
TACK = [
    Equipment("Saddle", 300, synonyms=["saddle and tack", "saddle and bridle"]),
    Equipment("Bridle", 20, is_ours=True),
    Equipment("Barding", 600, is_ours=True),
]
CONTAINERS = [
    Equipment("Backpack", 20, capacity=400),
    Equipment("Small sack", 1, capacity=200),
    Equipment("Large sack", 5, capacity=600),
    Equipment("Belt pouch", 2, capacity=50, is_small=True),
    Equipment("Quiver", 5, capacity=10, is_small=True),
    Equipment("Bolt case", 5, is_ours=True, is_small=True),
    Equipment("Scroll case", 5, is_ours=True, is_small=True),
    Equipment("Saddlebags", 100, capacity=800),
    Equipment("Chest", 250, is_ours=True),
    Equipment("Barrel", 300, is_ours=True),
    Equipment("Bag of holding", 600, capacity=10_000, has_weightless_contents=True),
]
WEAPONS = [
    Equipment("Dagger", 10),
    Equipment("Short sword", 30),
    Equipment("Sword", 60),
    Equipment("Bastard sword", 80),
    Equipment("Two-handed sword", 100),
    Equipment("Hand axe", 30),
    Equipment("Battle axe", 60),
    Equipment("Mace", 30),
    Equipment("War hammer", 50),
    Equipment("Throwing hammer", 25),
    Equipment("Flail", 50, synonyms=["morning star"], is_ours=True),
    Equipment("Club", 50),
    Equipment("Blackjack", 5),
    Equipment("Cestus", 10),
    Equipment("Staff", 40),
    Equipment("Spear", 30),
    Equipment("Javelin", 20),
    Equipment("Trident", 25),
    Equipment("Polearm", 150),
    Equipment("Halberd", 150),
    Equipment("Pike", 80),
    Equipment("Poleaxe", 120),
    Equipment("Lance", 180),
    Equipment("Whip (15 ft)", 150, feet=15),
    Equipment("Net", 36),
    Equipment("Bola", 5),
    Equipment("Short bow", 20),
    Equipment("Long bow", 30),
    Equipment("Light crossbow", 50),
    Equipment("Heavy crossbow", 80),
    Equipment("Sling", 20),
    Equipment("Blowgun", 6),
]
AMMUNITION = [
    Equipment("Arrow", Fraction("0.5")),
    Equipment("Quarrel", Fraction("0.333")),
    Equipment("Sling stone", Fraction("0.2")),
    Equipment("Blowgun dart", Fraction("0.2")),
    Equipment("Dart", 5, is_ours=True),
]
SUPPLIES = [
    Equipment("Torch", 20, light=Light.TORCH),
    Equipment("Oil", 10, light=Light.OIL),
    Equipment("Candle", 1, is_ours=True),
    Equipment("Iron spike", 5),
    Equipment("Stake", 2, is_ours=True),
    Equipment("Caltrop", 1, is_ours=True),
    Equipment("Chalk", 1, is_ours=True),
    Equipment("Bandage", 1, is_ours=True),
    Equipment("Parchment", 1, is_ours=True),
    Equipment("Iron rations (a week)", 70, food_days=7),
    Equipment("Standard rations (a week)", 200, food_days=7),
    Equipment("Fodder (a day)", 100, is_ours=True),
    Equipment("Wine", 30),
    Equipment("Ale", 30, is_ours=True),
    Equipment("Garlic", 1),
    Equipment("Wolfsbane", 1),
    Equipment("Herbs", 1, is_ours=True),
    Equipment("Holy water", 1),
    Equipment("Potion", 10, is_ours=True),
    Equipment("Scroll", 1, is_ours=True),
]
TOOLS = [
    Equipment("Lantern", 30, light=Light.LANTERN),
    Equipment("Tinderbox", 5),
    Equipment("Rope (50 ft)", 50, feet=50),
    Equipment("Pole", 100, feet=10, synonyms=["ten-foot pole"]),
    Equipment("Chain (10 ft)", 100, feet=10, is_ours=True),
    Equipment("Ladder (10 ft)", 200, feet=10, is_ours=True),
    Equipment("Twine (100 ft)", 5, feet=100, is_ours=True),
    Equipment("Grappling hook", 80),
    Equipment("Small hammer", 10),
    Equipment("Stakes and mallet", 10),
    Equipment("Mallet", 4, is_ours=True),
    Equipment("Sledgehammer", 100, is_ours=True),
    Equipment("Chisel", 10, is_ours=True),
    Equipment("Crowbar", 50, is_ours=True),
    Equipment("Shovel", 50, is_ours=True),
    Equipment("Pickaxe", 80, is_ours=True),
    Equipment("Thieves’ tools", 10),
    Equipment("Mirror", 5),
    Equipment("Manacles", 20, is_ours=True),
    Equipment("Lock", 10, is_ours=True),
    Equipment("Key", 1, is_ours=True),
    Equipment("Whistle", 1, is_ours=True),
    Equipment("Horn", 20, is_ours=True),
    Equipment("Lute", 50, is_ours=True),
    Equipment("Flute", 10, is_ours=True),
    Equipment("Ink", 2, is_ours=True),
    Equipment("Quill", 1, is_ours=True),
    Equipment("Book", 30, is_ours=True),
]
CAMP_GEAR = [
    Equipment("Waterskin (full)", 30),
    Equipment("Waterskin (empty)", 5),
    Equipment("Wineskin (full)", 30),
    Equipment("Wineskin (empty)", 5),
    Equipment("Bedroll", 50, is_ours=True),
    Equipment("Blanket", 30, is_ours=True),
    Equipment("Tent", 200, is_ours=True),
    Equipment("Cooking pot", 50, is_ours=True),
    Equipment("Mess kit", 10, is_ours=True),
    Equipment("Fishing line", 2, is_ours=True),
    Equipment("Canoe (carried alone)", 1000),
    Equipment("Canoe (one end of it)", 300),
]
SPELLCASTING_GEAR = [
    Equipment("Holy symbol", 1),
    Equipment("Spell book", 200, is_ours=True),
]
VALUABLES = [
    Equipment("Ring", 1, is_ours=True),
    Equipment("Amulet", 1, is_ours=True),
    Equipment("Wand", 10, is_ours=True),
    Equipment("Rod", 20, is_ours=True),
    Equipment("Gem", 1, is_ours=True),
    Equipment("Jewellery", 10, is_ours=True),
]
COINS = [
    Equipment("Coin", 1),
    Equipment("Platinum coins", 1, worth=5),
    Equipment("Gold coins", 1, worth=1),
    Equipment("Electrum coins", 1, worth=Fraction(1, 2)),
    Equipment("Silver coins", 1, worth=Fraction(1, 10)),
    Equipment("Copper coins", 1, worth=Fraction(1, 100)),
]

EQUIPMENT = build_catalogue(
    worn(ARMOUR + CLOTHING + TACK),
    containers(CONTAINERS),
    weapons(WEAPONS + supplies(AMMUNITION)),
    supplies(SUPPLIES),
    TOOLS,
    CAMP_GEAR,
    SPELLCASTING_GEAR,
    treasure(VALUABLES),
    coins(COINS),
)

KITS = {
    "Dungeon kit": "Backpack (6 Torch, Tinderbox, Rope (50 ft), 12 Iron spike, Small hammer, "
    "Iron rations (a week)), Waterskin (full)",
    "Wilderness kit": "Backpack (Bedroll, Tinderbox, Rope (50 ft), 2 Iron rations (a week)), "
    "Waterskin (full), Long cloak",
    "Fighter’s kit": "Chain mail, Shield, Sword, Dagger",
    "Cleric’s kit": "Chain mail, Shield, Mace, Holy symbol, Holy water",
    "Thief’s kit": "Leather armour, Short sword, Short bow, Quiver (20 Arrow), Thieves’ tools",
}


def weightless_wear_step(system: System) -> Step:
    """Return the rule on what weighs nothing while it is worn."""
    usual = "clothes, cloaks, footwear and belts"
    step = added(f"{usual.capitalize()} weigh nothing while they are worn.")
    table, column = system.equipment_table, "weightless_when_worn"
    if changed := table.changed_in(column, system.ruleset):
        names = listed([thing.name for thing in system.equipment if thing.weightless_when_worn], 12)
        step = added(f"What weighs nothing while it is worn: {names or 'nothing'}.")
        return table.mark(step, system.ruleset, column, row=changed[0], book=usual)
    return step
