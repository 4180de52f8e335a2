import io
import zipfile
from datetime import date

import pytest

from bridge.games.game import Faults
from bridge.games.levelup.cards_file import CARDS_FILE
from bridge.games.snl.files import BOARD, POSES
from bridge.games.textfile import text_of
from tests.games.workbooks import excel, ods, saved, xlsx

LINKS = [["from", "to"], [4, 25]]
POSE_HEADINGS = ["name", "kind", "spaces"]


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in parts.items():
            packed.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_row_is_the_line_with_its_number(save):
    rows = [[], ["from", "to", "label"], [4, 25.0, "Sofa,\nleft"], [27, 5.5]]
    assert text_of(BOARD, save(A=rows), []) == ',,\nfrom,to,label\n4,25,"Sofa, left"\n27,5.5,\n'


@pytest.mark.parametrize(
    "sheets",
    [
        {"Cover": [["Our club"]], "Ours": LINKS, "Old": [["from", "to"], [5, 30]]},
        {"Poses": [POSE_HEADINGS, ["Waltz", "dance"]], "Board": LINKS},
    ],
)
def test_the_sheet_is_chosen_by_its_name_or_its_headings_and_the_choice_is_told(sheets):
    warnings = []
    assert text_of(BOARD, xlsx(**sheets), warnings) == "from,to\n4,25\n"
    assert [f'"{list(sheets)[1]}" was read' in warning.message for warning in warnings] == [True]


def test_hidden_and_empty_sheets_are_passed_over():
    book, warnings = excel(Old=[["from", "to"], [5, 30]], Empty=[], Ours=LINKS), []
    book.active = 2
    book["Old"].sheet_state = "hidden"
    assert (text_of(BOARD, saved(book), warnings), warnings) == ("from,to\n4,25\n", [])


def test_a_merged_cell_counts_for_each_of_its_rows():
    book = excel(A=[POSE_HEADINGS, ["Lift", "acrobatic", 39], ["Flip", "acrobatic"]])
    book["A"].merge_cells("C2:C3")
    assert [pose.spaces for pose in POSES.read(text_of(POSES, saved(book), []), [])] == [(39,)] * 2


def test_an_error_or_a_date_is_no_space():
    rows = [POSE_HEADINGS, ["Lift", "dance", "#REF!"], ["Flip", "dance", date(2026, 3, 5)]]
    with pytest.raises(Faults, match=r'line 2: .*"#ref!"\nline 3: .*"2026-03-05"'):
        POSES.read(text_of(POSES, xlsx(A=rows), []), [])


def with_cell(place):
    book = excel(A=LINKS)
    book["A"][place] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(big=bytes(21 * 2**20)), "unpacks to over 20 MB"),
        (lambda: with_cell("Z9000"), "over 100,000 cells"),
        (lambda: with_cell("ZZ100000"), "over 300 MB of memory|over 100,000 cells"),
        (lambda: xlsx(A=[["x" * 30_000]] * 40), "over 1 MB of text"),
        (lambda: xlsx(A=[*LINKS, [5, "=B2+1"]]), "a formula has no saved result"),
        (lambda: zipped(letter="Dear host"), "no .xlsx or .ods"),
        (lambda: xlsx(A=LINKS)[:-100], "damaged"),
        (lambda: xlsx(A=[]), "empty"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Office file, or has a password"),
        (lambda: "4,25,Café".encode("cp1252"), "save it as UTF-8.*or use the .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Faults, match=cause):
        text_of(BOARD, make(), [])


def test_a_file_that_is_only_toml_takes_no_workbook():
    with pytest.raises(Faults, match="a workbook or a document, not text; save it as plain text"):
        text_of(CARDS_FILE, xlsx(A=LINKS), [])
