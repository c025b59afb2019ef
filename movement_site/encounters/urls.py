"""The addresses of the encounter pages."""

from django.urls import path

from movement_site.encounters.views import arranging, endings, grid, order, page, play, tables, undoing

urlpatterns = [
    path("", arranging.index, name="encounters"),
    path("tables/", tables.index, name="encounter_tables"),
    path("tables/new/", tables.table, name="new_encounter_table"),
    path("tables/paste/", tables.paste_tables, name="paste_encounter_tables"),
    path("tables/<int:table_id>/", tables.table, name="encounter_table"),
    path("tables/<int:table_id>/remove/", tables.remove_table, name="remove_encounter_table"),
    path("creatures/new/", tables.creature, name="new_creature"),
    path("creatures/paste/", tables.paste_creatures, name="paste_creatures"),
    path("creatures/<int:creature_id>/", tables.creature, name="creature"),
    path("creatures/<int:creature_id>/remove/", tables.remove_creature, name="remove_creature"),
    path("<int:encounter_id>/", page.encounter, name="encounter"),
    path("<int:encounter_id>/sides/", play.order_side, name="order_side"),
    path("<int:encounter_id>/call/", play.make_call, name="make_call"),
    path("<int:encounter_id>/paint/", grid.paint, name="paint_grid"),
    path("<int:encounter_id>/put/", grid.put, name="put_on_grid"),
    path("<int:encounter_id>/settings/", arranging.settings, name="encounter_settings"),
    path("<int:encounter_id>/board/", arranging.change_board, name="change_board"),
    path("<int:encounter_id>/by-side/", order.by_side, name="turns_by_side"),
    path("<int:encounter_id>/end/", endings.end, name="end_encounter"),
    path("<int:encounter_id>/reopen/", endings.reopen, name="reopen_encounter"),
    path("<int:encounter_id>/remove/", arranging.remove, name="remove_encounter"),
    path("<int:encounter_id>/add/", arranging.add, name="enlist"),
    path("<int:encounter_id>/add/<slug:kind>/", arranging.add, name="make_combatants"),
    path("<int:encounter_id>/place/<slug:feature_kind>/", arranging.new_feature, name="new_feature"),
    path("combatants/<int:combatant_id>/", arranging.overrule, name="combatant"),
    path("combatants/<int:combatant_id>/turn/", play.take_turn, name="take_turn"),
    path("combatants/<int:combatant_id>/order/", order.reorder, name="reorder_combatant"),
    path("combatants/<int:combatant_id>/take-back/", undoing.take_back_own, name="take_back_own_step"),
    path("combatants/<int:combatant_id>/stats/", arranging.stats, name="combatant_stats"),
    path("combatants/<int:combatant_id>/remove/", arranging.remove_combatant, name="remove_combatant"),
    path("features/<int:feature_id>/", arranging.feature, name="feature"),
    path("features/<int:feature_id>/remove/", arranging.remove_feature, name="remove_feature"),
    path("<int:encounter_id>/steps/<int:step_id>/take-back/", undoing.take_back, name="take_back_step"),
]
