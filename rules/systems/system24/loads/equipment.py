"""Equipment, weighed in pounds. The playtest lists none, so every figure is ours."""

from dataclasses import replace
from fractions import Fraction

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

COIN_WEIGHT = Fraction(1, 50)

ARMOUR = [
    Equipment("Padded coat (light armour)", 8, counts_as="light_armour"),
    Equipment("Leather armour (light armour)", 12, counts_as="light_armour", synonyms=["light armour"]),
    Equipment("Studded leather (light armour)", 15, counts_as="light_armour"),
    Equipment(
        "Mail shirt (medium armour)",
        25,
        counts_as="medium_armour",
        synonyms=["medium armour", "chain", "chain mail"],
    ),
    Equipment("Brigandine (medium armour)", 22, counts_as="medium_armour"),
    Equipment("Scale mail (medium armour)", 30, counts_as="medium_armour"),
    Equipment("Breastplate (medium armour)", 20, counts_as="medium_armour"),
    Equipment("Splint mail (heavy armour)", 45, counts_as="heavy_armour", synonyms=["banded mail"]),
    Equipment("Plate harness (heavy armour)", 55, counts_as="heavy_armour", synonyms=["heavy armour"]),
    Equipment("Helmet", 4),
    Equipment("Shield", 8),
    Equipment("Buckler", 3),
]
CLOTHING = [
    Equipment("Clothes", 3),
    Equipment("Robe", 3),
    Equipment("Cloak", 3),
    Equipment("Boots", 3),
    Equipment("Shoes", 1),
    Equipment("Belt", Fraction("0.5")),
    Equipment("Hat", Fraction("0.5")),
    Equipment("Gloves", Fraction("0.25")),
]
TACK = [
    Equipment("Saddle", 25),
    Equipment("Bridle", 2),
    Equipment("Barding", 70),
]
CONTAINERS = [
    Equipment("Backpack", 3, counts_as="pack"),
    Equipment("Light pack", 3, counts_as="light_pack", synonyms=["light backpack"]),
    Equipment("Medium pack", 3, counts_as="medium_pack", synonyms=["medium backpack"]),
    Equipment("Heavy pack", 3, counts_as="heavy_pack", synonyms=["heavy backpack"]),
    Equipment("Satchel", 1, counts_as="pack"),
    Equipment("Sack", Fraction("0.5")),
    Equipment("Belt pouch", Fraction("0.5"), is_small=True),
    Equipment("Quiver", 1, is_small=True),
    Equipment("Bolt case", 1, is_small=True),
    Equipment("Scroll case", Fraction("0.5"), is_small=True),
    Equipment("Saddlebags", 8),
    Equipment("Chest", 25),
    Equipment("Barrel", 30),
]
WEAPONS = [
    Equipment("Dagger", 1),
    Equipment("Short sword", 2),
    Equipment("Sword", 3),
    Equipment("Rapier", 2),
    Equipment("Bastard sword", 4),
    Equipment("Greatsword", 6),
    Equipment("Axe", 3),
    Equipment("Great axe", 7),
    Equipment("Mace", 4),
    Equipment("War hammer", 4),
    Equipment("Flail", 4),
    Equipment("Morning star", 4),
    Equipment("Club", 2),
    Equipment("Staff", 4),
    Equipment("Spear", 4),
    Equipment("Javelin", 2),
    Equipment("Halberd", 7),
    Equipment("Pike", 10),
    Equipment("Lance", 8),
    Equipment("Whip", 2),
    Equipment("Net", 3),
    Equipment("Bow", 2),
    Equipment("Longbow", 3),
    Equipment("Crossbow", 8),
    Equipment("Sling", Fraction("0.25")),
]
AMMUNITION = [
    Equipment("Arrow", Fraction("0.15")),
    Equipment("Bolt", Fraction("0.15")),
    Equipment("Sling stone", Fraction("0.1")),
    Equipment("Dart", Fraction("0.25")),
]
SUPPLIES = [
    Equipment("Torch", 1, light=Light.TORCH),
    Equipment("Oil (a pint)", 1, light=Light.OIL),
    Equipment("Candle", Fraction("0.1")),
    Equipment("Piton", Fraction("0.5")),
    Equipment("Stake", Fraction("0.25")),
    Equipment("Caltrop", Fraction("0.1")),
    Equipment("Chalk", Fraction("0.05")),
    Equipment("Bandage", Fraction("0.1")),
    Equipment("Parchment", Fraction("0.02")),
    Equipment("Rations (a week)", 10, food_days=7),
    Equipment("Food (a day)", 2, food_days=1),
    Equipment("Fodder (a day)", 10),
    Equipment("Wine", 3),
    Equipment("Ale", 2),
    Equipment("Herbs", Fraction("0.1")),
    Equipment("Holy water", Fraction("0.5")),
    Equipment("Potion", Fraction("0.5")),
    Equipment("Scroll", Fraction("0.1")),
]
TOOLS = [
    Equipment("Lantern", 2, light=Light.LANTERN),
    Equipment("Tinderbox", Fraction("0.5")),
    Equipment("Rope (50 ft)", 8, feet=50),
    Equipment("Pole (10 ft)", 7, feet=10, synonyms=["ten-foot pole"]),
    Equipment("Chain (10 ft)", 10, feet=10),
    Equipment("Ladder (10 ft)", 20, feet=10),
    Equipment("Twine (100 ft)", Fraction("0.5"), feet=100),
    Equipment("Grappling hook", 4),
    Equipment("Hammer", 2),
    Equipment("Sledgehammer", 10),
    Equipment("Crowbar", 5),
    Equipment("Shovel", 5),
    Equipment("Pickaxe", 8),
    Equipment("Thieves’ tools", 1),
    Equipment("Healer’s kit", 3),
    Equipment("Mirror", Fraction("0.5")),
    Equipment("Spyglass", 1),
    Equipment("Manacles", 3),
    Equipment("Lock", 1),
    Equipment("Whistle", Fraction("0.1")),
    Equipment("Horn", 2),
    Equipment("Lute", 3),
    Equipment("Flute", 1),
    Equipment("Ink", Fraction("0.1")),
    Equipment("Quill", Fraction("0.01")),
    Equipment("Book", 3),
]
CAMP_GEAR = [
    Equipment("Waterskin (full)", 5),
    Equipment("Waterskin (empty)", Fraction("0.5")),
    Equipment("Wineskin (full)", 5),
    Equipment("Wineskin (empty)", Fraction("0.5")),
    Equipment("Bedroll", 5),
    Equipment("Blanket", 3),
    Equipment("Tent", 20),
    Equipment("Cooking pot", 5),
    Equipment("Mess kit", 1),
    Equipment("Fishing line", Fraction("0.25")),
]
SPELLCASTING_GEAR = [
    Equipment("Holy symbol", Fraction("0.5")),
    Equipment("Spell book", 4),
]
VALUABLES = [
    Equipment("Ring", Fraction("0.02")),
    Equipment("Amulet", Fraction("0.1")),
    Equipment("Wand", Fraction("0.5")),
    Equipment("Rod", 2),
    Equipment("Gem", Fraction("0.02")),
    Equipment("Jewellery", Fraction("0.25")),
]
MONEY = [
    Equipment("Coin", COIN_WEIGHT),
    Equipment("Gold coins", COIN_WEIGHT, worth=1),
    Equipment("Silver coins", COIN_WEIGHT, worth=Fraction(1, 10)),
    Equipment("Copper coins", COIN_WEIGHT, worth=Fraction(1, 100)),
]

THINGS = [
    *worn(ARMOUR + CLOTHING + TACK),
    *containers(CONTAINERS),
    *weapons(WEAPONS + supplies(AMMUNITION)),
    *supplies(SUPPLIES),
    *TOOLS,
    *CAMP_GEAR,
    *SPELLCASTING_GEAR,
    *treasure(VALUABLES),
    *coins(MONEY),
]
EQUIPMENT = build_catalogue(replace(thing, is_ours=True) for thing in THINGS)
COINS = EQUIPMENT["Gold coins"]

KITS = {
    "Traveller’s kit": "Cloak, Backpack (Bedroll, Tinderbox, 3 Food (a day)), Waterskin (full)",
    "Climber’s kit": "Backpack (Rope (50 ft), Grappling hook, 10 Piton, Hammer)",
    "Soldier’s kit": "Mail shirt (medium armour), Helmet, Shield, Sword, Dagger",
    "Scout’s kit": "Leather armour (light armour), Bow, Quiver (20 Arrow), Dagger",
}
