"""Filling in a map's terrain from its picture."""

import numpy as np

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.maps.models import GUESSED, PAINTED, UNSURE, Chunk, Map
from movement_site.pictures.storing import open_picture
from rules.maps import chunks
from rules.maps.geometry import Hex
from rules.maps.guessing import TOO_FEW_TERRAINS, Guesses, guess_terrain
from rules.maps.looks import reduced, size_to_read
from rules.text import words
from rules.text.refusals import Refused, require


def guess(seat: Seat, map: Map) -> Guesses:
    """Return a guess for each hex that the GM has not painted. Raises Refused.

    It takes a second or two, so it is called before the write lock is taken.
    """
    picture = map.stored_picture()
    if not (map.has_hexes and picture and map.placement):
        raise Refused("This map has no hexes lined up on a picture to guess from.")
    painted, wanted = dict[Hex, str](), list[Hex]()
    for chunk in seat.visible(Chunk).filter(map=map):
        terrain, by_hand = chunk.hexes, chunk.hexes_from(PAINTED)
        painted |= {place: terrain[place] for place in by_hand}
        wanted += terrain.keys() - by_hand
    require(len({*painted.values()}) >= 2, TOO_FEW_TERRAINS)
    size = picture.width, picture.height
    image = open_picture(seat.campaign, map.picture, size_to_read(max(size), map.placement))
    placement = reduced(map.placement, size, image.size)
    return guess_terrain(np.asarray(image), placement, map.layout, painted, wanted)


def fill_in(change: Change, map: Map, guesses: Guesses) -> str:
    """Save what was guessed for `map` as it was loaded. A hex painted or erased meanwhile stays as it is."""
    now = change.fresh(map)
    require(
        (now.picture, now.placement, now.layout) == (map.picture, map.placement, map.layout),
        "The picture or its grid has just been changed. Fill in the rest again.",
    )
    is_known = {*guesses.terrain.values()} <= change.campaign.system.terrain.names.keys()
    require(is_known, "One of the terrains has just been removed. Fill in the rest again.")
    change.is_secret = True  # like every stroke
    filled = set[Hex]()
    for chunk in change.seat.visible(Chunk).filter(map=now):
        terrain = chunk.hexes
        inside = (terrain.keys() - chunk.hexes_from(PAINTED)) & guesses.terrain.keys()
        terrain |= {place: guesses.terrain[place] for place in inside}
        origins = chunk.origins_with(
            {place: UNSURE if place in guesses.unsure else GUESSED for place in inside}
        )
        change.save(chunk, terrain=chunks.pack(chunk.square, terrain), origins=origins)
        filled |= inside
    count, unsure = words.number(len(filled)), words.number(len(filled & guesses.unsure))
    return f"Filled in the rest of {now} from its picture: {count} guessed, {unsure} of them unsure."
