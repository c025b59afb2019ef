"""The files of house rules that come with BECMI."""

import json
from importlib.resources import files

from rules.interface.system import Preset
from rules.systems.becmi.calculators.speed import LOAD_BANDS

BX = Preset(
    "B/X",
    "The load bands and weights of B/X, Old-School Essentials and their kin.",
    files(__name__).joinpath("bx.json").read_text(encoding="utf-8"),
)
BX_LOAD_BANDS = LOAD_BANDS.read(json.loads(BX.text)["tables"][LOAD_BANDS.id])
PRESETS = {"bx": BX}
