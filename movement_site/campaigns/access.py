"""Who may see and change what. Every campaign and every row of one is loaded through here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods

from movement_site.accounts.models import User
from movement_site.campaigns import secrecy
from movement_site.campaigns.models import Campaign, Event, Membership, Role, Tracked
from movement_site.campaigns.preview import previewed_user
from movement_site.campaigns.repeats import RETRY, is_repeat, reply_to_repeat
from movement_site.ui.http import Request
from rules.interface.system import System

RowT = TypeVar("RowT", bound=Tracked)
View = Callable[..., HttpResponseBase]


class Overtaken(Exception):
    """Someone changed the campaign between a view's reading it and taking the lock. The view is run again."""


@dataclass(frozen=True)
class Seat:
    """A member's place at one campaign's table."""

    campaign: Campaign
    user: User
    role: str
    is_preview: bool = False  # a GM is looking through a player's eyes, and can change nothing
    chosen_group: int | None = None  # the id of the one that they last chose to look at

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def system(self) -> System:
        return self.campaign.system

    def visible(self, model: type[RowT]) -> QuerySet[RowT]:
        """Return the campaign's rows of a model, without those that are secret from this seat."""
        rows = model._default_manager.filter(campaign=self.campaign)
        if self.is_gm or not secrecy.can_be_secret(model):
            return rows
        return rows.exclude(secrecy.IsSecret(model))

    def visible_with_marks(self, model: type[RowT]) -> QuerySet[RowT]:
        """Return the `visible` rows, each with `is_gm_only`: whether anything hides it from the players."""
        is_gm_only = secrecy.IsSecret(model) if self.is_gm else Value(False)
        marked: QuerySet[RowT] = self.visible(model).annotate(is_gm_only=is_gm_only)
        return marked

    def as_player(self) -> "Seat":
        """Return this seat with only a player's sight, for reading what the players are shown."""
        return replace(self, role=Role.PLAYER)

    def with_all_sight(self) -> "Seat":
        """Return this seat with a GM's sight, for play that a player sets off. Show nothing read with it."""
        return replace(self, role=Role.GM)

    @property
    def choice_key(self) -> str:
        """The name under which the session remembers `chosen_group`."""
        return f"group-{self.campaign.pk}-{self.user.pk}-{self.role}"

    def get(self, model: type[RowT], row_id: int) -> RowT:
        """Return a row that this seat may see, or answer with a 404."""
        row = get_object_or_404(self.visible(model), pk=row_id)
        row.campaign = self.campaign
        return row

    def may_edit(self, row: Tracked) -> bool:
        return self.is_gm or row.is_editable_by(self.user.pk)

    def get_editable(self, model: type[RowT], row_id: int) -> RowT:
        """Return a row that this seat may edit. One that it may only see is a 403."""
        row = self.get(model, row_id)
        self.require(self.may_edit(row))
        return row

    def may_undo(self, event: Event) -> bool:
        return self.is_gm or event.actor_id == self.user.pk

    def members(self) -> QuerySet[Membership]:
        return self.campaign.memberships.select_related("user").order_by("role", "user__username")

    def events(self) -> QuerySet[Event]:
        """Return the lines of the log that this seat may see. A player sees all that they wrote as one."""
        events = self.campaign.events.all()
        if self.is_gm:
            return events
        return events.filter(Q(by_player=True, actor=self.user) | ~secrecy.secret_lines(self.campaign))

    def require(self, is_allowed: bool) -> None:
        """Answer with a 403 unless something is allowed."""
        if not is_allowed:
            raise PermissionDenied

    def require_gm(self) -> None:
        self.require(self.is_gm)


def memberships_of(request: Request) -> QuerySet[Membership]:
    if not request.user.is_authenticated:
        return Membership.objects.none()
    return request.user.memberships.select_related("campaign").order_by("campaign__name", "campaign")


def revision_for(user: User, campaign_id: int) -> int:
    """Return a campaign's revision, or a 404 to a non-member. For a poll, this costs less than a seat."""
    revisions = Membership.objects.values_list("campaign__revision", flat=True)
    try:
        return revisions.get(campaign=campaign_id, user=user)
    except Membership.DoesNotExist:
        raise Http404 from None


def _seat_of(request: Request, member: Membership, user: User) -> Seat:
    if player := previewed_user(request, member):
        seat = Seat(member.campaign, player, Role.PLAYER, is_preview=True)
    else:
        seat = Seat(member.campaign, user, member.role)
    return replace(seat, chosen_group=request.session.get(seat.choice_key))


def _not_cached(view: View) -> View:
    """Forbid keeping a reply unless its view has said otherwise: going back must not show old figures."""

    def fresh(request: Request, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    return fresh


def account_view(*methods: str) -> Callable[[View], View]:
    """Open a view to anyone signed in, and call it with the user after the request."""

    def decorate(view: View) -> View:
        @wraps(view)
        @_not_cached
        @require_http_methods(methods)
        def guarded(request: Request, **arguments: Any) -> HttpResponseBase:
            if request.user.is_authenticated:
                return view(request, request.user, **arguments)
            # htmx would follow a redirect, and swap the sign-in page into a corner of this one.
            return HttpResponse(status=401) if request.htmx else redirect_to_login(request.get_full_path())

        return guarded

    return decorate


def campaign_view(*methods: str, gm_only: bool = False, gm_writes: bool = False) -> Callable[[View], View]:
    """Open a view to a campaign's members, and call it with their seat. To anyone else it does not exist.

    With `gm_only`, a player gets a 403. With `gm_writes`, a player may look, but gets a 403 for a post.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        @account_view(*methods)
        def seated(request: Request, user: User, campaign_id: int, **arguments: Any) -> HttpResponseBase:
            member = get_object_or_404(
                Membership.objects.select_related("campaign"), campaign=campaign_id, user=user
            )
            seat = _seat_of(request, member, user)
            if gm_only or (gm_writes and request.method != "GET"):
                seat.require_gm()
            if RETRY in request.headers and is_repeat(request, seat.campaign):
                return reply_to_repeat(request)
            try:
                response = view(request, seat, **arguments)
            except Overtaken:
                # With the lock held from the start, the form is checked against rows that cannot change.
                with transaction.atomic():
                    seat.campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
                    response = view(request, seat, **arguments)
            if made := getattr(request, "revision_made", None):
                response["Campaign-Revision"] = made  # so that a page does not fetch its own change again
            return response

        return seated

    return decorate
