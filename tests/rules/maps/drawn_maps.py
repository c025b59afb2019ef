"""Pictures of hex maps in the styles that GMs own, drawn from a seed, each with its true terrain."""

from dataclasses import dataclass, field
from io import BytesIO
from math import dist
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from rules.maps.geometry import hex_at, neighbours
from rules.maps.guessing import guess_terrain
from rules.maps.layout import Layout
from rules.maps.looks import reduced, size_to_read
from rules.pictures.placement import Placement

# Each is some strokes through x, y, x, y…, in the map's units from the middle of the symbol.
SYMBOLS = {
    "forest": [(0, 8, 0, 3), (-4, 3, -7, -1, -5, -6, 0, -9, 5, -6, 7, -1, 4, 3, -4, 3)],
    "jungle": [(0, 9, 1, -3), (-8, 0, -4, -5, 1, -3, 5, -6, 9, -1), (-5, -9, 1, -3, 4, -10)],
    "hills": [(-11, 3, -8, -1, -4, -3, 0, -1, 3, 3), (0, -2, 4, -4, 8, -2, 11, 2)],
    "mountain": [(-11, 8, -2, -9, 7, 8), (3, 0, 6, -4, 12, 8), (-2, -9, -1, 3)],
    "swamp": [(-10, 3, 10, 3), (-6, 7, 6, 7), (0, 3, 0, -4), (-2, 3, -5, -2), (2, 3, 5, -2)],
    "desert": [(-7, -3, -6, -3), (0, 4, 1, 4), (6, -2, 7, -2), (-5, 5, -4, 5), (1, -5, 2, -5)],
    "water": [(-10, 0, -5, -2, 0, 0, 5, -2, 10, 0)],
}
NAMES = ["Oakby", "Kelvin Ford", "Threshold", "Black Peak", "The Great Waste", "Luln"]


@dataclass(frozen=True)
class Style:
    """How a map is drawn, and how it has suffered since."""

    shades: dict[str, str]  # of each terrain, with spaces between
    inks: dict[str, str] = field(default_factory=dict)  # of the terrains that have a symbol
    pen: float = 1.2
    is_filled: bool = False  # its symbols
    scattered: int = 0  # so many small symbols anywhere in a hex, in place of one in the middle
    wobble: float = 0  # of the hand that drew the symbols
    wander: float = 0  # of the borders and coasts, away from the hexes' sides
    text: str = "black"
    has_numbers: bool = True
    is_pointy: bool = False
    shadow: float = 0  # the share of the light that is lost in the darkest corner
    blotches: float = 0
    grain: float = 0
    quality: int = 0  # as a JPEG, if it is one
    misfit: float = 1  # how far out the grid is lined up at the corners, in units
    zoom: float = 1.5  # pixels to a unit

    @property
    def is_coloured(self):
        return len({*self.shades.values()}) > 1


def by_terrain(*values):
    kinds = ["clear", "forest", "hills", "mountain", "water", "swamp", "desert", "jungle"]
    return {kind: value for kind, value in zip(kinds, values, strict=False) if value}


STYLES = {
    "flat colours": Style(
        by_terrain("#dfe8b0", "#4f9a4a", "#c9a96a", "#8a7560", "#7fb2e0", "#7fa89a", "#f2e08a", "#24693c")
    ),
    "like Text Mapper": Style(
        by_terrain(
            "#b7c18c #cdebc4",
            "#77904c #4b7a45",
            "#b7c18c #ebe785",
            "#dcddbe #ffffff #acbc9d",
            "#6ebae7",
            "#6f9487 #acbc9d",
            "#e3bea3",
        ),
        by_terrain("", "black", "black", "black", "", "black", "black"),
    ),
    "like Hexographer": Style(
        by_terrain(
            "#a0d76b", "#93c663 #4f9e44", "#e8ce59", "#b27f00", "#8cb2d8 #99ccff", "#addea5", "#ffed99"
        )
        | {"jungle": "#4f9e44"},
        by_terrain("", "#1d4a1a", "#5a4a10", "#33250a", "", "#2c5530", "#8a7430", "#10300f"),
        pen=1.6,
        is_filled=True,
        is_pointy=True,
        quality=80,
    ),
    "a Gazetteer scan": Style(
        by_terrain(
            "#d5e0a0", "#86b860 #5f9e50", "#d9b878", "#b98850", "#a5d0e0 #80b8d8", "#b5d0b0", "#f0dc90"
        ),
        by_terrain("", "#203020", "#403020", "#302010", "", "#203030", "#806030"),
        wander=5,
        has_numbers=False,
        shadow=0.25,
        blotches=0.02,
        grain=10,
        quality=45,
        misfit=4,
    ),
    "ink on paper": Style(
        by_terrain(*["#eee4cc"] * 6),
        by_terrain("", *["#302820"] * 5),
        wobble=1,
        shadow=0.25,
        blotches=0.02,
        grain=4,
        quality=70,
        misfit=3,
    ),
    # These two were not tried until the method was fixed.
    "watercolour": Style(
        by_terrain("#dcd9a4", "#8fae78", "#c8b484", "#a39a90", "#9cbfc8", "#9aa888", "#e8d09c"),
        by_terrain("", "#3c5a34", "#6a5838", "#484038", "", "#405040"),
        scattered=3,
        pen=0.8,
        wobble=0.6,
        wander=8,
        has_numbers=False,
        shadow=0.15,
        blotches=0.06,
        grain=5,
        quality=60,
        misfit=3,
    ),
    "small and dark": Style(
        by_terrain("#3a4430", "#23402a", "#4a4030", "#404048", "#182c48", "#23402a", "#665a38"),
        by_terrain("", "#80b080", "#c0a878", "#e0e0e8", "#4870a8", "#70a8a0"),
        text="white",
        is_pointy=True,
        quality=50,
        misfit=3,
        zoom=0.6,
    ),
}


class DrawnMap(NamedTuple):
    picture: Image.Image
    placement: Placement  # as the GM lined it up
    layout: Layout
    terrain: dict[int, str]
    shades: dict[int, str]


def regions(random, columns, rows, kinds):
    """Return terrain that lies in patches, with an odd hex in every eight."""
    places = [hex_at(x, y) for x in range(1, columns + 1) for y in range(1, rows + 1)]
    seeds = random.sample(places, max(len(places) // 25, len(kinds)))
    terrain = {place: kinds[index % len(kinds)] for index, place in enumerate(seeds)}
    edge, free = [*seeds], {*places} - {*seeds}
    while edge:
        place = edge.pop(random.randrange(len(edge)))
        for beside in filter(free.__contains__, neighbours(place)):
            terrain[beside] = terrain[place]
            free.remove(beside)
            edge.append(beside)
    return {place: random.choice(kinds) if random.random() < 1 / 8 else terrain[place] for place in places}


def draw_map(style, seed, columns=28, rows=20, terrain=None):
    random, layout = Random(seed), Layout(is_pointy=style.is_pointy)
    terrain = terrain or regions(random, columns, rows, [*style.shades])
    shades = {place: random.choice(style.shades[kind].split()) for place, kind in terrain.items()}
    zoom = 2 * style.zoom  # It is drawn at twice its size, for smooth lines.
    size = [int((max(axis) + 40) * zoom) for axis in zip(*map(layout.centre, terrain), strict=True)]
    picture = Image.new("RGB", size, "white")
    for place, shade in shades.items():
        ImageDraw.Draw(picture).polygon([(x * zoom, y * zoom) for x, y in layout.corners(place)], shade)
    if style.wander:
        picture = _warped(picture, random, style.wander * zoom)
    _draw_hexes(ImageDraw.Draw(picture), random, style, layout, terrain, zoom)
    _draw_clutter(ImageDraw.Draw(picture), random, style, layout, terrain, zoom)
    picture = _aged(picture.reduce(2), random, style)
    stretch = 1 / style.zoom + style.misfit / max(picture.size)
    placement = Placement(stretch, 0, 0, stretch, -style.misfit * 0.3, -style.misfit * random.random())
    return DrawnMap(picture, placement, layout, terrain, shades)


def _clouds(random, size, across):
    """Return smooth noise of about -1 to 1, with so many bumps across."""
    bumps = np.random.default_rng(random.getrandbits(32)).uniform(-1, 1, (across, across))
    return np.asarray(Image.fromarray(bumps.astype(np.float32)).resize(size, Image.Resampling.BICUBIC))


def _warped(picture, random, most):
    width, height = picture.size
    x = (np.arange(width) + most * _clouds(random, picture.size, 40)).clip(0, width - 1)
    y = (np.arange(height)[:, None] + most * _clouds(random, picture.size, 40)).clip(0, height - 1)
    warped = Image.fromarray(np.asarray(picture)[y.astype(int), x.astype(int)])
    return warped.filter(ImageFilter.BoxBlur(most / 5))


def _draw_hexes(pen, random, style, layout, terrain, zoom):
    font = ImageFont.load_default(6 * zoom)
    for place, kind in terrain.items():
        x, y = layout.centre(place)
        pen.polygon([(x * zoom, y * zoom) for x, y in layout.corners(place)], outline="#555")
        for _ in range((style.scattered or 1) if kind in style.inks else 0):
            stray, scale = (10, 0.55) if style.scattered else (2 * style.wobble, 1)
            left, top = (middle + random.uniform(-stray, stray) for middle in (x, y))
            scale *= 1 + random.uniform(-0.15, 0.15) * style.wobble
            for stroke in SYMBOLS[kind]:
                shaken = [scale * figure + random.uniform(-1, 1) * style.wobble for figure in stroke]
                points = (np.add(np.reshape(shaken, (-1, 2)), (left, top)) * zoom).ravel().tolist()
                if style.is_filled and kind in ("forest", "mountain") and len(stroke) > 4:
                    pen.polygon(points, style.inks[kind])
                pen.line(points, style.inks[kind], max(round(style.pen * zoom), 1))
        if style.has_numbers:
            pen.text((x * zoom, (y - 12) * zoom), layout.number(place), style.text, font, "mm")


def _draw_clutter(pen, random, style, layout, terrain, zoom):
    """Draw roads and rivers through about a hex in four, and towns whose names cross one in ten."""
    places, font = [*terrain], ImageFont.load_default(10 * zoom)
    for index in range(len(places) // 45):
        way, goal = [random.choice(places)], layout.centre(random.choice(places))
        for _ in range(12):
            way.append(min(neighbours(way[-1]), key=lambda place: dist(layout.centre(place), goal)))
        points = [tuple((at + random.uniform(-5, 5)) * zoom for at in layout.centre(place)) for place in way]
        colour, width = [("#4a90d0", 2.5), ("#7a3020", 1.5)][index % 2]
        if not style.is_coloured:
            colour, width = style.text, width / 2
        pen.line(points, colour, round(width * zoom))
    halo = "white" if style.text == "black" else "black"
    for place in random.sample(places, len(places) // 30):
        x, y = (at * zoom for at in layout.centre(place))
        pen.circle((x, y), 4 * zoom, style.text)
        name, width = random.choice(NAMES), round(zoom * random.random())
        pen.text((x, y + 10 * zoom), name, style.text, font, "mm", stroke_width=width, stroke_fill=halo)


def _aged(picture, random, style):
    if style.shadow:
        slope = np.linspace(0, 1, picture.width) * np.linspace(0.4, 1, picture.height)[:, None]
        light = 1 - style.shadow * slope + style.blotches * _clouds(random, picture.size, 30)
        yellowed = 1 - slope[..., None] * style.shadow * np.array([0, 0.05, 0.25])
        grain = np.random.default_rng(random.getrandbits(32)).normal(0, style.grain, yellowed.shape)
        pixels = np.asarray(picture) * light[..., None] * yellowed + grain
        picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if style.quality:
        picture.save(file := BytesIO(), "JPEG", quality=style.quality)
        picture = Image.open(file).convert("RGB")
    return picture


def examples(drawn, seed, each):
    """Return so many hexes of each terrain, taken blindly but for having its shades in turn."""
    random, painted = Random(seed), {}
    places = random.sample([*drawn.terrain], len(drawn.terrain))
    for kind in dict.fromkeys(drawn.terrain.values()):
        by_shade = {}
        for place in places:
            if drawn.terrain[place] == kind:
                by_shade.setdefault(drawn.shades[place], []).append(place)
        in_turn = [place for turn in zip(*by_shade.values(), strict=False) for place in turn]
        painted |= dict.fromkeys(in_turn[:each], kind)
    return painted


def guess(drawn, painted):
    wanted = [place for place in drawn.terrain if place not in painted]
    longest = size_to_read(max(drawn.picture.size), drawn.placement)
    size = [round(side * longest / max(drawn.picture.size)) for side in drawn.picture.size]
    pixels = np.asarray(drawn.picture.resize(size, Image.Resampling.BOX))
    placement = reduced(drawn.placement, drawn.picture.size, size)
    return guess_terrain(pixels, placement, drawn.layout, painted, wanted)


def mistakes(drawn, guesses):
    return {place for place, kind in guesses.terrain.items() if kind != drawn.terrain[place]}
