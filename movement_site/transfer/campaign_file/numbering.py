"""New ids for rows on their way into or out of a file. They keep the order of the old ones."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from movement_site.transfer.campaign_file.layout import Document, Model, links


class Numbering:
    """Notes ids, and once it is settled gives a new id for each. It holds millions, in 8 bytes each."""

    def __init__(self) -> None:
        self._old: dict[Model, array[int]] = defaultdict(lambda: array("q"))
        self._new: dict[Model, Sequence[int]] = {}

    def note(self, model: Model, row_id: int) -> None:
        self._old[model].append(row_id)

    def note_logged(self, model: Model, row: Document) -> None:
        """Note a row of a log line, and all that it linked to. The log may be all that remembers them."""
        self.note(model, row["id"])
        for name, target in links(model).items():
            for end in {state.get(name) for state in (row["before"], row["after"]) if state}:
                if end:
                    self.note(target, end)

    def settle(self, new_ids: Callable[[Model, int], Sequence[int]]) -> None:
        """Take the new ids from `new_ids`, which returns so many for a model, in rising order."""
        for model, noted in self._old.items():
            self._old[model] = array("q", np.unique(noted).tobytes())
            self._new[model] = new_ids(model, len(self._old[model]))

    def new_id(self, model: Model, row_id: int) -> int:
        return self._new[model][bisect_left(self._old[model], row_id)]

    def relinked(self, model: Model, values: Document) -> Document:
        """Return a row's values with a new id in each of its links."""
        return values | {
            name: self.new_id(target, values[name])
            for name, target in links(model).items()
            if values.get(name)
        }
