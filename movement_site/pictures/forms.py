"""The form that takes a picture."""

from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from movement_site.pictures.decoding import MAX_FILE_BYTES, TOO_LARGE, reader_for
from movement_site.ui.forms import Form

PICTURE_LIMIT = {"data-most-bytes": MAX_FILE_BYTES, "data-too-large": TOO_LARGE}
PDF = b"%PDF"
SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".svg"}


def is_picture(file: "UploadedFile | None") -> bool:
    """Return whether a file is a picture, or is meant as one."""
    if file is None:
        return False
    start, suffix = _start_of(file), PurePath(file.name or "").suffix.lower()
    return bool(reader_for(start)) or start.startswith(PDF) or suffix in SUFFIXES


def _start_of(file: "UploadedFile") -> bytes:
    start: bytes = file.read(12)
    file.seek(0)
    return start


class PictureForm(Form):
    """A picture's file. Whether it can be read is found as it is stored."""

    file = forms.FileField(
        label="A PNG, JPEG or WebP picture",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp", **PICTURE_LIMIT}),
        error_messages={"required": "Choose a picture.", "empty": "The file is empty."},
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if _start_of(file).startswith(PDF):
            raise forms.ValidationError("This is a PDF. Save its page as a PNG or JPEG picture.")
        if file.size > MAX_FILE_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return file
