import numpy as np
import pytest

from articulens.storage import read_text
from articulens.tables import column_name, read_table, write_table
from cgmr_core.errors import InputError

KNOWN = {"time", "tip_x", "word", "note"}.__contains__


def saved(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "table.csv"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("time,tip_x\n0.5,-1234.5\n1,\n", "utf-8"),
        ("Time (s);Tip X [mm]\r\n0,5;-1234,5\r\n\r\n1;n/a\r\n;\r\n", "utf-8-sig"),
        ("sep=,\nSession 4, Tuesday\nTime,14:00\n\ntime, tip_x,\ns,mm,\n0.5, −1234.5,\n1,NaN,\n", "utf-8"),
        ('"TIME"\t"TIP_X"\r"0.5"\t"-1234.5"\r"1"\t"#DIV/0!"', "utf-16"),
    ],
)
def test_numbers_are_the_same_however_the_table_was_saved(tmp_path, text, encoding):
    table = read_table(saved(tmp_path, text, encoding), KNOWN)
    assert table.columns[:2] == ("time", "tip_x")
    np.testing.assert_array_equal(table.numbers([0, 1]), [[0.5, -1234.5], [1, np.nan]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time;tip_x\n0,5;1,5\n0,6;1.234\n", "line 3: “1.234” is not a number"),
        ("time,tip_x\n0,5,1,5\n", "line 2: more cells"),
        ("time,tip_x\n0.5,about 3\n", "line 2: “about 3”"),
        ("time,tip_x\n0.5,3\nTotal,3\n", "line 3: “Total”"),
        (" \n", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"table.csv.*{cause}"):
        read_table(saved(tmp_path, text), KNOWN).numbers([0, 1])


def test_a_table_without_a_header_takes_the_given_columns(tmp_path):
    table = read_table(saved(tmp_path, "red;first\n\nrose\n"), KNOWN, headerless=("word", "note"))
    assert list(table.records()) == [(1, {"word": "red", "note": "first"}), (3, {"word": "rose", "note": ""})]


def test_text_never_becomes_a_formula_and_reads_back_as_typed(tmp_path):
    texts = ["=1+1", "@home", "-ing", "'=quoted", "’tis, “so”\nit is", "'tis"]
    write_table(tmp_path / "out.csv", ["word", "note"], [[text, -1.5] for text in texts])
    table = read_table(tmp_path / "out.csv", KNOWN)
    assert not any(cells[0][0] in "=+-@" for _, cells in table.rows())
    assert [record for _, record in table.records()] == [{"word": text, "note": "-1.5"} for text in texts]


def test_column_names_are_folded():
    assert column_name(" Upper-Lip  Y （mm）") == "upper_lip_y"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "côté", "£5", "5 µm °", "don’t", "rab\xadbit", "0.5,1\n" * 50_000 + "é"], ids=len)
def test_text_reads_the_same_in_each_usual_encoding(tmp_path, text, encoding):
    assert read_text(saved(tmp_path, text, encoding)) == text
