"""Changing the rules that a campaign plays by."""

from collections.abc import Sequence

from movement_site.campaigns.changes import Change
from movement_site.campaigns.uses import replace_uses
from movement_site.encounters.sharing import adopt_lists
from movement_site.house_rules.proposal import Proposal
from movement_site.roster.operations.relisting import update_items
from rules.calculators.tables import Difference
from rules.importing.house_rules import HouseRules
from rules.text import words

MAX_TOLD = 3  # differences in one line of the log


def change_rules(change: Change, proposal: Proposal) -> str:
    """Save a proposal's rules, put its replacements in place, and update carried gear if it says so."""
    change.require_as_loaded()
    new, replacements = proposal.new, proposal.replacements
    change.save(change.campaign, tables=new.changed_tables, switches=new.changed_readings)
    for table, keys in replacements.items():
        replace_uses(change, table, keys)
    if proposal.updates_items:
        update_items(change, proposal.old)
    # The players read the rules, so the line is theirs too. It must tell nothing of what was using them.
    change.mention_only()
    if len(proposal.differences) != 1:
        return f"Changed the house rules: {words.listed(list(proposal.differences), MAX_TOLD)}."
    ((title, differences),) = proposal.differences.items()
    if not any(map(new.ruleset.changes, proposal.changed_tables)):
        return f"{title}: back to the book."
    return f"Changed a house rule. {_told(title, differences)}"


def import_rules(change: Change, proposal: Proposal, rules: HouseRules) -> str:
    """Save a file's rules as proposed, with its creatures and encounter tables."""
    change_rules(change, proposal)
    adopt_lists(change, rules)
    change.mention_only()
    return f"Took up the house rules “{rules.title}”." if rules.title else "Took up a file of house rules."


def _told(title: str, differences: Sequence[Difference]) -> str:
    sentences = [] if differences[0].label == title else [f"{title}."]
    sentences += map(_in_words, differences[:MAX_TOLD])
    if untold := differences[MAX_TOLD:]:
        sentences.append(f"And {words.number(len(untold))} more.")
    return " ".join(sentences)


def _in_words(difference: Difference) -> str:
    if difference.before and difference.after:
        return f"{difference.label}: {difference.after} (before: {difference.before})."
    return f"{difference.label}: {'added' if difference.after else 'removed'}."
