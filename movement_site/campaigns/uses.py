"""Which terrains and types a campaign's rows name, and putting others in their place.

Each model says what its rows name, through `Tracked.key_uses`.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from django.apps import apps

from movement_site.campaigns.models import Campaign, Tracked
from movement_site.campaigns.table_keys import KeyUse
from rules.calculators.keyed_tables import KeyedTable
from rules.text import words
from rules.text.refusals import Refused, require

if TYPE_CHECKING:
    from movement_site.campaigns.changes import Change


def uses_of(campaign: Campaign, table: KeyedTable[Any], keys: Collection[str]) -> dict[str, list[str]]:
    """Return, for each of a table's keys that is in use, phrases such as "212 hexes". They count secrets."""
    totals = Counter[KeyUse]()
    for _, use in _find(campaign, table, keys):
        totals[use._replace(column="", kinds=(), amount=1)] += use.amount
    phrases: dict[str, list[str]] = {}
    for use, amount in totals.items():
        phrases.setdefault(use.key, []).append(use.counted(amount))
    return phrases


def replace_uses(change: "Change", table: KeyedTable[Any], replacements: Mapping[str, str]) -> None:
    """Make every row that names an old key name its new one. The campaign's tables are saved already."""
    campaign, subjects = change.campaign, set(change.subjects)
    for found, use in list(_find(campaign, table, replacements)):
        key = replacements[use.key]
        require(key in campaign.system.ruleset[table], f"Choose a {table.noun} that is staying in the table.")
        row = change.fresh(found)
        row.campaign = campaign
        row.replace_key(use, key)
        change.save(row)
    # The log's line is about the rules. If it were hidden with one of these rows, that would tell of the row.
    change.subjects = subjects


def require_unused(before: Campaign, after: Campaign) -> None:
    """Refuse if any row still names a terrain or type that the campaign had before, and has no longer."""
    system = after.system
    for table in (system.terrain.table, *(catalogue.table for catalogue in system.catalogues.values())):
        names = before.system.ruleset[table].labels
        for key, phrases in uses_of(after, table, names.keys() - system.ruleset[table].keys()).items():
            raise Refused(
                f"That would remove the {table.noun} “{names[key]}”, which is in use: "
                f"{words.listed(phrases, len(phrases))}. "
                "Remove it in the house rules, and say what takes its place."
            )


def _find(
    campaign: Campaign, table: KeyedTable[Any], keys: Collection[str]
) -> Iterator[tuple[Tracked, KeyUse]]:
    """Yield each use of these keys, with its row, of which only the `key_columns` are loaded."""
    if not keys:
        return
    for model in apps.get_models():
        if issubclass(model, Tracked) and model.key_columns and not model._meta.proxy:
            for row in model._default_manager.filter(campaign=campaign).only(*model.key_columns):
                for use in row.key_uses():
                    if use.key in keys and use.depends_on(table, campaign.system):
                        yield row, use
