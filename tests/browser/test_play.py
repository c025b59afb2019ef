from playwright.sync_api import expect

from tests.browser.steps import choose_for_group, follow, go_to, open_sample, press, roll, verdict


def test_a_journey_with_no_map_is_played_to_its_end_and_a_day_is_taken_back(gm):
    open_sample(gm)
    choose_for_group(gm, "Plan a journey")
    gm.get_by_label("Distance").fill("54")
    gm.get_by_label("Terrain").select_option(label="Clear")
    gm.get_by_label("Deadline").first.fill("20 Thaumont")
    press(gm, "Set out")
    expect(gm.locator("#forecast")).to_contain_text("20 Thaumont")

    follow(gm, "Type real dice")
    press(gm, "Play 1 Thaumont")
    gm.get_by_label("Lost on 1, d6").fill("6")
    gm.get_by_label("An encounter on 1, d6").fill("6")
    gm.locator("#go-on").dblclick()
    expect(gm.get_by_role("img", name="33% is behind them")).to_be_visible()
    expect(gm.locator(".diary > li")).to_have_count(1)

    roll(gm, "Play until something happens")
    expect(gm.get_by_role("heading", name="Arrived")).to_be_visible()
    expect(gm.locator("#today")).to_have_text("3 Thaumont")

    gm.get_by_role("link", name="Note, overrule or undo 3 Thaumont").click()
    follow(gm, "Undo from this day")
    press(gm, "Undo all of this")
    expect(gm.get_by_role("button", name="Play 3 Thaumont")).to_be_visible()
    follow(gm, "The chronicle")
    expect(gm.get_by_text("18 miles covered.")).to_have_count(2)


def test_a_fall_is_rolled_with_real_dice_applied_and_undone(gm):
    open_sample(gm, "WFRP 1e")
    gm.locator("summary", has_text="Anselm").click()
    follow(gm.locator(".entry[open]"), "Fall")
    press(gm, "Type real dice")
    gm.get_by_label("Taken off 6").fill("2")
    gm.get_by_label("Drops what is held").fill("6")
    expect(gm.get_by_text("4 W lost, but nothing is dropped.").first).to_be_visible()
    press(gm, "Apply and log")
    expect(gm.get_by_text("Hurt:")).to_be_visible()
    press(gm, "Undo")
    expect(gm.get_by_text("Undid: Fall.")).to_be_visible()
    expect(gm.get_by_text("Hurt:")).to_have_count(0)


def test_a_rule_is_found_and_its_list_is_edited(site, open_page):
    page = open_page(base_url=site["base_url"])
    page.goto("/rules/")
    page.get_by_label("Search the rules").fill("surprise")
    expect(page.get_by_role("link", name="Do I clear the gap?")).to_have_count(0)
    follow(page, "Who acts first?")
    press(page, "Combatant")
    newcomer = page.get_by_role("group", name="Combatant 5")
    newcomer.get_by_label("Name").fill("Elf")
    newcomer.get_by_label("Agility").fill("90")
    expect(verdict(page)).to_have_text("Elf first")
    page.reload()
    expect(verdict(page)).to_have_text("Elf first")


def test_enter_goes_on_before_the_reply_to_the_last_die_has_come(gm):
    open_sample(gm)
    go_to(gm, "Today")
    follow(gm, "Type real dice")
    press(gm, "Set out: To the barrow isle")
    press(gm, "Play 1 Thaumont")
    gm.get_by_label("An encounter on 1, d6").fill("6")
    gm.keyboard.press("Enter")
    expect(gm.locator("#lately")).to_contain_text("27 miles covered.")
