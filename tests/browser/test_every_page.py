import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press, roll, type_dice

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "dark phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}

PHONE_WIDTHS = (390, 360)  # The last is the dark phone's own, at which the next page is loaded.


def addresses(page):
    """One address for each kind of page."""
    open_sample(page)
    campaign = page.url

    def first(selector):
        return page.locator(selector).first.evaluate("link => link.href")

    entry, group = first(".opener").partition("#")[0], first("text=Edit group")
    page.goto(entry)
    panels = first(".links a:first-child"), first(".links a:last-child")
    place = first("#places .opener").partition("#")[0]
    page.goto(f"{campaign}journeys/")
    plan = first("h3 a")
    page.goto(f"{campaign}today/")
    page.click("text=Set out")
    page.click("#play-day")
    day = first(".diary a")
    page.goto(plan)
    page.click("text=Copy this plan")
    page.goto(f"{campaign}journeys/")
    comparison = first("text=Compare")
    page.goto(f"{campaign}people/")
    page.click("text=Make an invite")
    invite = page.locator(".invite input[readonly]").input_value()
    return [
        *[
            "/rules/becmi/",
            "/rules/wfrp2/initiative/",
            "/rules/becmi/journey/?dice=all",
            "/rules/adnd/endurance/",
        ],
        *[
            "/rules/system24/move/",
            "/rules/?q=lost",
            "/password/",
            "/sign-up/",
            invite.replace("/join/", "/join/x"),
        ],
        *[
            campaign + path
            for path in (
                "encounters/tables/",
                "settings/calendar/",
                "people/",
                "rules/",
                "rules/speed/",
                "log/chronicle/",
            )
        ],
        *[
            f"{day}take-back/",
            day,
            comparison,
            f"{group}advice/",
            f"{entry}sharing/",
            f"{entry}rules/evasion/?dice=all",
        ],
        *[
            "/",
            "/?system=wfrp1",
            "/rules/",
            "/rules/wfrp1/leap/",
            "/sign-in/",
            "/campaigns/new/",
            "/nowhere/",
        ],
        *[campaign + path for path in ("", "journeys/", "log/", "settings/", "entries/new/vessel/")],
        *[campaign + path for path in ("today/", "maps/", "encounters/", "rules/gm-screen/")],
        *[
            f"{campaign}rules/gm-screen/{path}"
            for path in ("tables/terrains/", "tables/mounts/", "tables/mounts/add/", "import/?preset=bx")
        ],
        *[entry + path for path in ("stats/", "place/", "copies/", "rules/evasion/")],
        *[
            *panels,
            f"{entry}remove/",
            place,
            f"{place}edit/",
            group,
            f"{group}haul/",
            f"{group}stores/",
            plan,
        ],
    ]


def widths_too_narrow_for_large_text(page):
    """The phones on which the page, as it is loaded, scrolls sideways with its text at 200%."""
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    too_narrow = []
    for width in PHONE_WIDTHS:
        page.set_viewport_size({**page.viewport_size, "width": width})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            too_narrow.append(width)
    return too_narrow


@pytest.mark.parametrize("screen", SCREENS)
def test_every_kind_of_page_fits_the_screen_and_passes_axe(site, open_page, screen):
    page, faults = open_page(**site, **SCREENS[screen]), []
    for address in addresses(page):
        page.goto(address)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((address, "too wide"))
        violations = Axe().run(page).response["violations"]
        faults += [
            (address, violation["id"], violation["nodes"][0]["html"][:120]) for violation in violations
        ]
        if screen == "dark phone":
            faults += [
                (address, "too wide at 200%", width) for width in widths_too_narrow_for_large_text(page)
            ]
    assert faults == []


def test_today_fits_a_phone_and_passes_axe_whatever_comes_next(site, open_page):
    page, faults = open_page(**site, **SCREENS["dark phone"]), []

    def check(state, shown):
        expect(page.locator(shown)).to_be_visible()
        faults.extend((state, violation["id"]) for violation in Axe().run(page).response["violations"])
        faults.extend((state, "too wide at 200%", width) for width in widths_too_narrow_for_large_text(page))
        page.evaluate("document.documentElement.style.fontSize = ''")

    open_sample(page)
    go_to(page, "Today")
    follow(page, "Type real dice")
    press(page, "Set out: To the barrow isle")
    check("on the road", "#play")
    press(page, "Play 1 Thaumont")
    check("rolling", "#real-dice")
    type_dice(page, encounter=1)
    check("an encounter", "#meeting")
    press(page, "Pass by")
    press(page, "Leave the route")
    roll(page, re.compile("^North "), lost=1)
    check("lost while exploring", "#reveal")
    page.get_by_text("Enter a place").click()
    page.get_by_label("The place").fill("The barrow")
    press(page, "Go in")
    check("underground", "#hoard")
    assert faults == []
