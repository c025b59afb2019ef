from django.contrib.auth.views import LogoutView
from django.urls import path

from movement_site.accounts import views

urlpatterns = [
    path("claim/<str:token>/", views.claim_site, name="claim"),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
]
