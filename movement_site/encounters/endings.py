"""The ways in which an encounter can end, on the tracker or on Today."""

from typing import NamedTuple

from django.dispatch import Signal

from movement_site.campaigns.changes import Change
from movement_site.encounters.models import Encounter
from rules.encounters.scene import Side


class Ending(NamedTuple):
    """How an encounter ended, in two forms of words."""

    label: str  # on its button, and at the head of the tracker
    phrase: str  # in the chronicle, after "Met 3 orcs:"

    @classmethod
    def in_own_words(cls, words: str) -> "Ending":
        return cls(words.rstrip("."), words.rstrip("."))


IGNORED = Ending("Ignore it", "ignored by the GM")  # the one of which the players are never told
# Those that are offered before it reaches the tracker.
UNTRACKED_ENDINGS = {
    "passed": Ending("Pass by", "passed them by"),
    "parted": Ending("Talk, and part", "parted in peace"),
    "ignored": IGNORED,
}
TRACKED_ENDINGS = {
    "escaped": Ending("The party got away", "got away"),
    "lost_them": Ending("They got away", "they got away"),
    "won": Ending("The party won", "won the fight"),
    "lost": Ending("The party lost", "lost the fight"),
}
ENDINGS = UNTRACKED_ENDINGS | TRACKED_ENDINGS
ESCAPES = {Side.PARTY: ENDINGS["escaped"], Side.FOES: ENDINGS["lost_them"]}  # by who got away

# Sent with `change`, `encounter` and `ending`, which is None if it is reopened, so that Today can follow.
ending_changed = Signal()


def set_ending(change: Change, encounter: Encounter, ending: Ending | None) -> str:
    """Save how an encounter ended, or with None that it goes on, and return the sentence for its story."""
    change.save(encounter, ending=ending.label if ending else "")
    subjects = set(change.subjects)
    ending_changed.send(Encounter, change=change, encounter=encounter, ending=ending)
    change.subjects = subjects  # the log's line tells of nothing on Today
    if ending is None:
        return f"Reopened {encounter}."
    return f"“{encounter}” is over. {ending.label}{'' if ending.label.endswith(('!', '?')) else '.'}"
