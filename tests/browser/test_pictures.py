"""A picture map in Chromium: its tiles follow the view, and a player's follow what is revealed."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import follow, go_to, press
from tests.site.pictures.drawn import file_of

MAGENTA = (255, 0, 255)


def upload_world(page):
    go_to(page, "Travel")
    follow(page, "Add a map")
    data = file_of(Image.new("RGB", (3000, 2000), MAGENTA))
    page.get_by_label("A picture").set_input_files(
        {"name": "world.png", "mimeType": "image/png", "buffer": data}
    )
    press(page, "Read it")
    expect(page.get_by_alt_text("The picture of World")).to_be_visible()
    return page.url.removesuffix("ways/")


def share_shown(page):
    """Return how much of the map's frame on the screen is the picture."""
    shot = Image.open(io.BytesIO(page.locator("#map").screenshot())).convert("RGB").resize((50, 50))
    colours = shot.getcolors(2500)
    return sum(count for count, (red, green, blue) in colours if min(red, blue) - green > 100) / 2500


def test_tiles_follow_the_zoom_and_what_is_revealed(gm, player):
    address = upload_world(gm)
    gm.goto(address)
    finest = gm.locator("#backdrop image[data-level='0']")
    expect(gm.locator("#backdrop image").nth(1)).to_be_attached()
    expect(finest).to_have_count(0)
    for _ in range(6):
        gm.get_by_label("Zoom in").click()
    expect(finest.first).to_be_attached()
    expect(gm.locator("#backdrop image:not([data-level='0'])")).to_have_count(1)
    assert finest.count() < 24

    player.goto(address)
    concealed = player.locator("#backdrop image").first.get_attribute("href").partition("?")[2]
    assert share_shown(player) == 0
    follow(gm, "Map settings")
    gm.locator("[name=is_revealed][type=checkbox]").check()
    press(gm, "Save")
    expect(player.locator(f"#backdrop image[href$='{concealed}']")).to_have_count(0)
    assert share_shown(player) > 0.25
