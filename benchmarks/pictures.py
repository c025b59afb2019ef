"""A 50-megapixel map: what its upload costs the server, and what its first view costs the network.

    .venv/bin/python -m benchmarks.pictures

Each format goes to a fresh server, whose peak memory is read from Linux. Meanwhile another connection keeps
making small changes, and the longest of those shows whether the upload held the write lock. The first view is
all that Chromium fetches with an empty cache. It exits with 1 if a target is missed.
"""

import io
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from PIL import Image, ImageChops, ImageDraw
from playwright.sync_api import sync_playwright

from benchmarks.stage import Browser, megabytes, site
from tests.server import Server

SIZE = (8192, 6104)
FORMATS = {
    "JPEG": {"quality": 88},
    "JPEG-progressive": {"quality": 88, "progressive": True, "subsampling": 0},  # the hungriest to decode
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 75, "method": 0},
}
SCREENS = {"desktop": (1440, 900, 2), "phone": (390, 800, 3)}
MOST_MEGABYTES, MOST_FIRST_VIEW, LONGEST_WAIT = 600, 1_000_000, 1.0


def drawn_map(kind: str) -> bytes:
    """Return a file of patches of colour, with symbols and names, and with a paper's grain."""
    dice = np.random.default_rng(1)
    colours = Image.fromarray(dice.integers(90, 230, (30, 40, 3), np.uint8))
    image = colours.resize(SIZE, Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(image)
    for x, y in dice.integers(0, SIZE, (6000, 2)).tolist():
        pen.line([(x, y + 40), (x + 24, y), (x + 48, y + 40)], "#432", 5)
    for number, (x, y) in enumerate(dice.integers(0, SIZE, (400, 2)).tolist()):
        pen.text((x, y), f"Town {number}", "black", font_size=56)
    if kind == "PNG":  # with a grain it would be far over the limit
        image = image.point(lambda level: level & 0xF8)
    else:
        grain = Image.fromarray(dice.integers(0, 14, SIZE[::-1], np.uint8))
        image = ImageChops.subtract(image, grain.convert("RGB"))
    image.save(file := io.BytesIO(), kind.partition("-")[0], **FORMATS[kind])
    return file.getvalue()


def first_view(server: Server, session: str, path: str, screen: tuple[int, int, int]) -> tuple[int, int]:
    """Return the bytes of a page with all that it fetches, and those of its pictures alone."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        viewport = {"width": screen[0], "height": screen[1]}
        context = chromium.new_context(viewport=viewport, device_scale_factor=screen[2])
        context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page, finished = context.new_page(), []
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(server.url.rstrip("/") + path, wait_until="networkidle")
        # On a busy machine the network can fall idle before the script has asked for its tiles.
        tiles = page.locator("#backdrop image")
        page.evaluate("new Promise((done) => setTimeout(done, 500))")
        while sum("/picture/" in request.url for request in finished) < tiles.count():
            page.wait_for_timeout(100)
        moved = [(request.resource_type, sum(request.sizes().values())) for request in finished]
    return sum(size for _, size in moved), sum(size for kind, size in moved if kind == "image")


def measure(kind: str) -> bool:
    """Print one format's figures, and return whether they meet the targets."""
    data = drawn_map(kind)
    with site() as (server,), ThreadPoolExecutor() as pool:
        from movement_site.maps.models import Map
        from tests.site.table import Table, sign_up

        table = Table.new_campaign(sign_up("gm"), "becmi")
        sender, writer = Browser(server, table.client), Browser(server, table.client)
        writer.ask(table.url("new_place"), {"name": "The first"})
        began, waits = time.perf_counter(), []
        sending = pool.submit(sender.upload, table.url("upload_map"), data)
        while not sending.done():
            reply = writer.ask(table.url("new_place"), {"name": f"Place {len(waits)}"})
            assert reply.revision, "The write was refused."
            waits.append(reply.seconds)
            time.sleep(0.1)
        assert sending.result().status_code == 302, "The picture was refused."
        peak, stored = megabytes(server, peak=True), table.campaign.pictures.get().stored_bytes
        print(
            f"{kind}, {len(data) / 1e6:.1f} MB: {time.perf_counter() - began:.1f} s, "
            f"{peak:.0f} MB of memory, {stored / 1e6:.1f} MB stored; "
            f"the longest of {len(waits)} writes meanwhile took {max(waits):.2f} s"
        )
        is_met = peak < MOST_MEGABYTES and max(waits) < LONGEST_WAIT
        session, path = table.client.cookies["sessionid"].value, table.url("map", Map.objects.get())
        for name, screen in SCREENS.items():
            moved, pictures = first_view(server, session, path, screen)
            print(
                f"  First view on a {name}: {moved / 1000:.0f} kB, of which {pictures / 1000:.0f} kB is tiles"
            )
            is_met &= moved < MOST_FIRST_VIEW
    return is_met


def main() -> int:
    if sys.argv[1:]:
        return int(not measure(sys.argv[1]))
    # A process can set Django up for only one site.
    runs = [
        subprocess.run([sys.executable, "-m", "benchmarks.pictures", kind], check=False) for kind in FORMATS
    ]
    return int(any(run.returncode for run in runs))


if __name__ == "__main__":
    sys.exit(main())
