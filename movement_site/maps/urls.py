"""The addresses of the map pages."""

from django.urls import path

from movement_site.maps.views import (
    alignment,
    drawing,
    keys,
    maps,
    page,
    pictures,
    places,
    road_tables,
    routes,
    ruler,
    scale,
)

urlpatterns = [
    path("", maps.index, name="maps"),
    path("new/", maps.new, name="new_map"),
    path("upload/", maps.upload, name="upload_map"),
    path("import/", maps.confirm, name="import_map"),
    path("roads/", road_tables.new, name="new_road_table"),
    path("places/<int:marker_id>/", places.edit, name="map_place"),
    path("places/<int:marker_id>/moor/", places.moor, name="moor_vessel"),
    path("places/<int:marker_id>/take-off/", places.take_off, name="take_place_off"),
    path("<int:map_id>/", routes.find, name="map"),
    path("<int:map_id>/tiles/", page.changed_tiles, name="map_tiles"),
    path("<int:map_id>/plan/", routes.plan, name="plan_route"),
    path("<int:map_id>/line-up/", alignment.align, name="align_map"),
    path("<int:map_id>/draw/", drawing.draw, name="draw_map"),
    path("<int:map_id>/key/", keys.lay, name="lay_key"),
    path("<int:map_id>/scale/", scale.set_up, name="set_up_roads"),
    path("<int:map_id>/roads/", road_tables.add, name="add_road_table"),
    path("<int:map_id>/ruler/", ruler.measure, name="map_ruler"),
    path("<int:map_id>/settings/", maps.settings, name="map_settings"),
    path("<int:map_id>/ways/", pictures.ways, name="map_ways"),
    path("<int:map_id>/picture/", pictures.change_picture, name="map_picture"),
    path("<int:map_id>/picture/remove/", pictures.remove_picture, name="remove_map_picture"),
    path("<int:map_id>/picture/<int:level>/<int:across>/<int:down>/", pictures.tile, name="map_picture_tile"),
    path("free-room/", pictures.free_room, name="free_picture_room"),
    path("<int:map_id>/remove/", maps.remove, name="remove_map"),
    path("<int:map_id>/map.txt", maps.export, name="export_map"),
]
