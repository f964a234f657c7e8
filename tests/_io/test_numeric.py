import re
import zipfile
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import io, sparse

from exactrecall._io import numeric, numeric_text
from exactrecall._io.numeric import ReadOptions, read_matrix, read_vector

ROWS = [[1, 0, -3], [0, 1, 7]]
QUARTERS = [Fraction(1, 2), Fraction(3, 2), Fraction(9, 4), Fraction(15, 4)]


@pytest.fixture
def write_text(tmp_path):
    def write_text(text):
        (path := tmp_path / "a.csv").write_bytes(text.encode())
        return path

    return write_text


def expect_error(message):
    return pytest.raises(ValueError, match=re.escape(message))


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("1,0,-3\n0,1,7", "read 2 x 3 values; comma-separated; no header; no index column"),
        ("\ufeff1;0;-3\r\n;;\r\n0;1;7\r\n", "empty rows skipped on line 2"),
        ("1\t0\t-3\t\n0\t1\t+7\t\n", "tab-separated"),
        ("1,,0,-3\n0,,1,7", "empty columns skipped: 1"),
        ("   1.0e+00   0.0e+00  -3.0e+00\n   0.0e+00   1.0e+00   7.0e+00\n", "space-separated"),
        ("1,0 0,0 -3,0\n0,0 1,0 7,0\n", "decimal commas"),
        ("# made by a script, today\n1 0 -3\n0 1 7\n", "comments skipped on line 1"),
        ("# a,b,c\n1,0,-3\n0,1,7\n", "header on line 1 (a, b, c)"),
        ("My data\nx1,x2,y\n1,0,-3\n0,1,7\nSource: none\n", "titles skipped on line 1, 5"),
        ("My own test data\na b c\n1 0 -3\n0 1 7\n", "header on line 2"),
        ("a,b,c\n-,m,(s)\n1,0,-3\n0,1,7\n", "header on line 1, 2"),
        (",0,1,2\n0,1,0,-3\n1,0,1,7\n", "index column 1 skipped"),
        ("id,0,1,2\n0,1,0,-3\n1,0,1,7\n", "index column 1 (id) skipped"),
        (",,a,b,c\n5,1,1,0,-3\n5,2,0,1,7\n", "index column 2 skipped"),
        (",Unnamed: 0,a,b,c\n0,0,1,0,-3\n1,1,0,1,7\n", "index column 2 (Unnamed: 0) skipped"),
        ("a,b,c,id\n1,0,-3,1\n0,1,7,2\n", "index column 4 (id) skipped"),
        ('"a\nb",c,d\n1,0,-3\n0,1,7\n', "(a b, c, d); no index column"),
        ("name,a,b,c\nfirst,1,0,-3\nsecond,0,1,7\n", "index column 1 (name) skipped"),
        ('"","V1","V2","V3"\n"1",1,0,-3\n"2",0,1,7\n', "index column 1 skipped"),
        ('"";"V1";"V2";"V3"\n"1";1,0;0;-3\n"2";0;1;7\n', "decimal commas"),
        ('"V1"\t"V2"\t"V3"\n"1"\t1\t0\t-3\n"2"\t0\t1\t7\n', "index column 1 skipped"),
        ('"V1" "V2" "V3"\n"8" 1 0 -3\n"3" 0 1 7\n', "header on line 1 (V1, V2, V3)"),
        ('"1","0","\N{MINUS SIGN}3",\n"0","1","7",\n', "no header"),
        ("TRUE,False,-3\nfalse,True,7\n", "no header"),
        ("1.000e+00,0.0,-3.0\n0,2/2,7.\n", "no header"),
    ],
)
def test_read_matrix_text_dialects(write_text, text, detail):
    file = read_matrix(write_text(text))
    assert (file.values.dtype, file.values.tolist()) == (np.int64, ROWS)
    assert detail in file.describe()


def test_read_matrix_text_is_exact(write_text):
    values = read_matrix(write_text(f"0.1,-1/3\n{2**63},1{'0' * 5000}\n")).values
    assert values.tolist() == [[Fraction(1, 10), Fraction(-1, 3)], [2**63, 10**5000]]
    assert read_matrix(write_text(f"{2**63}\n1")).values.tolist() == [[2**63], [1]]
    values = read_matrix(write_text("1.300,5;1,250\n2\xa0000;3\n")).values
    assert values.tolist() == [[1300.5, 1.25], [2000, 3]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has none"),
        ("a,b\n", "has none"),
        ("1,2,3\n\n4,5\n", "line 3, column 3: the cell is empty"),
        ("1,2\n3,x\n", "line 2, column 2: the cell must be a finite number"),
        (",0,1\n1,0,1\n1,1,1\n", "line 1, column 1: the cell is empty"),
        ("nan 1\n1 2 3\n4 5 6\n", "line 1, column 1"),
        ("x,2\n3,4\n", "line 1, column 1"),
        ("$10,$20\n30,40\n", "line 1, column 1"),
        *[
            (f"{cell}\n2\n3\n", "line 1")
            for cell in ("Err:502", "#DIV/0!", "#NV", "NaN", "1O", "O.5")
        ],
        ("value\nabout 3\n1\n2\n", "line 2: 'about 3' may be a header or a mistyped value"),
        ("name,u\nalpha,\nbeta,3\n", "line 2, column 2: the cell is empty"),
        ("name,u\nalpha,3\nbeta,\n", "line 3, column 2: the cell is empty"),
        ("u,note\n3,ok\n4,ok\n", "select the numeric columns with --columns"),
        ("1\n2\n\n3\n", "line 3: an empty cell may be a missing value"),
        ("1,\n,\n3,\n", "line 2: an empty cell"),
        ("value\n\n2\n3\n", "line 2: an empty cell"),
        ('1\n2\n""\n', "line 3: an empty cell"),
        ('Title\n"1";"";"3"\n', "line 2: an empty cell"),
        ("0,5;1.5\n6;7\n", "the file has decimal commas"),
        ("1e999999999\n", "exponent"),
    ],
)
def test_read_matrix_rejects_invalid_text(write_text, text, message):
    with expect_error(message):
        read_matrix(write_text(text))


@pytest.mark.parametrize(
    ("text", "parameter", "readings"),
    [
        ("0,1\n10,20\n", "header", {True: [[10, 20]], False: [[0, 1], [10, 20]]}),
        ("0\n1\n0\n", "header", {True: [[1], [0]], False: [[0], [1], [0]]}),
        ("1,250;5\n", "decimal_comma", {True: [[1.25, 5]], False: [[1250, 5]]}),
        ("1.250;5\n", "decimal_comma", {True: [[1250, 5]], False: [[1.25, 5]]}),
        ("My data\n2,5\n", "decimal_comma", {True: [[2.5]], False: [[2, 5]]}),
        ("bits\n1,0\n0,1\n", "decimal_comma", {False: [[1, 0], [0, 1]]}),
        ("1\n0,5\n", "decimal_comma", {True: [[1], [0.5]]}),
        ("  u v\n0 5 6\n1 7 8\n", "columns", {"2-": [[5, 6], [7, 8]]}),
        ("trial,u\n1,5\n2,6\n3,7\n", "columns", {"u": [[5], [6], [7]]}),
        ("id,u\n17,5\n4,6\n9,7\n", "columns", {"2-": [[5], [6], [7]]}),
        ("V1 V2\n1 5 6\n2 7 8\n", "columns", {"2-3": [[5, 6], [7, 8]]}),
        ("x\n1\t5\n2\t6\n3\t7\n", "columns", {"2": [[5], [6], [7]]}),
    ],
)
def test_read_matrix_ambiguity_names_the_option_that_settles_it(
    write_text, text, parameter, readings
):
    path = write_text(text)
    with expect_error("--" + parameter.replace("_", "-")):
        read_matrix(path)
    for answer, expected in readings.items():
        assert read_matrix(path, ReadOptions(**{parameter: answer})).values.tolist() == expected


def test_read_matrix_keeps_a_coordinate_that_counts(write_text):
    assert read_matrix(write_text("x,y\n0,5\n1,6\n2,7\n")).values.shape == (3, 2)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2\n1,0,1\n0,1,1\n0,0,1\n",
        "1,2,3\n1,0,1\n0,1,1\n0,0,1\n",
        "0,1,0,1\n1,0,1,1\n2,0,0,1\n",
        ",1,2,3\n1,1,0,1\n2,0,1,1\n3,0,0,1\n",
    ],
)
def test_read_matrix_binary_skips_numbering(write_text, text):
    values = read_matrix(write_text(text), ReadOptions(binary=True)).values
    assert values.tolist() == [[1, 0, 1], [0, 1, 1], [0, 0, 1]]


@pytest.mark.parametrize("columns", ["0", "4", "2-1", "w", "a,a", ""])
def test_read_matrix_rejects_invalid_columns(write_text, columns):
    with expect_error("--columns"):
        read_matrix(write_text("a,b,c\n1,2,3\n"), ReadOptions(columns=columns))


@given(
    st.sampled_from(",;\t "),
    st.sampled_from(["", "a,b,c\n", "id,b,c\n", "0,1,2\n", "Title\n", "a,b\n"]),
    st.integers(0, 140),
    st.sampled_from([*'-1,; \t\n."#', "", "\n\n", "e1", "9" * 19, "_0"]),
)
def test_integer_grid_agrees_with_cell_reader(delimiter, header, index, insertion):
    text = (header + "1,-1,0\n-9,1,2\n" * 10).replace(",", delimiter)
    text = text[:index] + insertion + text[index:]
    file = numeric._read_integer_grid(numeric_text.NumericText("a", text), ReadOptions())
    assert file or insertion or header
    if file:
        expected = numeric._read_cells(
            "a", numeric_text.NumericText("a", text), ReadOptions(), None
        )
        assert (file.values.ravel().tolist(), file.values.shape, file.details) == expected


@pytest.mark.parametrize(
    "text",
    [
        "0,5;1,5;2,25;3,75\n",
        "value\n0,5\n1,5\n2,25\n3,75\n",
        "1/2,3/2,9/4,15/4",
        "\ufeffMy values\r\n\r\nValue\r\n 0.5 \r\n15e-1\r\n2.25\r\n3.75\r\n\r\n",
        'Title\n""\nvalue\n0.5\n1.5\n2.25\n3.75\n',
        "Title,\n,value\n,0.5\n,1.5\n,2.25\n,3.75\n",
        "f0\tf1\tf2\tf3\n0.5\t1.5\t2.25\t3.75\n",
        "x,value\n\n0,0.5\n\n1,1.5\n2.0E+00,2.25\n3,3.75\n",
        "Run 7\nvalue;x\n0.5;0.0\n1.5;1.0\n2.25;2.0\n3.75;3.0\n",
        '"x"\n"1" 0.5\n"2" 1.5\n"3" 2.25\n"4" 3.75\n',
        "sep=;\n0,5\n1,5\n2,25\n3,75\n",
        '"mean\nvalue"\n0.5\n1.5\n2.25\n3.75\n',
        "# value\n0.5\n1.5\n2.25\n3.75\n",
    ],
)
def test_read_vector_text_dialects(write_text, text):
    assert read_vector(write_text(text), max_values=4).values == QUARTERS


def test_read_vector_does_not_take_counting_values_for_the_index(write_text):
    assert read_vector(write_text("id,value\n1,0\n2,1\n")).values == [0, 1]


@pytest.mark.parametrize(
    "text", ["0,5\n1,5\n", "x,value\n1,3\n0,4\n", ",0\n7,0\n5,1\n", "x,a,b\n0,3,3\n1,4,4\n"]
)
def test_read_vector_rejects_tables(write_text, text):
    with expect_error("one row or one column"):
        read_vector(write_text(text))


@pytest.mark.parametrize("text", ["1\n" * 5, "x,y\n" + "0,1\n" * 5, "1,2,3,4,5", "1  2 3 4 5\n"])
def test_read_vector_checks_length_before_parsing(write_text, monkeypatch, text):
    monkeypatch.delattr(numeric_text, "parse_sheet")
    with expect_error("at most 4 values"):
        read_vector(write_text(text), max_values=4)


def test_npy_keeps_dtype_and_vector_becomes_column(tmp_path):
    np.save(path := tmp_path / "a.npy", np.array([0.1, 2], np.float32))
    values = read_matrix(path).values
    assert (type(values), values.dtype, values.shape) == (np.ndarray, np.float32, (2, 1))
    assert read_vector(path).values == [Fraction(13421773, 2**27), 2]
    np.save(path, np.asfortranarray(ROWS))
    assert read_matrix(path, ReadOptions(columns="3,1")).values.tolist() == [[-3, 1], [7, 0]]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[Fraction(1)]]), "plain numbers"),
        (np.array([1j]), "real numbers"),
        (np.zeros((2, 2, 2)), "shape (2, 2, 2)"),
        (np.zeros((0, 2)), "shape (0, 2)"),
        (np.array([[1, np.nan]]), "row 1, column 2 must be finite"),
        (np.zeros((3, 3)), "at most 8 values"),
    ],
)
def test_npy_and_npz_reject_invalid_arrays(tmp_path, array, message):
    np.save(tmp_path / "a.npy", array)
    np.savez(tmp_path / "a.npz", array)
    for name in ("a.npy", "a.npz"):
        with expect_error(message):
            read_matrix(tmp_path / name, max_values=8)


@pytest.mark.parametrize("matrix", [ROWS, sparse.csc_array(np.array(ROWS, float))])
def test_mat_default_variable_ignores_scalars_and_text(tmp_path, matrix):
    io.savemat(path := tmp_path / "a.MAT", {"n": 3, "note": "text", "P": matrix}, appendmat=False)
    file = read_matrix(path)
    assert (file.values.tolist(), "variable P" in file.details) == (ROWS, True)


def test_mat_selects_variables_fields_and_cells(tmp_path):
    cells = np.array([np.array([1]), np.array(ROWS)], dtype=object)
    io.savemat(path := tmp_path / "a.mat", {"S": {"P": ROWS, "C": cells}, "v": [4, 5]})
    assert read_vector(f"{path}:v").values == [4, 5]
    for selector in ("S.P", "S.C{2}"):
        assert read_matrix(f"{path}:{selector}").values.tolist() == ROWS
    for selector, message in [
        ("", "it holds S (1 x 1 struct), v (1 x 2 int64). Select one with"),
        (":w", "has no variable 'w'"),
        (":S", "struct with the fields P, C"),
        (":S.C{3}", "cell array of 2 cells"),
        (":v.x", "not a struct"),
    ]:
        with expect_error(message):
            read_matrix(f"{path}{selector}")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"MATLAB 7.3 MAT-file, Platform: GLNXA64", "version 7.3"),
        (b"# Created by Octave 8.4.0\n# name: P\n", "Octave's own text"),
        (b"   1.0000000e+00   2.0000000e+00\n", "save -ascii"),
    ],
)
def test_mat_names_unsupported_format(tmp_path, data, message):
    (path := tmp_path / "a.mat").write_bytes(data)
    with expect_error(message):
        read_matrix(path)


def write_workbook(path, sheets, extra_rows="", properties=""):
    """Write a minimal .xlsx file; `sheets` maps names to {cell reference: value}."""
    types = {str: "str", bool: "b", bytes: "e"}
    entries = relationships = ""
    with zipfile.ZipFile(path, "w") as archive:
        for index, (name, cells) in enumerate(sheets.items(), 1):
            entries += f'<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>'
            relationships += (
                f'<Relationship Id="r{index}" Target="worksheets/sheet{index}.xml" Type="http://'
                'schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>'
            )
            content = "".join(
                f'<c r="{reference}" t="{types.get(type(value), "n")}">'
                f"<v>{value.decode() if isinstance(value, bytes) else value}</v></c>"
                for reference, value in cells.items()
            )
            archive.writestr(
                f"xl/worksheets/sheet{index}.xml",
                f"<worksheet><sheetData><row>{content}</row>{extra_rows}</sheetData></worksheet>",
            )
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns:r="urn:r"><sheets>{entries}</sheets>{properties}</workbook>',
        )
        archive.writestr(
            "xl/_rels/workbook.xml.rels", f"<Relationships>{relationships}</Relationships>"
        )
        archive.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="r1" Target="xl/workbook.xml" Type="http://schemas.'
            'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        )
    return path


def test_workbook_reads_decimals_exactly(tmp_path):
    sheets = {"Empty": {}, "Data": {"B2": "value", "B3": 0.1, "B4": 7}}
    file = read_vector(write_workbook(tmp_path / "a.xlsx", sheets))
    assert file.values == [Fraction(1, 10), 7]
    assert "sheet Data; header on line 2 (value)" in file.describe()


def test_workbook_selects_sheet_and_rejects_error_cells(tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", {"A": {"A1": 5}, "B": {"A1": b"#DIV/0!", "A2": 6}})
    assert read_vector(f"{path}:A").values == [5]
    with expect_error("it holds A (1 x 1), B (2 x 1)"):
        read_vector(path)
    with expect_error("line 1, column 1"):
        read_vector(f"{path}:B")


@pytest.mark.parametrize(
    ("cell", "properties", "message"),
    [
        ('<c r="A3"><f>A1+A2</f><v /></c>', "", "cell A3: the formula has no computed value"),
        ('<c r="A3"><f>A1+A2</f><v>0</v></c>', '<calcPr fullCalcOnLoad="1"/>', "no computed value"),
        ('<c r="A3" t="inlineStr" />', "", "cell A3: an empty cell may be a missing value"),
    ],
)
def test_workbook_rejects_missing_value(tmp_path, cell, properties, message):
    sheets = {"A": {"A1": 5, "A2": 6}}
    path = write_workbook(tmp_path / "a.xlsx", sheets, f"<row>{cell}</row>", properties)
    with expect_error(message):
        read_vector(path)


def test_workbook_reads_computed_formula(tmp_path):
    row = '<row><c r="A3"><f>A1+A2</f><v>0</v></c></row>'
    path = write_workbook(tmp_path / "a.xlsx", {"A": {"A1": 5, "A2": -5}}, row)
    assert read_vector(path).values == [5, -5, 0]


@pytest.mark.parametrize("text", ["WAHR\n1\n0", "T,F,T\n1,0,1\n0,0,1"])
def test_truth_words_are_not_a_header(tmp_path, text):
    (path := tmp_path / "a.csv").write_text(text)
    with expect_error("line 1"):
        read_matrix(path)


def test_truncated_and_missing_files_are_rejected(tmp_path):
    np.save(tmp_path / "a.npy", np.array(ROWS))
    np.savez(tmp_path / "a.npz", np.array(ROWS))
    io.savemat(tmp_path / "a.mat", {"a": ROWS})
    write_workbook(tmp_path / "a.xlsx", {"A": {"A1": 5}})
    for path in list(tmp_path.iterdir()):
        data = path.read_bytes()
        for length in (0, 5, 60, len(data) - 9):
            path.write_bytes(data[:length])
            with pytest.raises(ValueError, match=r"is not a (complete|readable)"):
                read_matrix(path)
        path.unlink()
        with pytest.raises(FileNotFoundError):
            read_matrix(path)


@pytest.mark.parametrize("text", ["u,v\nfive,six\n1,2\n3,4\n", "value\nfailed\n1\n2\n"])
def test_read_matrix_refuses_second_row_of_words_unless_header_is_given(write_text, text):
    with pytest.raises(ValueError, match=r"line 2: .* may be a second header row"):
        read_matrix(write_text(text))
    assert len(read_matrix(write_text(text), ReadOptions(header=True)).values) == 2


def test_read_vector_refuses_integer_zero_above_floats(write_text):
    options = ReadOptions(accepts_row_count=lambda count: count == 4)
    assert read_vector(write_text("0\n1\n2.5\n3\n"), options).values == [0, 1, 2.5, 3]
    with expect_error("line 1: 0 may be data, or the header"):
        read_vector(write_text("0\n1.0\n2.5\n3.0\n"), options)
