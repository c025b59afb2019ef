"""Requests that come twice, by a retry, Back, a reload or a second tap. The second does nothing."""

import hashlib

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from movement_site.campaigns.models import Campaign
from movement_site.ui.http import Request

# What the page sends that may differ between a request and its repeat.
INCIDENTAL = ("csrfmiddlewaretoken", "opened")
RETRY = "Is-Retry"  # the header with which a page sends again a request that had no reply
ALREADY_DONE = 208  # the status on which the page takes its boxes as saved, and fetches itself again


def request_key(request: Request) -> str:
    """Return a hash of the page's key and all that was sent, or "" if there is no key.

    So an edited form is a new request, and a repeated one is not.
    """
    if not request.POST.get("request_key"):
        return ""
    sent = sorted(pair for pair in request.POST.lists() if pair[0] not in INCIDENTAL)
    sent += [
        (name, [f"{file.name} {file.size}"]) for name in request.FILES for file in request.FILES.getlist(name)
    ]
    return hashlib.sha256(repr((request.user.pk, request.path, sent)).encode()).hexdigest()


def is_repeat(request: Request, campaign: Campaign) -> bool:
    """Return whether this very request has made its change before."""
    key = request_key(request)
    return bool(key) and campaign.events.filter(request_key=key).exists()


def say_done(request: Request) -> None:
    messages.info(request, "That was done already, so it has not been done again.")


def reply_to_repeat(request: Request) -> HttpResponse:
    """Answer a page's retry with a notice alone, since what it acted on may be gone by now."""
    say_done(request)
    reply = render(request, "ui/notices.html", {"oob": True}, status=ALREADY_DONE)
    reply["HX-Reswap"] = "none"
    return reply
