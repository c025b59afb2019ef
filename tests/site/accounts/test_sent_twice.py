"""Every form that signs someone in, sent twice as a double tap sends it."""

from copy import deepcopy

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.test import Client

from movement_site.accounts import claim, forms
from movement_site.accounts.models import User
from movement_site.accounts.recovery import reset_path
from movement_site.campaigns.models import Invite
from tests.site.table import forms_in, message_beside

pytestmark = pytest.mark.django_db
OLD, NEW, GUESS = "hazel-wand-4", "lantern-oil-9", "a-wild-guess-1"
KINDS = ["claim", "sign up", "join", "sign in", "change", "reset"]


def typed(password):
    boxes = ("password", "password1", "password2", "new_password1", "new_password2")
    return dict.fromkeys(boxes, password) | {"old_password": OLD}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def open_form(browser, table, settings):
    """A function that opens a form for Wren and fills it in. It returns its address and what it sends."""

    def open_form(kind):
        settings.OPEN_SIGN_UP = True
        User.objects.update(is_owner=kind != "claim")
        table.do("people", role="player", days=1)
        if kind in ("sign in", "change", "reset"):
            wren = User.objects.create_user("wren", password=NEW if kind == "sign in" else OLD)
            if kind == "change":
                browser.force_login(wren)
        address = {
            "claim": claim.path(),
            "sign up": "/sign-up/",
            "join": Invite.objects.get().get_absolute_url(),
            "sign in": "/sign-in/",
            "change": "/password/",
            "reset": reset_path("wren"),
        }[kind]
        page = browser.get(address, follow=True)
        sent = forms_in(page)[-1][1]
        return page.wsgi_request.path, sent | typed(NEW) | {"username": sent["username"] or "wren"}

    return open_form


@pytest.mark.postgres
@pytest.mark.parametrize("first_reply", ["lost", "arrived"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_second_tap_ends_where_the_first_did(browser, open_form, kind, first_reply):
    address, sent = open_form(kind)
    cookies = deepcopy(browser.cookies)
    first = browser.post(address, sent)
    if first_reply == "lost":
        browser.cookies = cookies
    second = browser.post(address, sent)
    assert (second.status_code, second.get("Location")) == (302, first.url)
    assert browser.get(second.url).status_code == 200
    assert get_user(browser) == User.objects.get(username="wren")


@pytest.mark.parametrize("kind", ["change", "reset"])
def test_two_new_passwords_at_once_leave_either_reply_signed_in(browser, open_form, monkeypatch, kind):
    address, sent = open_form(kind)
    other, make_password = Client(), forms.make_password
    other.cookies = deepcopy(browser.cookies)

    def overtaken(password):
        monkeypatch.undo()
        other.post(address, sent)
        return make_password(password)

    monkeypatch.setattr(forms, "make_password", overtaken)
    browser.post(address, sent)
    assert get_user(browser).username == "wren"
    assert get_user(other).username == "wren"


@pytest.mark.postgres
def test_two_joins_at_once_make_one_member(browser, open_form, table, monkeypatch):
    address, sent = open_form("join")
    enrol = forms.SignUpForm.enrol

    def overtaken(form):
        monkeypatch.undo()
        assert form.is_valid()
        Client().post(address, sent)
        return enrol(form)

    monkeypatch.setattr(forms.SignUpForm, "enrol", overtaken)
    assert browser.post(address, sent).url == table.url("today")
    assert get_user(browser).username == "wren"
    assert table.campaign.events.filter(sentence="wren joined as a player.").count() == 1


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "sign in"])
def test_wrong_passwords_count_with_those_of_the_sign_in_page(browser, open_form, client, kind):
    address, sent = open_form(kind)
    browser.post(address, sent)
    for name in ("wren", "WREN", " Wren", "wren", "wRen"):
        client.post(address, typed(GUESS) | {"username": name})
    assert client.post(address, sent).status_code == 429
    assert client.post("/sign-in/", sent).status_code == 429
    assert not get_user(client).is_authenticated
    stored = AccessAttempt.objects.get().post_data
    assert GUESS not in stored
    assert OLD not in stored


def test_another_persons_name_is_still_taken(browser, open_form):
    address, sent = open_form("join")
    assert message_beside(browser.post(address, sent | {"username": "GM"}), "username") == forms.NAME_TAKEN


def test_an_expired_form_for_another_name_is_not_taken_for_a_repeat(browser, open_form):
    address, sent = open_form("sign in")
    browser.post(address, sent)
    assert browser.post(address, sent | {"username": "gm"}).status_code == 403
