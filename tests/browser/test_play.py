from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, open_sample, press, verdict


def test_a_journey_is_played_from_start_to_arrival(gm):
    open_sample(gm)
    go_to(gm, "Travel")
    follow(gm, "To the barrow isle")
    gm.get_by_label("Deadline day").fill("20")
    press(gm, "Remove leg 2")  # the sea, which could end in a wreck
    expect(gm.get_by_role("region", name="Leg 3")).to_have_count(0)
    press(gm, "Set out")
    expect(gm.locator(".verdict")).to_contain_text("By day 20")

    press(gm, "Type real dice")
    gm.get_by_label("An encounter on 1, d6").fill("1")
    expect(gm.locator("#play .outcome")).to_have_text("27 miles covered. An encounter!")
    gm.get_by_role("button", name="Play the day").dblclick()
    expect(gm.get_by_text("Can they get away?")).to_be_visible()
    expect(gm.locator(".diary > li")).to_have_count(1)

    while verdict(gm).inner_text() != "Arrived":
        last = gm.locator(".diary > li").first.get_attribute("id")
        press(gm, "Until something happens")
        expect(gm.locator(".diary > li").first).not_to_have_id(last)
    days = gm.locator(".diary h2").first.inner_text().split()[1]
    expect(gm.locator("#today")).to_have_text(f"Day {days}")

    follow(gm, "Note, overrule or take back day " + days)
    press(gm, "Take back this day")
    expect(gm.get_by_role("button", name="Play the day")).to_be_visible()
    follow(gm, "The chronicle")
    expect(gm.get_by_text("Reached: The toll bridge.")).to_be_visible()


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
