"""However a sheet was saved, it reads as the clean one does, or is refused with the cause."""

import csv
import io
import zipfile
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.importing.sheets.xlsx import write
from rules.text.files import Unreadable
from tests.rules.importing.sheets import read, refusal, sample, xlsx

CLEAN = sample("roster-becmi.csv")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
HEADER, BODY = ROWS[0], ROWS[1:]


def saved(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def with_weights(spelling, delimiter=","):
    return saved([HEADER, *([*row[:-1], spelling.get(row[-1], row[-1])] for row in BODY)], delimiter)


def rezipped(data, part, old, new):
    source = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return file.getvalue()


SAME = {
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": saved(ROWS, "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "cp1252 with a half": with_weights({"0.5": "½"}).encode("cp1252"),
    "UTF-32": CLEAN.encode("utf-32"),
    "UTF-16 with no mark, little end first": CLEAN.encode("utf-16-le"),
    "padded with zeros": CLEAN.encode() + bytes(200),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decimal commas": with_weights({"0.5": "0,5", "1200": "1.200"}, ";"),
    "a named delimiter": "sep=;\n" + with_weights({"0.5": "0,5", "1200": "1\u202f200,00"}, ";"),
    "thousands": with_weights({"1200": "1,200"}),
    "units": with_weights({"1200": "1 200 cn", "60": "60cn", "0.5": "1/2 coin", "500": "5E+02"}),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "each line in one cell": saved([[line] for line in CLEAN.splitlines()]),
    "spaces": CLEAN.replace(",", " ,\u00a0 "),
    "capitals and order": saved([row[::-1] for row in ([cell.upper() for cell in HEADER], *BODY)]),
    "a title": saved([["Character"], ["Our party, in spring"], [], *ROWS]),
    "empty rows and columns": saved([["", *cells, ""] for row in ROWS for cells in (row, [""] * 7)]),
    "a repeated header": saved([*ROWS[:5], HEADER, *ROWS[5:]]),
    "totals": saved(
        [*ROWS[:4], ["Brannoc Total", *[""] * 5, "561"], *ROWS[4:], [*[""] * 4, "Total:", "", "9"]]
    ),
    "a total in the margin": saved([[*row, ""] for row in ROWS] + [[*[""] * 6, "9", "Grand total"]]),
    "dashes": saved([[cell or "–" for cell in row] for row in ROWS]),
    "Markdown": "```\n" + saved([HEADER, ["---"] * 7, *BODY], "|") + "```",
    "XLSX": xlsx([["Roster"], HEADER, *([*row[:5], int(row[5]), float(row[6])] for row in BODY)]),
    "XLSX with a total never worked out": xlsx([*ROWS, ["Total", *[None] * 5, "=SUM(G2:G12)"]]),
    "XLSX that misstates its size": rezipped(xlsx(ROWS), "xl/worksheets/sheet1.xml", b"A1:G12", b"A1:A1"),
}


@pytest.mark.parametrize("way", SAME)
def test_it_reads_as_the_clean_file_does(way):
    assert read(SAME[way]) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["name\nRené", "name\nRené\r\n\x1a", "name\n\x1b[1mRené\x1b[0m"])
def test_a_short_file_keeps_its_accents_among_control_codes(text, encoding):
    assert read(text.encode(encoding)).entries[0].name == "René"


def test_a_workbooks_escapes_do_not_stay_in_names():
    [entry] = read(xlsx([["name_x000D_", "item"], ["Ann_x000D_\nLee", "lucky_x0009_stone_x000d_"]])).entries
    assert (entry.name, entry.items[0].name) == ("Ann Lee", "lucky stone")


@pytest.mark.parametrize("name", ["Unit_x0041_", "Ax005F_b"])
def test_a_name_that_looks_like_an_escape_comes_back_from_our_own_workbook(name):
    assert read(write([["Name"], [name]], "Roster")).entries[0].name == name


def test_rows_that_hold_only_formatting_are_skipped_and_the_rest_keep_their_numbers():
    empty = b"".join(b'<row r="%d" ht="9"><c r="A%d" s="0"/></row>' % (row, row) for row in range(2, 9000))
    book = xlsx([["name", "weight"], *[[]] * 8998, ["Ann", "heavy"]])
    book = rezipped(book, "xl/worksheets/sheet1.xml", b'<row r="9000"', empty + b'<row r="9000"')
    assert refusal(book).startswith("Row 9000, under weight")


@pytest.mark.parametrize("header", [[*["x"] * 100, "name"], ["name", *["x"] * 99, "weight"]])
def test_a_workbook_of_101_columns_is_refused_for_its_width(header):
    assert refusal(xlsx([header, ["1"] * 101])) == "Row 1 has more than 100 columns."


def test_a_wide_sheet_is_passed_over_unless_it_is_the_roster():
    assert read(xlsx([["x"] * 101], ROWS)).entries == read(CLEAN).entries
    assert refusal(xlsx([*ROWS, ["x"] * 101], ROWS)) == "Row 13 has more than 100 columns."


def test_a_totals_row_with_no_label_is_not_baggage():
    roster = read(saved([*ROWS, [*[""] * 6, "3192.5"]]))
    assert roster.entries == read(CLEAN).entries
    assert roster.warnings == ["Row 13 was taken for totals, and left out."]


def test_only_a_label_makes_a_totals_row():
    sheet = """name,item,weight,notes
        Total Recall,,,
        ,total eclipse charm,5,
        Total Recall,Subtotal,5,
        Total,,5,so far"""
    [entry] = read(sheet).entries
    assert (entry.name, [item.name for item in entry.items]) == ("Total Recall", ["total eclipse charm"])


def test_the_first_sheet_with_a_header_is_read():
    roster = read(xlsx([["Notes"]], ROWS))
    assert (len(roster.entries), roster.warnings) == (6, ["Only the sheet “Sheet1” was read."])


def test_a_formula_gives_its_saved_result():
    book = xlsx([["name", "weight"], ["Ann", "=2*30"]])
    assert "a formula with no result" in refusal(book)
    worked = rezipped(book, "xl/worksheets/sheet1.xml", b"<v />", b"<v>60</v>")
    assert (
        read(rezipped(worked, "xl/worksheets/sheet1.xml", b"<v></v>", b"<v>60</v>"))
        .entries[0]
        .items[0]
        .weight
        == 60_000
    )


@pytest.mark.parametrize(
    ("delimiter", "weight", "other", "thousandths"),
    [
        (",", '"1,200"', "1", 1_200_000),
        (",", "1.125", "1", 1125),
        (",", "1.200", "0.5", 1200),
        (";", "1,125", "0,5", 1125),
        (";", "1,200", "0,500", 1200),
        (";", "1,200", "0.5", 1_200_000),
        (";", "1.200", "0,5", 1_200_000),
        (";", "1,200", "1", None),
        (";", "1,200", "0,5", None),
        (",", "1.200", "1", None),
    ],
)
def test_the_rest_of_the_sheet_settles_a_doubtful_number_or_it_is_refused(
    delimiter, weight, other, thousandths
):
    sheet = f"name{delimiter}weight\nAnn{delimiter}{weight}\nBo{delimiter}{other}"
    if thousandths:
        assert read(sheet).entries[0].items[0].weight == thousandths
    else:
        assert refusal(sheet).startswith(f"Row 2, under weight: “{weight}”. It can be read two ways.")


REFUSED = {
    "The file is empty.": b" \r\n",
    "larger than 5 MB": b"name\n" + b"a" * 5 * 1024 * 1024,
    "more than 5,000 rows": "name,weight\n" + "Ann,1\n" * 5001,
    "a PDF": b"%PDF-1.7 ...",
    "not a text file": bytes(range(128)),
    "old XLS workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a web page": "<!DOCTYPE html><table>",
    "No header was found": saved(BODY),
    "no rows below it": saved([HEADER]),
    "Row 3 has a quotation mark that is not closed": CLEAN.replace("sword", '"sword'),
    "Row 11 has more cells than the header": CLEAN.replace("1200", "1,200"),
    "damaged or cut short": xlsx(ROWS)[:900],
    "The workbook is damaged": rezipped(xlsx(ROWS), "xl/worksheets/sheet1.xml", b"</row>", b""),
    "unpacks to more than 20 MB": rezipped(xlsx(ROWS), "xl/workbook.xml", b"<sheets>", b" " * 21_000_000),
    "That is a date": xlsx([["name", "weight"], ["Ann", datetime(2026, 1, 2)]]),
    "This is a whole campaign": '{"format": "marching-order-campaign"}',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_broken_huge_or_wrong_file_is_refused_with_the_cause(cause):
    assert cause in refusal(REFUSED[cause])


def test_five_thousand_rows_are_read():
    assert read("name,weight\n" + "Ann,1\n" * 5000).item_count == 5000


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 20),
    st.text('\t\n",;=.-0123½⅓²e x', max_size=8) | st.text(max_size=4),
)
def test_any_damage_is_read_or_refused_but_never_raises(at, cut, text):
    with suppress(Unreadable):
        assert read(CLEAN[:at] + text + CLEAN[at + cut :]).entries
