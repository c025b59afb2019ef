"""Drives the editor of a table, as a GM's browser would."""

import re

from tests.site.table import HTMX, sent_by, text_of


class Editor:
    """One open page that changes the rules, with what its form holds."""

    def __init__(self, table, view, *arguments, **query):
        self.table, self.address = table, table.url(view, *arguments)
        self.values = sent_by(table.get(view, *arguments, **query), "rules")

    def prefix(self, row):
        """Return the prefix of the row that has this key, or is at this place."""
        prefixes = list(dict.fromkeys(re.findall(r"\brows-\d+(?=-)", " ".join(self.values))))
        if isinstance(row, int):
            return prefixes[row]
        return next(prefix for prefix in prefixes if self.values[f"{prefix}-key"] == row)

    def type(self, row, **cells):
        self.values |= {f"{self.prefix(row)}-{column}": str(text) for column, text in cells.items()}
        return self

    def send(self, **more):
        """Post the form, and hold what the page that comes back does."""
        page = self.table.client.post(self.address, self.values | more)
        if page.status_code != 302:
            self.values = sent_by(page, "rules")
        return page

    def press(self, action):
        self.send(rows=action)
        return self

    def preview(self, **more):
        return text_of(self.table.client.post(self.address, self.values | more, headers=HTMX))

    def save(self, **more):
        """Save what must be accepted."""
        page = self.send(save="yes", **more)
        assert page.status_code == 302, (
            self.address,
            page.context["fault_messages"],
            page.context["otherwise"],
        )
        self.table.campaign.refresh_from_db()


def stored(table):
    table.campaign.refresh_from_db()
    return table.campaign.tables
