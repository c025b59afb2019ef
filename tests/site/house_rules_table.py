"""Changing a campaign's tables, with no editor."""

from movement_site.campaigns.changes import commit
from movement_site.campaigns.uses import replace_uses


def set_tables(table, replacing=None, **tables):
    """Make these the house rules, and return the event. `replacing` has new keys by old, by a table's id."""

    def operation(change):
        change.save(change.campaign, tables=tables)
        for id, replacements in (replacing or {}).items():
            replace_uses(change, change.campaign.system.tables[id], replacements)
        return "Changed the house rules."

    return commit(table.seat, operation)
