"""The English that lists of gear are written in, whatever the game. Catalogues have the things."""

from fractions import Fraction

from rules.importing.names import stems
from rules.loads.gear import State


def _stems_of(text: str) -> frozenset[str]:
    return frozenset(stems(word)[0] for word in text.split())


# Describing words stay in a name, and the thing weighs as the plain one.
MATERIALS = _stems_of(
    """adamantine amber ash bone brass bronze canvas ceramic clay cloth copper cotton crystal ebony electrum
    felt fur glass gold golden hawthorn hemp hempen hickory iron ironwood ivory jade leather linen metal
    mithral mithril oak oaken obsidian pewter pine platinum rowan silk silken silver silvered steel suede
    tin velvet wax wood wooden wool woolen woollen yew"""
)
# In a container's brackets, these may as well be what is in it: “Sack (wool)”.
GOODS = _stems_of("amber copper cotton electrum fur gold ivory jade platinum silver wax wool")
COLOURS = _stems_of("black blue brown crimson dark green grey orange pale purple red scarlet white yellow")
MAGICAL = _stems_of("enchanted magic magical")
QUALITIES = _stems_of(
    """ancient antique balanced barbed basic battered best blessed bloodstained bloody blunt broken carved
    cheap clean colorful colourful common craftsmanship crude cursed curved damaged decent decorated dented
    dirty durable dusty dwarven dwarvish elaborate elegant elven elvish embroidered empty engraved etched
    excellent expensive extra faded family fancy filthy fine fresh full gilded good hooded inlaid jeweled
    jewelled lightweight lit masterwork muddy mundane new nice normal notched old orcish ordinary ornate
    painted patched plain plated polished poor practical printed quality ragged regular rough rugged rune
    runed rusted rusty serrated shabby sharp sharpened shiny simple slender smelly soft stained standard
    stolen stout sturdy tattered tatty thick thin tight tipped torn travel traveler traveling traveller
    travelling trusty unlit unmarked used warm waterproof weathered weatherproof well work workmanship"""
)
# These can change a weight, so they describe a thing only where the catalogue has them.
SIZES = _stems_of(
    "big great hand hard heavy high huge large light little long low medium short sized small tiny"
)
# In brackets, these say how a thing is used: “Spear (melee, thrown)”.
REMARKS = _stems_of(
    """ammunition bludgeoning blunt brace charge finesse handed impact light loading melee missile off one
    petty piercing properties qualities ranged reach reload slashing slow splash thrown two versatile
    weapon"""
)
# What things come in: “3 flasks of oil”.
MEASURES = _stems_of(
    """ball block bottle bulb bunch bundle clove coil dose flask jar length loaf pair phial piece pinch pint
    portion pot quart roll set sheet sprig stick suit vial"""
)
# These are measures only beside a liquid. Anywhere else they are things: “mirror, glass vial”.
VESSELS = _stems_of("bottle flask jar phial vial")
LIQUIDS = _stems_of("acid ale beer brandy ink mead oil poison potion spirits water wine")
STATES = {
    "worn": State.WORN,
    "wearing": State.WORN,
    "equipped": State.WORN,
    "carried": State.CARRIED,
    "carrying": State.CARRIED,
    "held": State.CARRIED,
    "packed": State.CARRIED,
    "spare": State.CARRIED,
    "stowed": State.CARRIED,
    "unequipped": State.CARRIED,
    "dropped": State.DROPPED,
    "stored": State.STORED,
}
DESCRIBING = MATERIALS | COLOURS | MAGICAL | QUALITIES
OPTIONAL = DESCRIBING | MEASURES | STATES.keys()  # a name is looked up with these, and then without

FILLERS = _stems_of("a an about also any approx etc few her his my of several some the their")
PREPOSITIONS = _stems_of(
    "at called for from in made named of on or over to under"
)  # what a thing is comes before these

# Alone, each is a piece of gear. With a material or a price, it may well be treasure.
TWO_MEANINGS = _stems_of("chain crown hide leather mail plate scale splint stone suit")
# Whatever follows one of these is its title: “potion of healing”, “scroll (shield)”.
TITLED = _stems_of("amulet book gem grimoire key letter map potion ring rod scroll spellbook symbol wand")
TITLED_AFTER_OF = _stems_of("boots bracers cloak dagger gauntlets girdle gloves helm mace robe staff sword")
TITLE_MAY_LEAD = _stems_of("potion scroll wand")  # “healing potion”
# A label for the things that follow it, and no thing itself: “Weapons: sword, dagger”.
CATEGORIES = _stems_of(
    """ammo ammunition armament armour belongings cargo cash clothing coinage coins equipment food freight
    gear inv inventory items kit loot misc miscellaneous money possessions supplies tools trappings treasure
    valuables wealth weapons"""
)
CARGO = _stems_of("cargo freight")
LABELS = CATEGORIES | _stems_of("goods polearm")  # these two are labels only before a thing
MONEY = _stems_of("cash coinage funds loot money treasure wealth")  # labels for coins in brackets
TREASURE = _stems_of("gem gemstone jewel jewellery")


UNARMED = _stems_of("nothing unarmed unarmored unarmoured")
PLURAL_FOR_ONE = _stems_of("bandages robes")  # nobody who writes “robes” has left out a count
USUAL_YARDS = {"rope": 10, "pole": 3, "chain": 3}  # our guess, where a game weighs a thing by the yard

# A unit's key is a pattern for the ways to write it.
FEET = {
    r"'|ft\.?|feet|foot": Fraction(1),
    r"yds?\.?|yards?": Fraction(3),
    r"m|metres?|meters?": Fraction(82, 25),
}
DAYS = {
    r"days?": Fraction(1),
    r"wks?\.?|weeks?": Fraction(7),
    r"fortnights?": Fraction(14),
    r"months?": Fraction(28),
}
WEIGHT_UNITS = {
    r"cns?\.?|gpw|gp w(?:eigh)?t": "cn",
    r"lbs?\.?|pounds?|#": "lb",
    r"enc\.?": "enc",
    r"kgs?|kilos?": "kg",
    r"oz\.?|ounces?": "oz",
    r"slots?": "slots",
}
POUNDS = {"cn": Fraction(1, 10), "lb": Fraction(1), "kg": Fraction(11, 5), "oz": Fraction(1, 16)}
