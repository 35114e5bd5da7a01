import io
import zipfile
from datetime import datetime

import pytest

from support.commands import rank_file

openpyxl = pytest.importorskip("openpyxl")

HAND, OTHER = "As 2h 4c 9d", "3s 5h 6c 6d"
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def edited(data, old, new):
    """The workbook, with a change to the XML of its first sheet."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == SHEET else part)
    return result.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        [[HAND], [OTHER]],
        [HAND.split(), OTHER.split()],
        [["Friday game"], [], [None, "Player", "Hand"], [None, 7, HAND], [], [None, "a,b", OTHER]],
        [["hand", "pot\nin $"], [HAND, 1.5], [OTHER]],
        [["hand"], [HAND, "a note\nbeside it"], [OTHER]],
    ],
)
def test_a_sheet_reads_as_its_csv_would(tmp_path, rows):
    done = rank_file(tmp_path, workbook(Hands=rows))
    assert (done.err, done.column(0)) == ("", [HAND, OTHER])


def test_a_sheet_is_written_as_text(tmp_path):
    rows = [["Friday"], [], ["day", "hand", "pot"], [datetime(2024, 1, 5), HAND, -1.5]]
    rank_file(tmp_path, workbook(Hands=rows), "--output", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "Friday,,",
        "",
        "day,hand,pot,rank,size,label",
        f"2024-01-05,{HAND},-1.5,72,4,'9-4-2-A",
    ]


def test_a_late_cell_beside_the_table_is_not_lost_in_silence(tmp_path):
    data = workbook(Hands=[[HAND]] * 150 + [[HAND, "late"]])
    assert rank_file(tmp_path, data).status == 0
    assert 'row 151: "late" is in a column' in rank_file(tmp_path, data, "--output", "-").err


def test_an_error_names_the_sheet_and_the_row(tmp_path):
    done = rank_file(tmp_path, workbook(Hands=[["hand"], [], [HAND], ["As 2h 4c 9x"]]))
    assert 'hands.csv, sheet "Hands", row 4: "As 2h 4c 9x"' in done.err


def test_the_sheet_is_the_one_with_cards_or_the_one_that_is_picked(tmp_path):
    one = workbook(Cover=[["Friday game"]], Hidden=[[OTHER]], Hands=[[HAND]])
    assert rank_file(tmp_path, one).column(0) == [HAND]
    two = workbook(Cover=[["Friday game"]], May=[[HAND]], June=[[OTHER]])
    assert 'Pick one with --sheet: "May", "June"' in rank_file(tmp_path, two).err
    assert rank_file(tmp_path, two, "--sheet", "june").column(0) == [OTHER]
    assert 'no sheet "July"' in rank_file(tmp_path, two, "--sheet", "July").err
    assert "--sheet is for a workbook" in rank_file(tmp_path, HAND, "--sheet", "May").err


def test_rows_beyond_the_size_that_a_sheet_states_are_read(tmp_path):
    data = edited(workbook(Hands=[[HAND], [OTHER]]), b'ref="A1:A2"', b'ref="A1:A1"')
    assert rank_file(tmp_path, data).column(0) == [HAND, OTHER]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"</sheetData>", b" " * (11 << 20) + b"</sheetData>", "it unpacks to 11 MB"),
        (b"<v>7</v>", b"<v>seven</v>", "the workbook is damaged"),
        (b"</sheetData>", b"", "the workbook is damaged"),
        (b't="n"><v>7', b't="str"><v>' + b"x" * (2 << 20), "row 2: the row is longer than 1 MB"),
        (b'r="B2"', b'r="ZZZ2"', "row 2: a sheet has at most"),
        (b'<row r="2"', b'<row r="2000000000"', "a sheet has at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_and_excess_are_refused(tmp_path, monkeypatch, old, new, cause):
    monkeypatch.setattr("badugi._files.workbook.MOST_ROWS", 1000)
    done = rank_file(tmp_path, edited(workbook(Hands=[[HAND], [OTHER, 7]]), old, new))
    assert done.status == 2
    assert cause in done.err


def test_what_is_no_workbook_with_hands_is_named(tmp_path):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as target:
        target.writestr("hands.csv", HAND)
    assert "this is a zip archive" in rank_file(tmp_path, archive.getvalue()).err
    assert "damaged" in rank_file(tmp_path, workbook(Hands=[[HAND]])[:-50]).err
    assert "the sheet is empty" in rank_file(tmp_path, workbook(Hands=[])).err
