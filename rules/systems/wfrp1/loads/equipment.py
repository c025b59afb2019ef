"""Equipment, in points of encumbrance. The figures are the core book's, but for those marked as ours."""

from dataclasses import replace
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
from rules.text.words import number

LEATHER_AND_SHIELDS = [
    Equipment("Leather jerkin", 40),
    Equipment("Leather jacket", 50),
    Equipment("Leather coif", 10, synonyms=["leather skullcap", "leather cap", "leather helmet"]),
    Equipment("Shield", 50),
    Equipment("Buckler", 10),
]
MAIL_AND_PLATE = [
    Equipment("Mail shirt", 60, synonyms=["chain", "chain mail"]),
    Equipment("Sleeved mail shirt", 80, synonyms=["sleeved chain shirt", "sleeved chain mail shirt"]),
    Equipment("Mail coat", 80, synonyms=["chain mail coat"]),
    Equipment("Sleeved mail coat", 100, synonyms=["sleeved chain coat", "sleeved chain mail coat"]),
    Equipment("Mail coif", 30, synonyms=["coif", "chain coif", "chain mail coif"]),
    Equipment("Mail sleeves", 40, synonyms=["chain sleeves", "mail bracers"]),
    Equipment("Mail leggings", 60, synonyms=["chain leggings", "chain mail leggings"]),
    Equipment("Breastplate", 75),
    Equipment("Back plate", 75),
    Equipment("Plate leggings", 60, synonyms=["greaves", "cuisses and greaves"]),
    Equipment("Vambraces", 30, synonyms=["plate bracers", "bracers"]),
    Equipment("Gauntlets", 10, synonyms=["plate gauntlets"]),
    Equipment("Pot helmet", 30),
    Equipment("Knight’s helm", 40, synonyms=["plate helmet"]),
    # The book sells plate only by the piece. This is one of each, under a knight's helm.
    Equipment("Full plate armour", 290, is_ours=True),
]
CLOTHING = [
    Equipment("Clothes", 10, synonyms=["doublet", "smock"], is_ours=True),
    Equipment("Robe", 20),
    Equipment("Cloak", 10),
    Equipment("Overcoat", 15, synonyms=["coat"]),
    Equipment("Boots", 10),
    Equipment("Riding boots", 12),
    Equipment("Shoes", 5),
    Equipment("Belt", 1),
    Equipment("Hat", 1),
    Equipment("Gloves", 1, is_ours=True),
]
TACK = [
    Equipment("Saddle", 50, is_ours=True),
    Equipment("Bridle", 20, is_ours=True),
    Equipment("Barding", 300, is_ours=True),
]
CONTAINERS = [
    Equipment("Backpack", 20),
    Equipment("Sack", 7),
    Equipment("Sling bag", 5),
    Equipment("Pouch", 1, is_small=True),
    Equipment("Purse", 1, is_small=True),
    Equipment("Quiver", 15, is_small=True),
    Equipment("Bolt case", 15, is_ours=True, is_small=True),
    Equipment("Scroll case", 2, is_small=True),
    Equipment("Saddlebag", 5),
    Equipment("Chest", 100, is_ours=True),
]
WEAPONS = [
    Equipment("Dagger", 10),
    Equipment("Sword", 60),
    Equipment("Hand weapon", 50, synonyms=["cutlass"], is_ours=True),
    Equipment("Rapier", 40),
    Equipment("Bastard sword", 100),
    Equipment("Two-handed sword", 250),
    Equipment("Hand axe", 50),
    Equipment("Two-handed axe", 75),
    Equipment("Mace", 50),
    Equipment("Warhammer", 75),
    Equipment("Two-handed warhammer", 200, synonyms=["two-handed hammer", "great hammer"]),
    Equipment("Club", 40),
    Equipment("Flail", 60),
    Equipment("Morning star", 125),
    Equipment("Knuckleduster", 1),
    Equipment("Quarterstaff", 50),
    Equipment("Spear", 50),
    Equipment("Halberd", 175),
    Equipment("Lance", 100),
    Equipment("Whip", 30),
    Equipment("Net", 30),
    Equipment("Javelin", 30),
    Equipment("Throwing axe", 40),
    Equipment("Short bow", 75),
    Equipment("Bow", 80),
    Equipment("Longbow", 90),
    Equipment("Elf bow", 100),
    Equipment("Crossbow", 120),
    Equipment("Crossbow pistol", 25, synonyms=["hand crossbow"]),
    Equipment("Sling", 10),
    Equipment("Pistol", 25, synonyms=["duelling pistol"]),
    Equipment("Blunderbuss", 50),
]
AMMUNITION = [
    Equipment("Arrow", 2),
    Equipment("Bolt", 2),
    Equipment("Sling stone", 1, is_ours=True),
    Equipment("Firearm ball", 1, synonyms=["shot", "firearm shot", "pistol ball", "lead ball"]),
    Equipment("Gunpowder (a shot)", 1, synonyms=["powder", "black powder"]),
]
SUPPLIES = [
    Equipment("Torch", 5, light=Light.TORCH),
    Equipment("Oil (a pint)", 5, light=Light.OIL),
    Equipment("Candle", Fraction("0.417")),  # 5 a dozen
    Equipment("Iron spike", 5),
    Equipment("Parchment", Fraction("0.1"), is_ours=True),
    Equipment("Iron rations (a week)", 50, food_days=7),
    Equipment("Food (a day)", 10, food_days=1),
    Equipment("Ale (a pint)", 2),
    Equipment("Wine (a bottle)", 5, synonyms=["spirits", "brandy"]),
    Equipment("Herbs", 1, synonyms=["healing poultice"], is_ours=True),
    Equipment("Holy water", 5, is_ours=True),
    Equipment("Potion", 5, is_ours=True),
    Equipment("Scroll", 1, is_ours=True),
]
TOOLS = [
    Equipment("Lantern", 20, light=Light.LANTERN),
    Equipment("Storm lantern", 30, light=Light.LANTERN),
    Equipment("Tinderbox", 5),
    Equipment("Rope (a yard)", 10, feet=3),
    Equipment("Pole (a yard)", 10, feet=3),
    Equipment("Chain (a yard)", 50, feet=3),
    Equipment("Grappling hook", 20),
    Equipment("Small hammer", 10, is_ours=True),
    Equipment("Crowbar", 20),
    Equipment("Spade", 20),
    Equipment("Pickaxe", 40, is_ours=True),
    Equipment("Lock picks", 20),
    Equipment("Trade tools", 40, synonyms=["artisan’s tools", "tools", "tool kit"]),
    Equipment("Medical instruments", 50),
    Equipment("Manacles", 20),
    Equipment("Snare", 5, synonyms=["animal trap"]),
    Equipment("Mirror", 2, is_ours=True),
    Equipment("Coach horn", 30),
    Equipment("Lute", 30),
    Equipment("Writing equipment", 5),
    Equipment("Book", 35),
]
CAMP_GEAR = [
    Equipment("Waterskin", 1),
    Equipment("Waterskin (full)", 30, synonyms=["water", "skin of water", "water flask"], is_ours=True),
    Equipment("Wineskin (full)", 10, is_ours=True),
    Equipment("Wineskin (empty)", 1, is_ours=True),
    Equipment("Blanket", 10),
    Equipment("Tent", 100, is_ours=True),
    Equipment("Cooking pot", 20),
    Equipment("Cutlery", 2),
    Equipment("Tankard", 5),
    Equipment("Fish hook and line", 2),
    Equipment("Pack of cards", 1),
]
SPELLCASTING_GEAR = [
    Equipment("Holy symbol", 5, is_ours=True),
    Equipment("Grimoire", 50, is_ours=True),
]
VALUABLES = [
    Equipment("Ring", Fraction("0.1"), is_ours=True),
    Equipment("Amulet", 1, is_ours=True),
    Equipment("Wand", 5, is_ours=True),
    Equipment("Rod", 20, is_ours=True),
    Equipment("Gem", Fraction("0.1"), is_ours=True),
    Equipment("Jewellery", 1, is_ours=True),
]
# The equipment list gives no weight for money.
COINS = [
    Equipment("Coin", 1, is_ours=True),
    Equipment("Gold crowns", 1, worth=1, synonyms=["gc", "crown"], is_ours=True),
    Equipment("Silver shillings", 1, worth=Fraction(1, 20), synonyms=["ss", "shilling"], is_ours=True),
    Equipment(
        "Brass pennies",
        1,
        worth=Fraction(1, 240),
        synonyms=["bp", "penny", "pennies", "pence", "brass", "brass penny", "brass coins"],
        is_ours=True,
    ),
]

# Without the shared synonyms, so that the 2nd edition can add things before those are given out.
THINGS = [
    *worn(LEATHER_AND_SHIELDS),
    *worn(replace(piece, counts_as="metal_armour") for piece in MAIL_AND_PLATE),
    *worn(CLOTHING + TACK),
    *containers(CONTAINERS),
    *weapons(WEAPONS + supplies(AMMUNITION)),
    *supplies(SUPPLIES),
    *TOOLS,
    *CAMP_GEAR,
    *SPELLCASTING_GEAR,
    *treasure(VALUABLES),
    *coins(COINS),
]
EQUIPMENT = build_catalogue(THINGS)
CROWNS = EQUIPMENT["Gold crowns"]
SMALL_CHANGE = [(mark, Fraction(coin.worth)) for mark, coin in zip("sp", COINS[2:], strict=True)]

KITS = {
    "Warrior’s kit": "Clothes, Cloak, Boots, Pot helmet, Hand weapon, Dagger, "
    "Backpack (Blanket, Tinderbox, Cutlery, Tankard)",
    "Ranger’s kit": "Clothes, Cloak, Boots, Hat, Hand weapon, Dagger, Waterskin, "
    "Sling bag (Blanket, Tinderbox, Cutlery, Cooking pot)",
    "Rogue’s kit": "Clothes, Boots, Dagger, Lock picks, Purse, Sack",
    "Academic’s kit": "Clothes, Shoes, Dagger, Purse, Sling bag (Book, Writing equipment)",
}


def crown_step(system: System) -> Step:
    """Return the ruling on what a gold crown weighs."""
    step = ruling(
        f"A gold crown has an encumbrance of {number(system.coin.weight)}. "
        "The game’s list gives none for money."
    )
    return system.equipment_table.mark(step, system.ruleset, "weight", row=system.coin.key)
