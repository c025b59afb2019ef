"""The addresses of Today, of a played day, of a player's own page and of the chronicle."""

from django.urls import include, path

from movement_site.today.views import chronicle, days, delves, meetings, mine, page, road

for_a_group = [
    path("play/", road.play, name="play_day"),
    path("explore/", road.explore, name="explore"),
    path("leave-the-route/", road.leave_the_route, name="leave_the_route"),
    path("turn-back/", road.turn_back, name="turn_back"),
    path("head-for/", road.head_for, name="head_for"),
    path("put-on/<int:map_id>/", road.put_at, name="put_at"),
    path("find/<int:marker_id>/", road.find_place, name="find_place"),
    path("clock/", road.set_clock, name="set_clock"),
    path("weather/", road.set_weather, name="set_weather"),
    path("reveal/", road.reveal, name="reveal_loss"),
    path("dropped/", road.settle_dropped, name="settle_dropped"),
    path("players-move/", road.let_players_move, name="let_players_move"),
    path("enter/", delves.enter, name="enter_place"),
    path("leave/", delves.leave, name="leave_place"),
    path("turn/", delves.next_turn, name="next_turn"),
    path("way-out/", delves.set_distance, name="set_way_out"),
    path("light/<int:item_id>/", delves.light_up, name="light_up"),
    path("lights/<int:light_id>/", delves.switch_light, name="switch_light"),
    path("timers/", delves.add_timer, name="add_timer"),
    path("hoard/", delves.take_hoard, name="take_hoard"),
    path("meet/", meetings.call_for, name="call_for_meeting"),
]

urlpatterns = [
    path("today/", page.today, name="today"),
    path("today/groups/<int:group_id>/", include(for_a_group)),
    path("today/journeys/<int:journey_id>/set-out/", road.set_out, name="set_out_on"),
    path("today/routes/<int:route_id>/follow/", road.follow, name="follow_route"),
    path("today/timers/<int:timer_id>/remove/", delves.remove_timer, name="remove_timer"),
    path("today/meetings/<int:meeting_id>/", meetings.describe, name="describe_meeting"),
    path("today/meetings/<int:meeting_id>/evade/", meetings.evade, name="evade_meeting"),
    path("today/meetings/<int:meeting_id>/tracker/", meetings.to_the_tracker, name="track_meeting"),
    path("today/meetings/<int:meeting_id>/end/", meetings.end, name="end_meeting"),
    path("today/days/<int:day_id>/", days.day, name="day"),
    path("today/days/<int:day_id>/overrule/", days.overrule, name="overrule_day"),
    path("today/days/<int:day_id>/take-back/", days.take_back, name="take_back_day"),
    path("mine/", mine.mine, name="mine"),
    path("mine/<int:entry_id>/shed/", mine.drop_or_pick_up, name="shed"),
    path("mine/items/<int:item_id>/count/", mine.count, name="count_mine"),
    path("mine/items/<int:item_id>/give/", mine.give, name="give_mine"),
    path("log/chronicle/", chronicle.story, name="chronicle"),
    path("log/chronicle.md", chronicle.download, name="download_chronicle"),
    # Where a journey was played and a map explored, before Today did both.
    path("journeys/<int:journey_id>/play/", road.from_a_journey, name="play"),
    path("maps/parties/<int:route_id>/", road.from_a_route, name="party"),
    path("maps/<int:map_id>/parties/", road.from_a_map, name="parties"),
]
