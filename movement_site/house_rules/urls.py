"""The addresses of a campaign's GM's screen."""

from django.urls import path

from movement_site.house_rules.views import screen, sharing, tables

urlpatterns = [
    path("", screen.screen, name="campaign_screen"),
    path("download/", sharing.download_rules, name="download_house_rules"),
    path("import/", sharing.import_rules, name="import_house_rules"),
    path("tables/<slug:table_slug>/", tables.table, name="rule_table"),
    path("tables/<slug:table_slug>/add/", tables.row, name="add_rule_row"),
    path("tables/<slug:table_slug>/rows/<slug:row_key>/", tables.row, name="rule_row"),
    path("tables/<slug:table_slug>/paste/", tables.paste, name="paste_rule_rows"),
    path("tables/<slug:table_slug>/reset/", tables.reset, name="reset_rule_table"),
]
