"""A campaign's random history: what the table does in the open, and what the GM does in secret."""

import re
from itertools import count
from random import Random

from movement_site.journeys.models import Journey
from movement_site.roster.models import Group
from rules.loads.stats import Kind
from tests.site.maps.map_table import add_map, put, rectangle
from tests.site.routes import encounters, today
from tests.site.routes.roster import log_roll
from tests.site.table import sent_by


class History:
    """Plays random actions on one group, with a journey, a map, a delve and an encounter of its own."""

    def __init__(self, table, seed):
        self.table, self.random, self.numbers = table, Random(seed), count(1)
        self.type = next(iter(table.campaign.system.catalogues[Kind.CHARACTER].listings))
        self.members = []

    def add(self, who, name, **fields):
        return who.add(f"{name} no. {next(self.numbers)}", type=self.type, **fields)

    def new_journey(self, group, **fields):
        self.table.do("new_journey", group=group.pk)
        journey = Journey.objects.latest("pk")
        sent = sent_by(self.table.get("journey", journey), "plan")
        self.table.do("journey", journey, **sent | fields, save="yes")
        return journey

    def give_food(self):
        days, bearer = self.random.randint(1, 9), self.random.choice(self.members)
        self.table.give(bearer, "Pie", weight=1, food_days=days)

    def pass_by(self):
        for meeting in self.group.meetings.all():
            self.table.do("end_meeting", meeting, ending="passed")

    def go_outside(self):
        self.pass_by()
        if self.group.delves.exists():
            self.table.do("leave_place", self.group)

    def go_inside(self):
        self.pass_by()
        if not self.group.delves.exists():
            self.table.do("enter_place", self.group, **{"enter-name": self.random.choice(self.place_names)})

    def play_a_day(self):
        self.go_outside()
        self.table.do("set_out_on", self.journey)
        self.mover.do("play_day", self.group)

    def take_back_a_day(self):
        if day := self.group.days.last():
            self.table.do("take_back_day", day, last=day.pk)

    def explore(self):
        self.go_outside()
        put(self.table, self.map, "0303", self.group)
        self.mover.do("explore", self.group, heading=self.random.choice(["north", "south"]))

    def wait(self):
        self.table.today(self.group)  # which makes its date the GM's
        self.table.do("set_clock", self.group, **{"clock-time": f"{self.random.randint(0, 23)}:00"})

    def delve(self):
        self.go_inside()
        today.light_a_torch(self.table, self.random.choice(self.members))
        today.add_timer(self.table, self.group, "Bless", self.random.randint(1, 3))
        for action in ("advance", "search"):
            self.pass_by()
            self.table.do("next_turn", self.group, action=action)

    def meet_something(self):
        self.pass_by()
        meeting = today.meet(self.table, self.group, "2 owlbeasts")
        if self.random.random() < 0.5:
            self.table.do("track_meeting", meeting)
        if self.random.random() < 0.5:
            self.table.do("end_meeting", meeting, ending="won")

    def take_a_turn(self):
        encounters.open_fight(self.table, self.encounter)
        page = self.table.get("encounter", self.encounter).text
        option = re.search(r'name="option" value="(\w+-(right|left)|end)"', page)
        encounters.choose(self.table, self.encounter, option[1])

    def store_something(self):
        bearer, place = self.random.choice(self.members), self.random.choice(self.place_names)
        self.table.give(bearer, "Gem", weight=1, state="stored", place=place)

    def roll(self):
        log_roll(self.table, self.random.choice(self.members))

    def reorder(self):
        self.table.post(
            "shift_entry", self.random.choice(self.members), direction=self.random.choice(["forward", "back"])
        )

    def actions(self):
        return [
            self.give_food,
            self.play_a_day,
            self.take_back_a_day,
            self.explore,
            self.wait,
            self.delve,
            self.meet_something,
            self.take_a_turn,
            self.store_something,
            self.roll,
            self.reorder,
        ]

    def shuffled(self, times):
        """Return each action so many times, in a random order."""
        actions = self.actions() * times
        self.random.shuffle(actions)
        return actions


class PublicHistory(History):
    def __init__(self, table, player, seed):
        super().__init__(table, seed)
        self.player, self.place_names = player, [table.new_place("The bank").name, "The inn"]
        self.group, self.mover = table.group, player
        table.do("let_players_move", self.group, yes="")
        encounters.add_creature(table, "Owlbeast")
        self.members += [self.add(player, "Aldric the Grey"), self.add(table, "Bo")]
        self.give_food()
        self.journey = self.new_journey(table.group, name="The long road")
        self.map = add_map(table, rectangle(5, 5))
        put(table, self.map, "0303")
        self.encounter = encounters.begin(table, copies=1)

    def recruit(self):
        self.members.append(self.add(self.player, "Porter"))

    def hand_over(self):
        item = self.player.give(self.members[0], "Pebble", weight=1)
        self.player.do("give_item", item, to=f"bearer:{self.members[1].pk}")
        if self.random.random() < 0.5:
            self.player.undo()

    def plan_and_delete(self):
        self.player.do("remove_journey", self.player.new_journey())

    def actions(self):
        return [*super().actions(), self.recruit, self.hand_over, self.plan_and_delete]


class SecretHistory(History):
    """None of this acts on a public row, though some of it points at one."""

    def __init__(self, table, public, seed):
        super().__init__(table, seed)
        self.public, self.place_names = public, ["The bank", "The lair"]
        self.group, self.mover = self.new_group(), table
        self.members.append(self.add(table, "Grey", group=self.group.pk))
        self.journey = self.new_journey(self.group, name="The raid")
        hidden_map = add_map(table, rectangle(5, 5), name="The underworld", hidden="true")
        self.map = self.random.choice([hidden_map, public.map])
        put(table, self.map, "0303", self.group)
        self.encounter = encounters.begin(
            table, name="The ambush", party=self.group.pk, copies=1, hidden="true"
        )

    def new_group(self):
        self.table.do("new_group", name=f"Cult {next(self.numbers)}", hidden="true")
        return Group.objects.latest("pk")

    def import_a_member(self):
        sheet = f"name,type,group\nSpy no. {next(self.numbers)},{self.type},{self.group.name}"
        self.table.client.post(
            self.table.do("import_roster", pasted=sheet).url, {"existing": "add", "save": "yes"}
        )
        self.members.append(self.group.entries.latest("pk"))

    def add_a_loner(self):
        loner = self.add(self.table, "Bo", group="", hidden="true")
        self.table.give(loner, "Idol", weight=7)
        self.table.give(loner, "Will", weight=1, state="stored", place="The bank")
        log_roll(self.table, loner)
        if self.random.random() < 0.5:
            self.table.do("remove_entry", loner)

    def disband_a_group(self):
        group = self.new_group()
        self.add(self.table, "Thug", group=group.pk)
        self.table.do("set_out_on", self.new_journey(group))
        self.table.do("play_day", group)
        for meeting in group.meetings.all():
            self.table.do("end_meeting", meeting, ending="passed")
        self.table.do("enter_place", group, **{"enter-name": "The bank"})
        self.table.do("disband_group", group)

    def plan_for_the_party(self):
        self.table.do("copy_journey", self.journey)
        journey = Journey.objects.latest("pk")
        sent = sent_by(self.table.get("journey", journey), "plan")
        self.table.do(
            "journey", journey, **sent | {"group": self.table.group.pk, "hidden": "true"}, save="yes"
        )

    def lay_a_trap(self):
        at = self.random.randint(0, 60)
        encounters.place(self.table, self.public.encounter, "gap", at, length=2, hidden="true")
        lurker = encounters.make(self.table, self.public.encounter, "Lurker", at=at, hidden="true")
        self.table.do("remove_combatant", lurker)

    def delete_an_encounter(self):
        self.take_a_turn()
        self.table.do("remove_encounter", self.encounter)
        self.encounter = encounters.begin(
            self.table, name="Another ambush", party=self.group.pk, copies=1, hidden="true"
        )

    def stock_a_hoard(self):
        hoard = self.table.new_place(f"Hoard {next(self.numbers)}", hidden="true")
        self.table.do("new_item_at_place", hoard, name="Crown of thorns", quantity=1, weight=3)
        self.table.do("pick_up", self.group, hoard, take="yes")

    def curse_the_party(self):
        """One timer runs out in the party's next turn, and one outlasts it."""
        for turns in (1, 50) if self.public.group.delves.exists() else ():
            today.add_timer(self.table, self.public.group, "Curse", turns, hidden="true")

    def stalk_the_party(self):
        """The party can do nothing until this encounter is settled, so it must come last."""
        if not self.public.group.meetings.exists():
            today.meet(self.table, self.public.group, "9 owlbeasts")

    def change_and_undo(self):
        self.table.do("remove_entry", self.add(self.table, "Ghost", group=self.group.pk))
        self.table.undo()

    def actions(self):
        return [
            *super().actions(),
            self.import_a_member,
            self.add_a_loner,
            self.disband_a_group,
            self.plan_for_the_party,
            self.lay_a_trap,
            self.delete_an_encounter,
            self.stock_a_hoard,
            self.change_and_undo,
        ]
