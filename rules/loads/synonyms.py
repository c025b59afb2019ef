"""The other names by which gear goes in every system.

The reader of gear ignores case, plurals, hyphens, spacing, word order and American spelling, and knows
materials and colours, so no name is here for the sake of those.
"""

import re
from collections.abc import Mapping, Sequence

# Each row names one thing, or things so alike that one can stand in for the rest. A name that a catalogue
# does not list means the first in its row that it does; if it is in several rows, the earliest decides.
ALIKE = [
    # Armour
    "leather armour, leather jerkin, leather, jerkin, boiled leather, hardened leather, cuir bouilli",
    "leather jacket, leather armour, leather jack, leather coat, buff coat",
    "padded armour, padded coat, padded, gambeson, aketon, quilted armour, arming doublet",
    "studded leather, studded leather armour, studded armour, studded",
    "scale mail, scale armour, scale mail armour, scale, lamellar, lamellar armour",
    "chain mail, mail shirt, chain armour, chain mail armour, mail, mail armour, chain shirt, byrnie",
    "mail coat, chain mail, hauberk, mail hauberk, chain hauberk, chain coat, coat of mail",
    "mail shirt, chain mail, chain mail shirt, mail vest, haubergeon",
    "banded mail, banded armour, banded mail armour, banded",
    "splint mail, splint armour, splinted mail, splinted armour, splint",
    "ring mail, ring armour, ring mail armour",
    "suit armour, full plate, full plate armour, plate harness, full plate mail, suit of armour",
    "plate armour, plate mail, plate harness, full plate armour, plate, plate mail armour, suit of plate",
    "breastplate, cuirass, chest plate",
    "helmet, pot helmet, helm, small helmet, small helm, open helm, pot helm, steel cap, bascinet, sallet",
    "great helm, knight’s helm, helmet, great helmet, full helm, full helmet, closed helm, visored helm",
    "shield, small shield, medium shield, round shield, heater shield, light shield, targe, buckler",
    "large shield, shield, kite shield, heavy shield, tower shield",
    # Clothing
    "clothes, ordinary clothing, clothing, set of clothes, suit of clothes, change of clothes, outfit, garb",
    "clothes, ordinary clothing, common clothes, travelling clothes, traveller’s clothes, spare clothes",
    "clothes, ordinary clothing, tunic, shirt, breeches, trousers, dress, uniform, livery, rags, costume",
    "clothes, ordinary clothing, pants, tunic and pants, tunic and trousers, shirt and breeches",
    "extravagant clothes, fine clothes, clothes, ordinary clothing, noble’s garb, finery",
    "robe, clothes, vestments, habit, cassock, gown, long robe",
    "cloak, long cloak, hooded cloak, travelling cloak, winter cloak, heavy cloak, mantle, coat, overcoat",
    "short cloak, cloak, cape, tabard, surcoat",
    "boots, low boots, soft boots, walking boots, travelling boots",
    "riding boots, hard boots, boots, high boots, heavy boots, high hard boots",
    "shoes, boots, sandals, slippers",
    "hat, cap, hood, wide-brimmed hat",
    "gloves, mittens, heavy gloves, gauntlets",
    "belt, girdle, baldric, sash",
    # Weapons
    "dagger, knife, dirk, stiletto, poniard, hunting knife, small knife, main gauche",
    "throwing knife, dagger, throwing dagger",
    "sword, long sword, normal sword, arming sword, one-handed sword, broadsword",
    "scimitar, sword, sabre, cutlass, falchion",
    "rapier, sword, foil",
    "short sword, sword, gladius",
    "bastard sword, hand-and-a-half sword",
    "two-handed sword, greatsword, 2-handed sword, 2h sword, two-hander, zweihander, claymore",
    "hand axe, axe, hatchet, small axe, throwing axe, wood axe, tomahawk",
    "battle axe, axe, hand axe, war axe",
    "two-handed axe, battle axe, great axe",
    "mace, footman’s mace, heavy mace, flanged mace",
    "horseman’s mace, mace, light mace",
    "war hammer, battle hammer",
    "throwing hammer, light hammer",
    "flail, footman’s flail, heavy flail",
    "club, cudgel, truncheon, shillelagh",
    "blackjack, sap, cosh",
    "staff, quarterstaff, walking staff, walking stick, stave",
    "spear, short spear, boar spear, long spear",
    "javelin, throwing spear",
    "polearm, halberd, glaive, bill, billhook, guisarme, bardiche, voulge, partisan, ranseur",
    "pike, awl pike",
    "lance, medium lance",
    "whip, bullwhip",
    "bow, short bow, normal bow, hunting bow",
    "short bow, bow, composite short bow",
    "long bow, composite long bow, war bow, composite bow",
    "crossbow, light crossbow",
    "heavy crossbow, crossbow, arbalest",
    "blowgun, blowpipe",
    "arrow, silver-tipped arrow, flight arrow, sheaf arrow",
    "bolt, quarrel, crossbow bolt, crossbow quarrel, light bolt, light quarrel",
    "sling stone, stone, sling bullet, bullet, sling shot, sling pellet, pebble",
    "dart, throwing dart",
    # Containers
    "backpack, pack, rucksack, knapsack, haversack",
    "satchel, sling bag, backpack, shoulder bag",
    "large sack, sack, big sack, large bag",
    "small sack, sack, small bag, bag",
    "belt pouch, pouch, small pouch, small belt pouch, component pouch, spell component pouch",
    "large belt pouch, belt pouch, pouch, large pouch",
    "purse, belt pouch, pouch, coin purse, coin pouch, money pouch, money bag, money belt",
    "quiver, arrow quiver",
    "bolt case, quarrel case, crossbow bolt case, bolt quiver, case",
    "scroll case, map case, scroll tube, map tube, map or scroll case",
    "chest, small chest, coffer, strongbox",
    "large chest, trunk",
    "barrel, cask, keg",
    "saddlebags, panniers, large saddlebags",
    # Light
    "lantern, hooded lantern, bullseye lantern, storm lantern, lamp",
    "oil, oil flask, lamp oil, lantern oil, burning oil, flaming oil, military oil, oil can",
    "tinderbox, flint and steel, flint and tinder, flint, tinder, firesteel",
    "candle, taper, tallow candle, wax candle",
    # Tools
    "rope, hemp rope, hempen rope, silk rope, climbing rope, coil of rope",
    "twine, string, cord, ball of twine, ball of string",
    "grappling hook, grapnel, grapple, grappling iron",
    "iron spike, spike, piton, door spike",
    "small hammer, hammer, mallet",
    "sledgehammer, sledge, maul",
    "crowbar, pry bar, jemmy",
    "shovel, spade",
    "pickaxe, pick, mining pick, miner’s pick, mattock",
    "thieves’ tools, lock picks, thief’s tools, thieves’ picks, thieves’ picks and tools, thieves’ kit",
    "thieves’ tools, lock picks, thieving tools, burglar’s tools",
    "mirror, hand mirror, small mirror, hand-sized mirror, pocket mirror, looking glass",
    "manacles, shackles, handcuffs, fetters",
    "lock, padlock, lock and key",
    "whistle, signal whistle",
    "horn, hunting horn, signal horn, coach horn",
    "lute, mandolin, lyre, fiddle, musical instrument",
    "flute, pipes, recorder, panpipes",
    "stakes and mallet, stakes (3) and mallet",
    "chalk, stick of chalk, piece of chalk",
    "spyglass, telescope",
    "healer’s kit, healing kit, first aid kit, medical kit, medical instruments",
    "parchment, paper, vellum, sheet of parchment, sheet of paper, map, letter",
    "ink, ink pot, inkwell",
    "quill, pen, quill pen, ink pen",
    "writing kit, writing equipment, writing materials, quill and ink, pen and ink",
    "book, journal, diary, notebook, prayer book, holy book, ledger",
    "dice, bone dice, dice set",
    "playing cards, cards, deck of cards, pack of cards",
    # Camp, food and drink
    "bedroll, blanket, sleeping bag, sleeping roll, bedding",
    "blanket, winter blanket",
    "tent, small tent, two-person tent, two-man tent, one-man tent, one-person tent",
    "cooking pot, pot, cook pot, kettle, pan, frying pan, skillet",
    "mess kit, cutlery, cutlery set, eating utensils",
    "tankard, mug, cup",
    "fishing line, fishing tackle, hook and line, fish hook and line, fishing gear, fishing rod and tackle",
    "fishing line, fish hook and line, fishing rod, fishing pole",
    "iron rations, rations, trail rations, dry rations, dried rations, preserved rations, hardtack",
    "iron rations, rations, travel rations",
    "standard rations, rations, food, fresh rations, normal rations, unpreserved rations, fresh food",
    "waterskin, water, water bottle, water flask, canteen, skin of water",
    "waterskin, water/wine skin, waterskin/wineskin, skin for water or wine",
    "waterskin (full), waterskin, full waterskin",
    "waterskin (empty), empty waterskin",
    "wineskin, skin of wine",
    "wineskin (full), wineskin, full wineskin",
    "wineskin (empty), empty wineskin",
    "ale, beer, mead, cider",
    "bread, loaf, loaf of bread",
    "fodder, feed, horse feed, animal feed, oats",
    "wolfsbane, wolvesbane, aconite",
    "garlic, garlic bud, clove of garlic, head of garlic",
    "herbs, healing herbs, medicinal herbs, belladonna, mistletoe",
    # Holy and magical things, and treasure
    "holy symbol, religious symbol, unholy symbol, symbol, cross, crucifix, prayer beads",
    "holy water, blessed water, unholy water",
    "spell book, grimoire, book of spells, tome",
    "potion, healing potion, healing draught, draught, elixir, philtre, antidote, antitoxin",
    "scroll, spell scroll, protection scroll",
    "ring, signet ring",
    "amulet, talisman, medallion, pendant, charm, lucky charm, locket",
    "rod, sceptre",
    "gem, gemstone, jewel, precious stone, diamond, ruby, emerald, sapphire, pearl, opal, garnet, amethyst",
    "jewellery, piece of jewellery, necklace, bracelet, brooch, earring, torc, circlet",
    # Tack
    "saddle, riding saddle, pack saddle, war saddle",
    "bridle, bit and bridle, tack, harness",
    "barding, chain barding, chain mail barding, mail barding, horse armour",
    # Coins
    "platinum coins, platinum pieces, platinum, pp",
    "gold coins, gold pieces, gold crowns, gold, gp",
    "electrum coins, electrum pieces, electrum, ep",
    "silver coins, silver pieces, silver shillings, silver, sp",
    "copper coins, copper pieces, brass pennies, copper, cp",
]

# Each row has names for the very same thing. A price list that uses one of them means the catalogue's line,
# where a thing that is only alike, as a scimitar is to a sword, deserves a line of its own.
SAME = [
    "leather armour, leather",
    "padded armour, padded, gambeson, quilted armour",
    "studded leather, studded leather armour, studded armour",
    "scale mail, scale armour, scale mail armour",
    "chain mail, chain, chain armour, chain mail armour, mail armour",
    "mail shirt, chain shirt, chain mail shirt",
    "mail coat, chain coat, coat of mail, hauberk",
    "banded mail, banded armour, banded mail armour, banded",
    "splint mail, splint armour, splinted mail, splinted armour",
    "ring mail, ring armour, ring mail armour",
    "plate armour, plate mail, plate mail armour",
    "suit armour, suit of armour, full plate, full plate armour, plate harness",
    "breastplate, cuirass",
    "helmet, helm",
    "great helm, great helmet",
    "clothes, clothing, ordinary clothing, set of clothes, common clothes",
    "sword, normal sword, long sword, one-handed sword",
    "bastard sword, hand-and-a-half sword",
    "two-handed sword, greatsword, 2-handed sword, 2h sword",
    "hand axe, hatchet",
    "staff, quarterstaff",
    "blackjack, sap, cosh",
    "pike, awl pike",
    "bow, normal bow",
    "crossbow, light crossbow",
    "blowgun, blowpipe",
    "bolt, quarrel, crossbow bolt, crossbow quarrel",
    "backpack, pack, rucksack, knapsack",
    "belt pouch, pouch",
    "bolt case, quarrel case, crossbow bolt case",
    "scroll case, map case, scroll tube, map or scroll case",
    "oil, oil flask, lamp oil, lantern oil",
    "tinderbox, flint and steel, flint and tinder",
    "rope, hemp rope, hempen rope",
    "grappling hook, grapnel, grapple, grappling iron",
    "iron spike, spike, piton",
    "small hammer, hammer",
    "crowbar, pry bar",
    "pickaxe, mining pick, miner’s pick",
    "thieves’ tools, thief’s tools, thieves’ picks and tools, lock picks",
    "mirror, hand mirror, steel mirror, hand-sized steel mirror, small mirror",
    "pole, ten-foot pole, wooden pole",
    "manacles, shackles",
    "spyglass, telescope",
    "quill, quill pen",
    "iron rations, preserved rations",
    "standard rations, unpreserved rations, normal rations",
    "waterskin, water/wine skin, waterskin/wineskin",
    "wolfsbane, wolvesbane",
    "holy symbol, religious symbol",
    "spell book, grimoire",
    "gem, gemstone",
    "saddle, riding saddle, saddle and tack, saddle and bridle",
    "bridle, bit and bridle",
]

# Words that mean each of these things, wherever a catalogue lists it. With several, the user is asked which.
GENERAL_WORDS = {
    "armour": "leather armour, leather jerkin, chain mail, mail shirt, plate armour, plate mail, "
    "plate harness, full plate armour",
    "axe": "hand axe, battle axe",
    "bow": "short bow, long bow",
    "crossbow": "light crossbow, heavy crossbow",
    "hammer": "war hammer, small hammer",
    "sack": "small sack, large sack",
    "rations": "iron rations, standard rations, rations, food",
    "food": "iron rations, standard rations, rations, food",
    "provisions": "iron rations, standard rations, rations, food",
}


def _key(name: str) -> str:
    """Return a name without what varies between catalogues: "Long bow" and "Longbows" are one."""
    return re.sub(r"\W", "", name).casefold().removesuffix("s")


def shared_synonyms(own_synonyms: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Return the shared synonyms of each name in a catalogue, given the synonyms that it has of its own.

    A word that the catalogue uses, as a name or a synonym, keeps the meaning that it has there.
    """
    shared: dict[str, list[str]] = {name: [] for name in own_synonyms}
    whole_names = {_key(name): name for name in own_synonyms}
    taken = {*whole_names, *(_key(word) for words in own_synonyms.values() for word in words)}

    # "Waterskin" is the part before the bracket in two names, and means the first of them.
    listed = dict(whole_names)
    for name in own_synonyms:
        listed.setdefault(_key(name.partition(" (")[0]), name)

    def listed_among(row: str) -> list[str]:
        return [listed[key] for key in map(_key, row.split(", ")) if key in listed]

    for word, row in GENERAL_WORDS.items():
        if _key(word) not in taken:
            taken.add(_key(word))
            for name in listed_among(row):
                shared[name].append(word)

    for row in ALIKE:
        if names := listed_among(row):
            for word in row.split(", "):
                if _key(word) not in taken:
                    taken.add(_key(word))
                    shared[listed.get(_key(word), names[0])].append(word)
    return shared
