"""Forming a second group, and reading and setting a group's time."""

from movement_site.roster.models import Group


def new_group(table, name, member):
    table.do("new_group", name=name)
    group = Group.objects.latest("pk")
    table.add(member, group=group.pk)
    return group


def time_of(group):
    """Return a group's day and time of day, as they now are."""
    clock = Group.objects.get(pk=group.pk).clock
    return clock.day, clock.time


def set_clock(table, group=None, **fields):
    table.do("set_clock", group or table.group, **{f"clock-{name}": value for name, value in fields.items()})


def hand_to(table, entry, player):
    table.do("entry_sharing", entry, owner=player.user.pk)
