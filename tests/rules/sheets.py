"""Reading sheets, for the tests of that."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from rules.files import Unreadable
from rules.registry import SYSTEMS
from rules.sheets import loads, opening

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def read(data, system="becmi"):
    return opening.read(opening.open_file(data.encode() if isinstance(data, str) else data), SYSTEMS[system])


def refusal(data, system="becmi"):
    with pytest.raises(Unreadable) as raised:
        read(data, system)
    return str(raised.value)


def standings(data, system="becmi"):
    return {each.name: each for each in loads.standings(read(data, system), SYSTEMS[system])}


def xlsx(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
