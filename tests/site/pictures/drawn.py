"""Pictures for tests, and what a GM does with them."""

import io

import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from movement_site.maps.models import Map


def noise(width, height, seed=0):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8))


def file_of(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pixels_of(data, mode="RGB"):
    return np.asarray(Image.open(io.BytesIO(data)).convert(mode))


def upload_picture(table, data, name="the-old-world.png", **fields):
    return table.post("upload_map", file=SimpleUploadedFile(name, data), **fields)


def add_picture_map(table, data):
    assert upload_picture(table, data).status_code == 302
    return Map.objects.latest("pk")


def give_picture(table, map, image=None):
    table.do("map_picture", map, file=SimpleUploadedFile("map.png", file_of(image or noise(60, 40))))
    map.refresh_from_db()


def upload_plan(table, encounter, data, name="plan.png"):
    return table.post("floor_plan", encounter, file=SimpleUploadedFile(name, data))


def give_plan(table, encounter, image=None, name="plan.png"):
    reply = upload_plan(table, encounter, file_of(image or noise(60, 40)), name)
    assert reply.url == table.url("line_up_plan", encounter)
