"""A campaign's pictures go out in its file, and come in again."""

import io
import zipfile

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from movement_site.campaigns.models import Campaign, Membership
from movement_site.maps.models import Map
from movement_site.pictures import pyramid, storing
from movement_site.pictures.models import Picture
from movement_site.pictures.storing import open_picture
from tests.site.pictures.drawn import add_picture_map, file_of, give_picture, noise
from tests.site.table import Table, message_beside, text_of


def exported(table):
    return b"".join(table.get("export_campaign").streaming_content)


def offer(table, data):
    return table.client.post(reverse("import_campaign"), {"file": SimpleUploadedFile("campaign.zip", data)})


def imported(table, data):
    offered = offer(table, data)
    assert offered.status_code == 302, text_of(offered)
    table.client.post(offered.url)
    return Table(table.user, Campaign.objects.latest("pk"))


def pixels_in(table):
    key = Map.objects.get(campaign=table.campaign).picture
    return np.asarray(open_picture(table.campaign, key, 5000), int)


def with_last_picture(data, content):
    """Return a zip with other content in its last picture, or with None without it."""
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist()[:-1]:
            archive.writestr(name, source.read(name))
        if content is not None:
            archive.writestr(source.namelist()[-1], content)
    return file.getvalue()


@pytest.fixture
def replaced(table):
    """A map whose first picture only the log names."""
    map = add_picture_map(table, file_of(noise(70, 50)))
    give_picture(table, map)
    return map


@pytest.mark.postgres
def test_pictures_come_back_with_those_that_only_the_log_names(table, other_table, replaced):
    copy = imported(other_table, exported(table))
    assert np.array_equal(pixels_in(copy), noise(60, 40))
    copy.undo()
    assert np.array_equal(pixels_in(copy), noise(70, 50))


def test_a_zip_may_be_larger_than_any_other_file(table):
    add_picture_map(table, file_of(noise(1500, 1300)))
    data = exported(table)
    assert len(data) > 5 << 20
    assert np.array_equal(pixels_in(imported(table, data)), noise(1500, 1300))


def test_a_large_picture_loses_next_to_nothing_on_the_way(table, monkeypatch):
    monkeypatch.setattr(pyramid, "MAX_EXACT_PIXELS", 200_000)
    add_picture_map(table, file_of(noise(100, 60).resize((1001, 603))))
    assert abs(pixels_in(imported(table, exported(table))) - pixels_in(table)).mean() < 0.2


def test_a_campaign_imports_without_the_pictures_that_were_freed(table, replaced):
    table.do("free_picture_room")
    assert imported(table, exported(table)).campaign.pictures.count() == 1


def test_a_campaign_with_no_pictures_is_plain_json(table):
    assert table.get("export_campaign").json()["version"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "not in the file"), (b"<html>", "not a PNG"), (file_of(noise(60, 40))[:-400], "damaged")],
    ids=["missing", "disguised", "damaged"],
)
def test_a_bad_picture_refuses_the_import_and_leaves_nothing(table, replaced, content, reason):
    assert reason in message_beside(offer(table, with_last_picture(exported(table), content)), "file")
    assert Picture.objects.count() == 2


def test_an_import_is_held_to_a_campaigns_room(table, replaced, monkeypatch):
    monkeypatch.setattr(storing, "MAX_IMPORTED_BYTES", 12_000)
    assert "200 MB of pictures" in message_beside(offer(table, exported(table)), "file")


def test_an_import_whose_pictures_have_gone_saves_nothing(table, replaced):
    first, _ = (offer(table, exported(table)) for _ in range(2))
    assert "no longer waiting" in text_of(table.client.post(first.url, follow=True))
    assert Membership.objects.count() == 1


def test_deleting_a_campaign_deletes_its_pictures(table, replaced):
    table.campaign.delete()
    assert not Picture.objects.exists()
