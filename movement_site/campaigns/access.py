"""Who may see and change what. Every campaign and every row of one is loaded through here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from movement_site.accounts.models import User
from movement_site.campaigns.models import Campaign, Event, Membership, Role, Tracked
from movement_site.ui.http import Request
from rules.system import System

RowT = TypeVar("RowT", bound=Tracked)
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Seat:
    """A member's place at one campaign's table."""

    campaign: Campaign
    user: User
    role: str

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def system(self) -> System:
        return self.campaign.system

    def visible(self, model: type[RowT]) -> QuerySet[RowT]:
        rows = model._default_manager.filter(campaign=self.campaign)
        return rows if self.is_gm else rows.exclude(model.secrets())

    def get(self, model: type[RowT], row_id: int) -> RowT:
        row = get_object_or_404(self.visible(model), pk=row_id)
        row.campaign = self.campaign
        return row

    def events(self) -> QuerySet[Event]:
        events = self.campaign.events.all()
        return events if self.is_gm else events.filter(hidden=False)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only a GM can change this campaign.")


def campaigns_of(request: Request) -> QuerySet[Campaign]:
    if not request.user.is_authenticated:
        return Campaign.objects.none()
    return Campaign.objects.filter(memberships__user=request.user)


def account_view(*methods: str) -> Callable[[View], View]:
    """For anyone signed in. The view is called with the user after the request."""

    def decorate(view: View) -> View:
        @wraps(view)
        @never_cache  # going back to a page must not show old figures
        @require_http_methods(methods)
        def guarded(request: Request, **arguments: Any) -> HttpResponse:
            if request.user.is_authenticated:
                return view(request, request.user, **arguments)
            # htmx would follow a redirect, and swap the sign-in page into a corner of this one.
            return HttpResponse(status=401) if request.htmx else redirect_to_login(request.get_full_path())

        return guarded

    return decorate


def campaign_view(*methods: str) -> Callable[[View], View]:
    """For members; to anyone else the campaign does not exist. The view is called with their seat."""

    def decorate(view: View) -> View:
        @wraps(view)
        @account_view(*methods)
        def seated(request: Request, user: User, campaign_id: int, **arguments: Any) -> HttpResponse:
            member = get_object_or_404(
                Membership.objects.select_related("campaign"), campaign=campaign_id, user=user
            )
            return view(request, Seat(member.campaign, user, member.role), **arguments)

        return seated

    return decorate
