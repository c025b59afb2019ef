"""The rule systems on offer. A new one is a folder beside the others and a name here."""

from rules.adnd.system import ADND
from rules.becmi.system import BECMI
from rules.system import System
from rules.system24.system import SYSTEM24
from rules.wfrp1.system import WFRP1
from rules.wfrp2.system import WFRP2

SYSTEMS: dict[str, System] = {system.slug: system for system in (BECMI, WFRP1, WFRP2, ADND, SYSTEM24)}
