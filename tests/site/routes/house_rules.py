"""Who may use each address of a campaign's GM's screen, and the rows that those addresses need."""

from tests.site.house_rules.editing import Editor
from tests.site.routes import GM, MEMBER, both

ROUTES = {
    "campaign_screen": {"GET": MEMBER},
    "download_house_rules": {"GET": GM},
    "import_house_rules": both(GM),
    "rule_table": {"GET": MEMBER, "POST": GM},  # of a list; only a GM opens any other table
    "add_rule_row": both(GM),
    "rule_row": both(GM),
    "paste_rule_rows": both(GM),
    "reset_rule_table": both(GM),
}


def make_rows(table, player):
    return {"table_slug": "characters", "row_key": "human"}


def hide_secrets(table, player, marker):
    """Remove a type that a hidden entry has. The log's line is the players' too, and must not name it."""
    Editor(table, "add_rule_row", "mounts").type(0, name="Yak").save()
    table.add(f"{marker} yak", "mount", "yak", hidden="true")
    other = next(iter(table.seat.system.book.tables["mounts"].book))
    Editor(table, "rule_row", "mounts", "yak").press("remove:rows-0").save(**{"replace-mounts-yak": other})
    return {}
