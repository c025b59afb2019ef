"""Drives one campaign through its pages, as a member's browser would."""

import html
import re
from html.parser import HTMLParser

from django.apps import apps
from django.test import Client
from django.urls import reverse

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import COUNTERS
from movement_site.campaigns.models import Campaign, Role, Tracked
from movement_site.journeys.models import Journey
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.today.models import Meeting

HTMX = {"HX-Request": "true"}


def sign_up(name):
    return User.objects.create_user(name)


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def message_beside(response, field):
    """The message shown under the field whose id ends with `field`."""
    found = re.findall(rf'<small class="fault" id="[\w-]*{field}[_-]error"[^>]*>([^<]+)<', response.text)
    return html.unescape(" ".join(found)).strip()


class _FormReader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self.values = [], None  # each form's attributes and values
        self.select = self.textarea = None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.values = {}
            self.forms.append((attrs, self.values))
        elif self.values is None:
            return
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = value
        elif tag == "textarea":
            self.textarea, self.values[name] = name, ""
        elif (
            tag == "input" and name and ("checked" in attrs or attrs.get("type") not in ("checkbox", "radio"))
        ):
            self.values[name] = value

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None
        self.values = None if tag == "form" else self.values


def forms_in(response):
    """Return each form on a page, as its attributes and the values that it would send."""
    return _FormReader(response.text).forms


def sent_by(response, form_id):
    """What a browser would send for a form, as it stands."""
    found = [values for attributes, values in forms_in(response) if attributes.get("id") == form_id]
    assert found, f"There is no form {form_id} in: {text_of(response)}"
    return found[0]


def with_dice(client, address, *faces, **query):
    """The page once these real dice have been typed into its tray, each in the first empty box."""
    page = client.get(address, {**query, "dice": "ask"})
    for face in faces:
        page = client.get(address, with_next_die(sent_by(page, "question"), face))
    return page


def with_next_die(sent, face):
    """Return a form's values with this face in the first empty box for a die."""
    return sent | {next(name for name, text in sent.items() if name.startswith("die-") and not text): face}


def everything_stored():
    """Return every campaign's rows by model name, without the counters that any change raises."""
    models = [model for model in apps.get_models() if issubclass(model, Tracked) and not model._meta.proxy]
    return {
        model.__name__: [
            {name: value for name, value in row.items() if name not in COUNTERS}
            for row in model.objects.order_by("pk").values()
        ]
        for model in models
    }


class Table:
    """One member of a campaign, with a client that is signed in as them."""

    def __init__(self, user, campaign=None, role=Role.GM):
        self.user, self.campaign, self.role = user, campaign, role
        self.group = None
        self.client = Client()
        self.client.force_login(user)

    @classmethod
    def new_campaign(cls, user, system, sample=False):
        table = cls(user)
        if sample:
            table.client.post(reverse("new_sample", args=[system]))
        else:
            table.client.post(reverse("new_campaign"), {"name": f"{user}’s game", "system": system})
        table.campaign = Campaign.objects.latest("pk")
        table.group = Group.objects.filter(campaign=table.campaign).first()
        return table

    def seat_player(self, user):
        self.campaign.memberships.create(user=user, role=Role.PLAYER)
        player = Table(user, self.campaign, Role.PLAYER)
        player.group = self.group
        return player

    @property
    def seat(self):
        return Seat(self.campaign, self.user, self.role)

    def url(self, view, *arguments):
        return reverse(
            view, args=[self.campaign.pk, *(getattr(argument, "pk", argument) for argument in arguments)]
        )

    def get(self, view, *arguments, **query):
        return self.client.get(self.url(view, *arguments), query)

    def post(self, view, *arguments, headers=None, **data):
        return self.client.post(self.url(view, *arguments), data, headers=headers)

    def do(self, view, *arguments, **data):
        """Posts what must be accepted."""
        response = self.post(view, *arguments, **data)
        assert response.status_code == 302, text_of(response)
        return response

    def add(self, name, kind="character", type="human", load=0, **fields):
        self.do("new_entry", kind, name=name, type=type, **{"copies": 1, "group": self.group.pk, **fields})
        entry = Entry.objects.latest("pk")
        if load:
            self.give(entry, "Baggage", weight=load)
        return entry

    def give(self, entry, name, quantity=1, **fields):
        self.do("new_item", entry, name=name, quantity=quantity, **fields)
        return Item.objects.filter(bearer=entry, name__iexact=name).latest("pk")

    def new_place(self, name, **fields):
        self.do("new_place", name=name, **fields)
        return Place.objects.latest("pk")

    def restack(self, item, **fields):
        present = {"quantity": item.quantity, "weight": item.weight / 1000, "state": item.state}
        return self.post("item_stack", item, **present | fields)

    def seat_on(self, entry, carrier, link="carried_by"):
        return self.post("entry_position", entry, goes=f"{link}:{carrier.pk}")

    def new_journey(self):
        self.do("new_journey")
        return Journey.objects.latest("pk")

    def today(self, group=None, **query):
        return self.get("today", group=(group or self.group).pk, **query)

    def roll(self, view, row, *faces, **data):
        """Press a button of Today's with these real dice. The site rolls what any encounter needs."""
        self.get("today", dice="real")
        page = self.post(view, row, **data)
        for face in faces:
            page = self.post(view, row, **with_next_die(sent_by(page, "real-dice"), face))
        if page.status_code == 200:
            awaited = re.findall(r'value="" inputmode="numeric"\s+aria-label="([^"]*)"', page.text)
            assert all(re.search("What is met|How many|surprised|Distance", die) for die in awaited), awaited
            self.do(view, row, **sent_by(page, "real-dice"), dice="rest", go="yes")
        self.get("today", dice="site")

    def pass_by(self):
        for meeting in Meeting.objects.filter(campaign=self.campaign):
            self.do("end_meeting", meeting, ending="passed")

    def play(self, journey, *faces, **data):
        """Play one day of a journey with these real dice, once any encounter is passed by. Return it."""
        self.pass_by()
        self.do("set_out_on", journey)
        self.roll("play_day", Journey.objects.get(pk=journey.pk).group, *faces, **data)
        return journey.days.last()

    def undo(self, event=None):
        """Undo an event, by default the latest, and return the text of the page that follows."""
        event = event or self.campaign.events.first()
        return text_of(self.client.post(self.url("undo", event), follow=True))

    def loaded(self, entry):
        return load_roster(self.seat).party.loaded_bearers[entry.pk]

    def group_speed(self):
        return load_roster(self.seat).group_speed(self.group.pk).speed.headline

    def order(self):
        return [bearer.name for bearer in load_roster(self.seat).party.leaders(self.group.pk)]
