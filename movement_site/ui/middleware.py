"""The middleware that refuses a request for its size, and that compresses a reply."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from movement_site.ui.http import body_size
from rules.text.files import MAX_BYTES


class BodyLimitMiddleware(MiddlewareMixin):
    """Answers a body that is over the site's limit with a page that says so, and leaves it unread."""

    def process_view(self, request: HttpRequest, *view_and_arguments: object) -> HttpResponse | None:
        name = request.resolver_match and request.resolver_match.url_name
        largest = settings.LARGER_REQUESTS.get(name or "", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        # The API has a lower limit of its own, and answers in JSON.
        is_api = request.resolver_match and request.resolver_match.namespace == "api"
        if is_api or body_size(request) <= largest:
            return None
        context = {"file_megabytes": MAX_BYTES >> 20, "form_megabytes": largest >> 20, "address": name}
        return render(request, "413.html", context, status=413)


class CompressionMiddleware(GZipMiddleware):
    """Compresses a reply, unless it is of a kind that is compressed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") in ("image/jpeg", "image/webp", "application/zip"):
            return response
        return super().process_response(request, response)
