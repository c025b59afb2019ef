from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from movement_site.accounts import claim
from movement_site.accounts.forms import OwnerForm, SignInForm
from movement_site.ui.http import Request, posted

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    form_class=SignInForm,
    extra_context={"is_unclaimed": claim.is_open},
)


@require_http_methods(["GET", "POST"])
@transaction.atomic
def claim_site(request: Request, token: str) -> HttpResponse:
    if not claim.accepts(token):
        return render(request, "accounts/claim.html", status=404)
    form = OwnerForm(posted(request))
    if form.is_valid():
        login(request, form.save())
        return redirect("home")
    return render(request, "accounts/claim.html", {"form": form}, status=422 if form.errors else 200)
