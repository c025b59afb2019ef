import pytest
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press


def leg(page, number):
    return page.get_by_role("region", name=f"Leg {number}", exact=True)


def save(page):
    press(page, "Save plan")
    expect(page.locator("#notices")).to_contain_text("Saved the plan")


@pytest.fixture
def other_tab(gm, site, open_page):
    """A second page, open like the first at the sample's plan."""
    open_sample(gm)
    go_to(gm, "Travel")
    follow(gm, "To the barrow isle")
    expect(leg(gm, 1)).to_be_visible()
    page = open_page(**site)
    page.goto(gm.url)
    return page


def test_a_plan_is_typed_in_while_someone_else_saves_it(gm, other_tab):
    leg(gm, 1).get_by_label("Distance").fill("108")
    leg(other_tab, 1).get_by_label("Name").fill("The old road")
    expect(other_tab.locator("#result[data-unsaved]")).to_be_attached()
    save(other_tab)
    expect(leg(gm, 1).get_by_label("Name")).to_have_value("The old road")
    expect(leg(gm, 1).get_by_label("Distance")).to_have_value("108")

    gm.locator("#add-stay").click()
    expect(leg(gm, 4)).to_be_visible()
    save(gm)
    expect(leg(other_tab, 4)).to_be_visible()
    expect(leg(other_tab, 1).get_by_label("Distance")).to_have_value("108")
    expect(leg(other_tab, 1).get_by_label("Name")).to_have_value("The old road")


def test_a_leg_comes_back_into_an_open_plan_when_its_day_is_taken_back(gm, other_tab):
    plan = gm.url
    leg(gm, 1).get_by_label("Name").fill("A short step")
    leg(gm, 1).get_by_label("Distance").fill("1")
    press(gm, "Set out")
    press(gm, "Play the day")
    expect(other_tab.get_by_text("1 leg behind the party")).to_be_visible()
    other_tab.get_by_label("Deadline day").fill("33")

    follow(gm, "Note, overrule or take back day 1")
    gm.on("dialog", lambda question: question.accept())
    press(gm, "Take back this day")
    expect(leg(other_tab, 1).get_by_label("Name")).to_have_value("A short step")
    save(other_tab)
    gm.goto(plan)
    expect(gm.get_by_label("Deadline day")).to_have_value("33")
    expect(leg(gm, 1).get_by_label("Name")).to_have_value("A short step")
