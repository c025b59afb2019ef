from django.urls import path

from movement_site.maps.views import drawing, maps, page, parties, routes

urlpatterns = [
    path("maps/", maps.index, name="maps"),
    path("maps/new/", maps.new, name="new_map"),
    path("maps/upload/", maps.upload, name="upload_map"),
    path("maps/import/", maps.confirm, name="import_map"),
    path("maps/<int:map_id>/", routes.find, name="map"),
    path("maps/<int:map_id>/tiles/", page.changed_tiles, name="map_tiles"),
    path("maps/<int:map_id>/plan/", routes.plan, name="plan_route"),
    path("maps/<int:map_id>/parties/", parties.index, name="parties"),
    path("maps/<int:map_id>/draw/", drawing.draw, name="draw_map"),
    path("maps/<int:map_id>/settings/", maps.settings, name="map_settings"),
    path("maps/<int:map_id>/remove/", maps.remove, name="remove_map"),
    path("maps/<int:map_id>/map.txt", maps.export, name="export_map"),
    path("maps/parties/<int:route_id>/", parties.party, name="party"),
    path("maps/parties/<int:route_id>/camp/", parties.camp, name="camp_party"),
    path("maps/parties/<int:route_id>/move/", parties.move, name="move_party"),
    path("maps/parties/<int:route_id>/reveal/", parties.reveal, name="reveal_party"),
    path("maps/parties/<int:route_id>/follow/", parties.follow, name="follow_party"),
]
