"""What a GM does, in the words on the page."""

from playwright.sync_api import expect


def _click(control):
    """Click, and if that loads a page, wait for its scripts. No person would be quicker than those."""
    control.click()
    control.page.wait_for_load_state()


def press(scope, name):
    _click(scope.get_by_role("button", name=name, exact=True))


def follow(scope, name):
    _click(scope.get_by_role("link", name=name, exact=True))


def go_to(page, name):
    """Open one of a campaign's five places, or a page in its menu."""
    if name in ("Log", "People", "Settings"):
        page.locator("#campaign-menu > summary").click()
    follow(page.locator(".campaign"), name)


def claim(page, server):
    page.goto(server.claim_link)
    page.get_by_label("Your name").fill("gm")
    page.get_by_label("Password", exact=True).fill("lantern-oil-9")
    page.get_by_label("Password again").fill("lantern-oil-9")
    press(page, "Create my account")
    expect(page.get_by_text("Your campaigns")).to_be_visible()


def open_sample(page, system="BECMI"):
    page.goto("/")
    press(page, f"{system} sample")
    go_to(page, "Roster")
    expect(page.get_by_role("heading", name="Roster")).to_be_visible()


def row(page, name):
    return page.locator("summary").filter(has=page.get_by_text(name, exact=True))


def open_row(page, name):
    row(page, name).click()
    expect(page.get_by_role("navigation", name=f"{name}’s sheet")).to_be_visible()
    return page.locator(".entry[open]")


def choose_to_add(page, what):
    page.locator("#add > summary").click()
    follow(page.locator("#add"), what)


def choose_for_group(page, action):
    """Choose something in the first group's More menu."""
    menu = page.locator(".head .menu").first
    menu.locator("summary").click()
    _click(menu.get_by_text(action, exact=True))


def give(sheet, name, taker, quantity=""):
    follow(sheet, f"Give {name}")
    sheet.locator(".editor").get_by_label("Quantity").fill(quantity)
    press(sheet, f"To {taker}")


def remove_entry(page, name):
    follow(open_row(page, name), "Remove")
    press(page, "Remove with the gear")


def add_entry(page, kind, name, type):
    choose_to_add(page, kind)
    form = page.locator(f"#new-{kind.lower()}")
    form.get_by_label("Name").fill(name)
    form.locator("[name=type]").select_option(label=type)
    press(form, f"Add {kind.lower()}")
    expect(row(page, name)).to_be_focused()
    return page.locator(".entry[open]")


def add_item(sheet, name, quantity=1):
    sheet.get_by_label("Item", exact=True).fill(f"{quantity} {name}")
    press(sheet, "Add item")
    expect(sheet.get_by_label(f"Quantity of {name}")).to_have_value(str(quantity))


def group_speed(page):
    return page.locator(".head .figure").first


def verdict(page):
    return page.locator(".verdict .figure")


def leg(page, number):
    return page.get_by_role("region", name=f"Leg {number}", exact=True)


def open_leg(page, number):
    """Open a closed row of a plan, and return it."""
    leg(page, number).locator("summary").first.click()
    expect(leg(page, number).get_by_label("Name")).to_be_visible()
    return leg(page, number)


def plain_time(page):
    """A plan's time with no mishap or rest."""
    return page.locator(".facts > div", has_text="With no mishap").locator("dd")


def open_changes(page):
    go_to(page, "Log")
    follow(page, "Every change")


def roll(page, button, **faces):
    """Press a button of Today's that calls for real dice, and type them."""
    press(page, button)
    type_dice(page, **faces)


def type_dice(page, **faces):
    """Fill Today's tray, and go on. A die shows 4, unless a word of its label is given a face."""
    tray = page.locator("#real-dice")
    expect(tray).to_be_visible()
    boxes, typed = tray.locator(".die input"), 0
    while True:
        expect(boxes.nth(typed).or_(page.locator("#go-on")).first).to_be_visible()
        if boxes.count() == typed:
            break
        label = boxes.nth(typed).get_attribute("aria-label").lower()
        boxes.nth(typed).fill(str(next((face for word, face in faces.items() if word in label), 4)))
        typed += 1
    press(tray, "Go on")
    expect(tray).to_have_count(0)
