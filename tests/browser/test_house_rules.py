"""A GM brings their own rules, while a player has the screen open."""

from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press, verdict


def open_screen(page):
    go_to(page, "Rules")
    follow(page, "house rules")


def test_a_table_is_edited_where_it_stands(site, open_page):
    gm, other_tab = open_page(**site), open_page(**site)
    open_sample(gm)
    open_screen(gm)
    other_tab.goto(gm.url)
    follow(gm, "Change: Load bands")
    first, second = gm.get_by_role("group", name="Row 1"), gm.get_by_role("group", name="Row 2")

    first.get_by_label("Load up to").fill("900")
    expect(second.get_by_text("Each load must be more than the last.")).to_be_visible()
    first.get_by_label("Load up to").fill("700")
    expect(verdict(gm)).to_have_text("Durgan changes speed")
    expect(second.locator(".fault").first).to_be_empty()
    press(gm, "Save")

    expect(other_tab.locator("#on-foot tr.house-rule")).to_contain_text("700")
    press(gm, "Undo")
    expect(other_tab.get_by_text("This campaign plays by the book.")).to_be_visible()


def test_a_new_terrain_takes_the_place_of_one_that_is_on_the_map(site, open_page):
    gm = open_page(**site)
    open_sample(gm)
    open_screen(gm)
    follow(gm.locator("#wilderness"), "Change: Terrains")
    press(gm, "Add a terrain")
    gm.get_by_role("group", name="Row 11").get_by_label("Name").fill("Taiga")
    press(gm, "Remove Forest")
    expect(verdict(gm)).to_have_text("That is in use")
    gm.get_by_label("In place of Forest").select_option(label="Taiga")
    expect(verdict(gm)).to_have_text("Ready to save")
    press(gm, "Save")

    go_to(gm, "Today")
    expect(gm.get_by_text("Taiga").first).to_be_attached()


def test_a_save_that_is_lost_on_the_way_keeps_its_typing_and_is_sent_again(site, open_page):
    gm = open_page(**site)
    open_sample(gm)
    open_screen(gm)
    screen = gm.url.removesuffix("#house-rules")
    follow(gm, "Change: Good road")
    gm.get_by_label("Good road × speed").fill("2")
    expect(verdict(gm)).to_have_text("Ready to save")
    gm.route("**/road_speed/", lambda route: route.abort())
    press(gm, "Save")
    expect(gm.locator("#trouble")).to_contain_text("will be sent again")
    expect(gm.get_by_label("Good road × speed")).to_have_value("2")

    gm.unroute("**/road_speed/")
    expect(
        gm.locator("#wilderness").get_by_text("On a good road, a party moves at 2 × its speed.")
    ).to_be_visible()
    expect(gm).to_have_url(screen)
    expect(gm.locator(".notice.lasting")).to_have_count(0)


def test_a_players_screen_on_a_phone_opens_one_panel_at_a_time(player):
    go_to(player, "Rules")
    player.get_by_role("link", name="GM’s screen").click()
    panels = player.locator(".screen > .card")
    expect(panels.first.locator("table").first).to_be_hidden()
    panels.first.locator("h2 a").click()
    expect(panels.first.locator("table").first).to_be_visible()
    panels.nth(1).locator("h2 a").click()
    expect(panels.first.locator("table").first).to_be_hidden()
