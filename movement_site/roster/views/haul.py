from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.roster.forms.haul import HaulForm
from movement_site.roster.forms.items import ThingForm, equipment_figures
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.roster.operations import items
from movement_site.roster.outline import room_lines
from movement_site.ui.forms import prefixed
from movement_site.ui.http import Request, posted
from movement_site.ui.live import render_live
from movement_site.ui.rows import Rows, as_data
from rules.haul import share_out
from rules.system import System

MOST_THINGS = 50


def _loot_rows(system: System, data: Mapping[str, str]) -> Rows[ThingForm]:
    return Rows(
        "loot",
        data,
        make_form=lambda row, prefix: ThingForm(
            system, prefixed(prefix, row), prefix=prefix, empty_permitted=True
        ),
        new_row=lambda _: {"quantity": "1"},
        most=MOST_THINGS,
    )


@campaign_view("GET", "POST", gm_only=True)
def haul(request: Request, seat: Seat, group_id: int) -> HttpResponse:
    """Previews a share-out. Only the button named `take` carries it out."""
    group = seat.get(Group, group_id)
    if (march := load_roster(seat).march(group.pk)) is None:
        messages.error(request, f"There is nobody in {group} to carry a haul.")
        return redirect(seat.campaign)
    data = posted(request) or as_data("loot", [{"name": seat.system.coin.name, "quantity": "2000"}])
    form, rows = HaulForm(march, data), _loot_rows(seat.system, data)

    context = {
        "seat": seat,
        "group": group,
        "march": march,
        "rooms": room_lines(march),
        "form": form,
        "rows": rows,
    }
    if form.is_valid() and rows.is_valid() and (loot := [row.loot() for row in rows if row.has_changed()]):
        keep, place = form.cleaned_data["keep"], form.cleaned_data["place"]

        def take(change: Change) -> str:
            return items.share_out(change, group, loot, keep, place)

        if "take" in data and submit(request, seat, take, form):
            return redirect(seat.campaign)
        context["outcome"] = share_out(march, loot, keep)
    context["equipment_figures"] = equipment_figures(seat.system)
    return render_live(request, "roster/haul.html", context, [form, *rows], redraw=rows.were_rearranged)
