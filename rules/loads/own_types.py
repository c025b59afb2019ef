"""Making a type of the campaign's own from an entry."""

from rules.loads.outfit import Outfit
from rules.loads.stats import StatBlock


def type_from(outfit: Outfit) -> StatBlock:
    """Return the figures with which an entry is saved as a type: a row for its catalogue's table.

    They leave out what its gear sets, and passing state such as wounds. What it takes from its own type is as
    that type's row has it, so that it follows the same switches and tables.
    """
    catalogue, table = outfit.catalogue, outfit.catalogue.table
    row = catalogue.ruleset[table].get(outfit.type) or table.schema()
    stats = catalogue.stats(outfit.type, outfit.overrides)
    own = {name: figure for name, figure in stats if name in outfit.overrides}
    figures = dict(row) | own | stats.picking_up_pack()
    return table.schema.model_validate({column: figures[column] for column in table.columns})
