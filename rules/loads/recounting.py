"""Whether a change to one stack's count changes anything but loads."""

from dataclasses import replace

from rules.loads.gear import Stack
from rules.loads.group_speed import GroupSpeed
from rules.loads.party import Party


def is_only_recounted(party: Party, before: Stack) -> bool:
    """Return whether a stack differs from `before` only in its count, with no effect on stats or speeds."""
    bearer = party.bearers[before.bearer]
    now = next((stack for stack in bearer.stacks if stack.id == before.id), None)
    if bearer.outfit is None or now != before._replace(quantity=now.quantity if now else 0):
        return False
    outfit = replace(bearer.outfit, stacks=[before if stack is now else stack for stack in bearer.stacks])
    if outfit.stats != bearer.stats or outfit.disagreements() != bearer.outfit.disagreements():
        return False
    leader = party.leader_of(bearer.id)
    earlier = Party(
        (
            bearer.with_outfit(outfit) if loaded.bearer is bearer else loaded.bearer
            for loaded in leader.with_all_aboard()
        ),
        party.unit,
    ).loaded_bearers[leader.bearer.id]
    return earlier.rate == leader.rate and GroupSpeed.alone(earlier).rate == GroupSpeed.alone(leader).rate
