"""The five rules of the manual, each on the kinds of file that it is there for."""

import io
import re
from ast import literal_eval
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

SPRING = {"mass": [10, 20, 30, 45], "length": [112, 125, 131, 150]}
ROWS = "10,112\n20,125\n30,131\n45,150\n"
TEXT = "mass,length\n" + ROWS
SHOPS = "shop;tills;takings\nKiel;3;410\nUlm;5;620\nHof;2;180\nJena;4;505\n"


def notes(table):
    return "\n".join(table.attrs["notes"])


# 1. An option always wins.


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TEXT.replace(",", ":"), {"sep": ":"}),
        (TEXT.replace(",", " :: "), {"sep": " *:: *"}),
        (TEXT.replace(",", " \t "), {"sep": r"\s+"}),
        ("a b c\n1  3\n4 5 6\n", {"sep": " "}),
        ("a;b,c\n1;2,3\n4;5,6\n", {"sep": ","}),
        ("p,q\n1,2\n\n" + TEXT, {"skiprows": 3}),
        (TEXT, {"skiprows": [1, 3]}),
        (TEXT, {"skiprows": lambda line: line % 2}),
        (TEXT + "\nend\n", {"skipfooter": 3}),
        (TEXT + "105,518\n", {"skipfooter": 0}),
        (TEXT + "-99.0,none\n", {"na_values": [-99, "none"], "skipfooter": 0}),
        (TEXT + "10,10\n", {"na_values": {"length": [10]}}),
        ("zone,n\nNA,1\n,2\nEU,\nEU,7\n", {"keep_default_na": False, "na_values": [""]}),
        ("zone,n\nNA,1\n,2\nEU,7\n", {"keep_default_na": False}),
    ],
)
def test_options_mean_what_they_mean_to_pandas(read, text, options):
    expected = pd.read_csv(io.StringIO(text), engine="python", **options).dropna(how="all")
    assert_frame_equal(read(text, **options), expected, check_dtype=False)


def test_a_declared_missing_value_in_any_spelling(read):
    table = read("x;y\n-99,0 €;1\n2,5 €;2\nask;3\n4 €;5\n", na_values=[-99, "ask"])
    np.testing.assert_array_equal(table["x"], [np.nan, 2.5, np.nan, 4])


def test_as_text_overrules_every_guess_about_a_column(read):
    text = "zip,kind,on\n02115,Flat,01/02/03\n10001,FLAT,NA\n"
    table = read(text, as_text=["zip", "kind", "on"])
    assert_frame_equal(table, pd.read_csv(io.StringIO(text), dtype="str", na_filter=False))
    with pytest.raises(ValueError, match="as_text has 'Zip'"):
        read(text, as_text=["Zip"])


def test_encodings(read):
    russian = "город,цена\nТула,5\nОмск,6\n".encode("cp1251")
    assert list(read(russian, encoding="cp1251")) == ["город", "цена"]
    assert "encoding=" in notes(read(russian))
    assert list(read("城市,人口\n北京,21\n上海,24\n".encode("gbk"))) == ["城市", "人口"]
    with pytest.raises(ValueError, match="encoding='utf-8'"):
        read(russian, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_first_accent_far_down(read, encoding):
    table = read(("town,n\n" + "Ulm,1\n" * 50_000 + "Málaga,2\n").encode(encoding))
    assert table["town"].iloc[-1] == "Málaga"


# 2. The rows of data define the table.

SPRINGS = {
    "header in a comment": "# " + TEXT,
    "and spaces": "# " + TEXT.replace(",", " "),
    "no-break spaces": "#\xa0mass\xa0length\n" + ROWS.replace(",", " "),
    "many comments": "# Free to use, with thanks\n" * 300 + "#\n#" + TEXT.replace(",", "  "),
    "comments among rows": TEXT.replace("\n30", "\n# 25,999\n#again, later\n30") + "# end\n",
    "integers that could be one": TEXT.replace(",", " "),
    "a space for a tab": TEXT.replace(",", "\t").replace("20\t", "20 "),
    "a ruled line": TEXT.replace(",", "  ").replace("\n", "\n----  ------\n", 1),
    "debris": TEXT.replace(",", ";").replace("\n", ";;,,\n") + ";;;,,,\n",
    "settings": "Rig,B\nGain,2\n\nRange,5\nProbe,steel\nRate,50\nMode,slow\n" + TEXT,
    "codes above the names": "Q1,Q2\n" + TEXT,
    "a database's frame": "+----+----+\n|mass|length|\n+----+----+\n"
    + "".join(f"|{row.replace(',', '|')}|\n" for row in ROWS.split())
    + "+----+----+\n4 rows in set\n",
    "units": TEXT.replace("\n", "\ng,mm\n", 1),
}


@pytest.mark.parametrize("form", SPRINGS)
def test_the_table_is_found(read, form):
    assert read(SPRINGS[form]).to_dict("list") == SPRING


@pytest.mark.parametrize("names", ["#,length", "# of coils,length", "1 month,2020 estimate"])
def test_names_that_resemble_comments_or_values(read, names):
    table = read(f"{names}\n{ROWS}")
    assert (list(table), len(table)) == (names.split(","), 4)


def test_spaces_within_cells(read):
    expected = {"dry mass": [1.5, 2.5, 7], "kind": ["red oak", "elm", "old grey ash"]}
    aligned = "dry mass  kind\n1.5       red oak\n2.5       elm\n7.0       old grey ash\n"
    assert read(aligned).to_dict("list") == expected
    mixed = '1.5  4\t"red oak"\n2.5  5\t"elm"\n7.0  6\t"old grey ash"\n'
    assert read(mixed)["column_3"].tolist() == expected["kind"]


@pytest.mark.parametrize(
    "text",
    ["dry mass length\n" + ROWS.replace(",", " "), "mass, in g,length\n" + ROWS],
)
def test_a_header_that_does_not_fit_is_not_forced_in(read, text):
    with pytest.raises(ValueError, match=r"has 3 columns.*sep="):
        read(text)


def test_one_column_or_two(read):
    assert read("floor area\n85 m²\n90 m²\n")["floor area"].tolist() == [85, 90]
    assert read("rent\n1 200\n1 350\n")["rent"].tolist() == [1200, 1350]
    assert list(read("girth tree\n85 oak\n90 elm\n70 oak\n")) == ["girth", "tree"]


def test_a_quoted_cell_whose_lines_resemble_rows(read):
    assert read('note,n\n"Room, 12\nupstairs",5\nhall,6\n')["n"].tolist() == [5, 6]


@pytest.mark.parametrize("separator", ", ")
def test_a_stray_quote_does_not_fuse_the_columns(read, separator):
    with pytest.raises(ValueError, match=r"Line 2 .* never closed"):
        read(TEXT.replace(",112", ',"112').replace(",", separator))


def test_a_gap_between_spaces_does_not_shift_its_row(read):
    with pytest.raises(ValueError, match=r"Line 3 .* has 2 cells"):
        read("a  b  c\n1  2  3\n4     6\n7  8  9\n")


@pytest.mark.parametrize("repeats", [5, 9000])
@pytest.mark.parametrize(
    ("usual", "short"),
    [
        ("1,2,3,4\n", "1,3,4"),
        ("1,oak,red,tall\n", "1,red,tall"),
        ("1,2,3,oak\n1,2,3\n", "1,2,oak"),
        ("1,2,oak,4\n1,2,oak\n", "1,2,4"),
    ],
)
def test_a_row_that_may_have_lost_a_middle_cell_is_refused(read, usual, short, repeats):
    text = f"a,b,c,d\n{usual * repeats}{short}\n{usual * repeats}"
    line = usual.count("\n") * repeats + 2
    with pytest.raises(ValueError, match=f"Line {line} .* has 3 cells.*fill=True"):
        read(text)
    assert read(text, fill=True, skiprows=0, skipfooter=0)["d"].isna()[line - 2]


SITES = {
    "left": ("site      dose  yield", "Roswell   1.5   20", "Ulm       12.5  7"),
    "right": ("   site  dose  yield", "Roswell   1.5     20", "    Ulm  12.5      7"),
    "inner": ("n  site      dose  yield", "1  Roswell   1.5   20", "2  Ulm       12.5  7"),
    "single": ("site dose yield", "Roswell 1.5 20", "Ulm 12.5 7"),
}


@pytest.mark.parametrize("repeats", [2, 9000])
@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("left", "Area 51         30"),
        ("left", "Área 51   2.5"),
        ("right", "Area 51           30"),
        ("inner", "3  Area 51         30"),
        ("single", "Area 51  30"),
    ],
)
def test_a_label_with_a_space_does_not_hide_an_empty_cell(read, form, line, repeats):
    header, *rows = SITES[form]
    text = "\n".join([header, *rows * repeats, line, *rows * repeats])
    with pytest.raises(ValueError, match=f"Line {2 * repeats + 2} .*sep="):
        read(text)
    assert read(text, sep=r"\s+")["dose"][2 * repeats] == 51


@pytest.mark.parametrize("line", ["Llanfairpwll 2.5   30", "Innsbruck 2.5   30", "Hof   2.5   30"])
def test_a_label_that_fills_or_overflows_its_column_hides_nothing(read, line):
    header, *rows = SITES["left"]
    assert read("\n".join([header, *rows, line, *rows]))["dose"][2] == 2.5


@pytest.mark.parametrize(
    "text",
    [
        "a\tb\n1\t20\t3\n4\t50\t6\n",
        "a,b\n1,2,5\n2,3,25\n",
        "a,b\n1,2.5,7.5\n2,3.5,9.5\n",
        "a;b\nKiel;20;3\nUlm;50;6\n",
        '"a","b"\n"1","20","3"\n"2","50","6"\n',
        "a b\n0 20 3\n1 50 6\n",
        "   a   b\n   1  20   3\n   2  50   6\n",
    ],
)
def test_a_header_that_may_have_lost_a_name_is_refused(read, text):
    with pytest.raises(ValueError, match="fill=True"):
        read(text)
    assert list(read(text, fill=True)) == ["a", "b"]


@pytest.mark.parametrize("index", [[7, 30, 12, 9], ["Kiel", "Ulm", "Hof", "Jena"]])
def test_row_labels_with_no_name_above_them(read, index):
    table = pd.DataFrame(SPRING, index)
    assert_frame_equal(read(table.to_string()), table)


@pytest.mark.parametrize(
    "text",
    [
        "sample,400,450\noak,0.12,0.5\nelm,0.31,0.25\nash,0.2,0.75\n",
        "sample,400,450\n1,120,515\n2,310,250\n3,200,750\n",
        "sample,450,400,520\n1,120,515,7\n2,310,250,8\n3,200,750,30\n",
        "dose;0,5;1,0\noak;23,5;31,0\nelm;27,1;36,5\nash;21,9;30,2\n",
        "Sample,400,450\nS1,120,515\nS2,310,250\nS3,200,750\n",
        "dose 0.5 1.0\noak 23.5 31.0\nelm 27.1 36.5\nash 21.9 30.2\n",
        ",400,450\noak,0.12,0.5\nelm,0.31,0.25\nash,0.2,0.75\n",
        "400,450,520\n0.7,0.12,0.5\n0.1,0.31,0.25\n0.3,0.2,0.75\n",
    ],
)
def test_a_first_row_that_may_be_numbers_as_names_is_refused(read, text):
    with pytest.raises(ValueError, match=r"Line 1 .*header=True.*header=False"):
        read(text)
    assert (len(read(text, header=True)), len(read(text, header=False))) == (3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "oak,400,450\nelm,310,95\noak,200,750\n",
        "oak,400,45,70\nelm,310,95,20\nash,200,75,90\n",
        "S1,400,450\nS2,310,95\nS3,200,750\n",
        "Kiel,5\nUlm,16\nHof,22\n",
        "0 0 0\n0.1 0.25 0.5\n0.2 0.75 0.9\n",
        "0,1,2.5\n0.1,0.9,2.25\n0.2,0.8,2.75\n",
        "0 1\n0.1 0.995\n0.2 0.98\n",
    ],
)
def test_a_first_row_like_the_others_is_data(read, text):
    assert len(read(text)) == 3


@pytest.mark.parametrize("index", [True, False])
def test_the_names_that_pandas_gives_an_array(read, index):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(4, 3)))
    assert_frame_equal(read(table.to_csv(index=index)), table.rename(columns=str))


def test_a_second_table_that_savetxt_appended(read):
    with pytest.raises(ValueError, match="two tables or more: one starts at line 4"):
        read("# mass length\n10 112\n20 125\n# load sag\n1 2\n3 5\n")


@pytest.mark.parametrize("repeats", [1, 3000])
@pytest.mark.parametrize(
    "second",
    [
        "load,sag\n1,2\n3,5\n",
        "\nload,sag\n1,2\n3,5\n",
        "\nLater\nload,sag\n1,2\n",
        TEXT,
        "\nk,l,m\n1,2,3\n4,5,6\n7,8,8\n",
    ],
)
def test_a_second_table_is_refused_with_the_way_to_read_it(read, second, repeats):
    text = "mass,length\n" + ROWS * repeats + second
    with pytest.raises(ValueError, match="two tables") as refusal:
        read(text)
    below = int(str(refusal.value).split("skipfooter=")[1].split(".")[0])
    above = int(str(refusal.value).split("skiprows=")[1].split(",")[0])
    assert len(read(text, skiprows=above)) in (1, 2, 3, 4)
    assert read(text, skipfooter=below).to_dict("list") == {
        name: cells * repeats for name, cells in SPRING.items()
    }


@pytest.mark.parametrize(
    ("usual", "line"),
    [
        ("1,2,3\n\n", "4"),
        ("1,2,3,\n", "4,5,6,7"),
        ("1,2,3,,\n", "4,5,6,7,"),
        ('1,2,"a\nb, c\nd"\n', "4,x"),
    ],
)
def test_a_faulty_row_does_not_pass_for_a_harmless_line(read, usual, line):
    with pytest.raises(ValueError, match="the table has 3 columns"):
        read(f"a,b,c\n{usual * 30_000}{line}\n{usual * 30_000}")


def test_a_second_table_under_a_row_of_separators_far_down(read):
    with pytest.raises(ValueError, match="two tables or more: one starts at line 9003"):
        read("kind,n\n" + "oak,1\n" * 9000 + ",\ntree,age\n" + "elm,2\n" * 9000)


def test_a_column_of_labels_that_is_empty_for_long(read):
    table = read("a,b,note\n1,2,new\n" + "3,4,\n" * 300_000)
    assert table["note"].dropna().tolist() == ["new"]


@pytest.mark.parametrize("width", [255, 256, 300])
def test_a_short_row_in_a_very_wide_table(read, width):
    full = "1," * (width - 1) + "2\n"
    with pytest.raises(ValueError, match=f"Line 252 .* has {width - 1} cells"):
        read(",".join(f"x{i}" for i in range(width)) + "\n" + full * 250 + full[2:] + full)


def test_a_quoted_separator_does_not_make_up_for_a_lost_cell(read):
    usual = '"oak",1,2\n' * 9000
    with pytest.raises(ValueError, match=r"Line 9002 .* has 2 cells"):
        read(f'kind,a,b\n{usual}"elm, old",2\n{usual}')


def test_a_single_row_without_a_header(read):
    assert read("1.5 7 2\n").to_numpy().tolist() == [[1.5, 7, 2]]


def test_spaces_at_the_end_of_some_lines(read):
    table = read("a b\n" + "  1.5   2\n" * 300 + "3 4  \n" + "  1.5   2\n" * 300)
    assert table.iloc[300].tolist() == [3, 4]


def test_a_row_of_detection_limits_is_no_header(read):
    assert "'<0.1'" in notes(read(TEXT + "<0.1,<0.2\n" + ROWS))


@pytest.mark.parametrize("usual", ["oak,1,2\n", 'oak,1,2\n"a\nb",1,2\n'])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("elm,1,2,3", "has 4 cells"),
        ("elm,a b", "has 2 cells"),
        ('",1,2\n",3,4', 'stray "'),
        (",,\ntree,girth,age", "two tables"),
    ],
)
def test_a_fault_deep_in_a_long_file(read, usual, line, message):
    with pytest.raises(ValueError, match=message):
        read("kind,a,b\n" + usual * 9000 + line + "\noak,1,2\n" + "oak,1,2\n" * 9000)


def test_inch_marks_do_not_hide_the_end_of_a_long_file(read):
    table = read('part,n\n5" pipe,1\n' + "nut,2\n" * 50_000 + '6" pipe,3\nbolt,4\nSource: us\n')
    assert (len(table), table["n"].iloc[-1]) == (50_003, 4)


def test_comments_do_not_speak_for_a_short_row_that_resembles_them(read):
    usual, comment = "1,2,3\n" * 300, "# was 4,12345\n"
    with pytest.raises(ValueError, match=r"Line 603 .* has 2 cells"):
        read(f"a,b,c\n{usual}{comment}{usual}4,12345\n{usual}{comment}{usual}")


def test_row_labels_beside_a_repeated_name(read):
    table = read(",a,a\nKiel,1,20\nUlm,5,70\n")
    assert table.to_dict("index") == {"Kiel": {"a": 1, "a_2": 20}, "Ulm": {"a": 5, "a_2": 70}}


def test_a_header_in_a_comment_above_labels_with_spaces(read):
    table = read("# girth  kind\n" + "  1.5    red oak\n  2.5    old grey ash\n  7.0    elm\n" * 2)
    assert (list(table), notes(table)) == (["girth", "kind"], "")


def test_a_footnote_soon_after_a_gap_is_no_second_table(read):
    text = TEXT.replace("\n45", "\n\n45") + "\nWeighed,twice\n"
    assert read(text).to_dict("list") == SPRING


def test_a_second_header_is_refused_even_if_no_row_below_it_fits(read):
    with pytest.raises(ValueError, match="two tables"):
        read("By Ana\nRows 7\n\n      a     a\nAll   All   Total\n54 MW 50 mW ash\n")


def test_an_inch_mark_in_the_last_row_of_a_long_file(read):
    assert len(read("part,n\n" + "nut,2\n" * 50_000 + '6" pipe,3\n')) == 50_001


def test_inch_marks_beside_quoted_cells_do_not_hide_a_lost_cell(read):
    usual = '"nut, large",1,2\n5" pipe,3,4\n' * 150
    assert len(read(f"part,a,b\n{usual * 2}")) == 600
    with pytest.raises(ValueError, match=r"Line 302 .* has 2 cells"):
        read(f"part,a,b\n{usual}bolt,2\n{usual}")


# 3. No single cell overrules its column, another column or an option.


@pytest.mark.parametrize("options", [{}, {"decimal": "."}])
def test_one_slip_among_prices(read, options):
    table = read("n;price\n" + "1;£12,500\n" * 40 + "2;£13,50\n", **options)
    assert table["price"].tolist() == ["12500"] * 40 + ["£13,50"]
    assert "'£13,50'" in notes(table)


@pytest.mark.parametrize(
    ("usual", "last", "option"),
    [
        ("1,500;1", "1,50;1", "decimal"),
        ("1,500;1", "1,500;2,5", "decimal"),
        ("01/02/2024;1", "01/13/2024;1", "dayfirst"),
    ],
)
def test_one_cell_does_not_settle_many(read, usual, last, option):
    with pytest.raises(ValueError, match=f"ambiguous.*{option}="):
        read("x;y\n" + f"{usual}\n" * 20 + last)


def test_one_cell_does_not_overrule_an_option(read):
    table = read("on,n\n04/03/2021,1\n03/25/2021,2\n06/03/2021,4\n", dayfirst=True)
    assert table["on"].tolist() == ["2021-03-04", "03/25/2021", "2021-03-06"]
    assert "'03/25/2021'" in notes(table)
    assert read("x;y\n1.500;1\n2.25;2\n", decimal=",")["x"].tolist() == ["1500", "2.25"]


def test_a_column_with_only_one_reading_gets_it(read):
    table = read("area;latitude\n1.500;-6.25\n2.100;-6.5\n", decimal=",")
    assert table.to_dict("list") == {"area": [1500, 2100], "latitude": [-6.25, -6.5]}
    assert "'latitude'" in notes(table)


def test_megawatts_are_not_milliwatts(read):
    assert read("x,y\n5 mW,1\n6 MW,2\n7 mW,4\n")["x"].tolist() == ["5", "6 MW", "7"]


def test_a_unit_is_not_stripped_from_only_some_cells(read):
    table = read("x;y\n250k;1\n300000;2\n200k;4\n")
    assert table["x"].tolist() == ["250k", "300000", "200k"]
    assert "'300000'" in notes(table)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["12.345", "13.001", "14.250"], [12.345, 13.001, 14.25]),
        (["£4.50", " £ -  ", "£1.25"], [4.5, 0, 1.25]),
        (["1.1k", "$2.3M", "$850"], [1100, 2_300_000, 850]),
        (["TRUE", "false", "TRUE"], [True, False, True]),
        (["2009-10", "2010-11", "2011-12"], ["2009-10", "2010-11", "2011-12"]),
        (["*", "***", "**"], ["*", "***", "**"]),
        (["Nov-19", "Feb-20"], pd.to_datetime(["2019-11-01", "2020-02-01"]).tolist()),
        (["25/12/48", "13/01/79"], pd.to_datetime(["1948-12-25", "1979-01-13"]).tolist()),
        (["25/12/24", "13/01/54"], pd.to_datetime(["2024-12-25", "2054-01-13"]).tolist()),
    ],
)
def test_what_a_column_means(read, cells, expected):
    assert read("x,y\n" + "".join(f"{cell},1\n" for cell in cells))["x"].tolist() == expected


@pytest.mark.parametrize(("usual", "other"), [("mg", "Mg"), ("mm", "mM"), ("m", "M")])
def test_units_that_differ_in_case_are_different_units(read, usual, other):
    table = read(f"x,y\n5 {usual},1\n6 {other},2\n7 {usual},4\n")
    assert table["x"].tolist() == ["5", f"6 {other}", "7"]
    assert f"'6 {other}'" in notes(table)


@pytest.mark.parametrize("unit", ["kg", "km", "miles"])
def test_a_unit_may_be_typed_in_any_case_that_keeps_its_meaning(read, unit):
    table = read(f"x,y\n5 {unit},1\n6 {unit.upper()},2\n7 {unit.title()},4\n")
    assert table["x"].tolist() == [5, 6, 7]


# 4. A total is known by its arithmetic.


@pytest.mark.parametrize("label", ["", "Insgesamt", "合计", "-- all --"])
def test_a_total_under_any_label_at_either_end(read, label):
    total = f"{label};14;1715\n"
    for text in (SHOPS + total, SHOPS.replace("\n", "\n" + total, 1)):
        table = read(text)
        assert_frame_equal(table, read(SHOPS))
        assert "1715" in notes(table)


def test_a_total_with_a_rate_and_with_a_word_among_years(read):
    text = "year,a,b,rate\n2021,5,50,0.1\n2022,8,40,0.2\n2023,9,30,0.3\nSuma,22,120,0.18\n"
    assert read(text)["year"].tolist() == [2021, 2022, 2023]


@pytest.mark.parametrize(
    "text",
    [
        SHOPS + "Bonn;14;300\n",
        SHOPS + "Average;3,5;900\n",
        "x,y\n1,10\n2,20\n3,30\n",
        "x,y\n1,1\n3,1\n1,3\n3,3\n2,2\n",
    ],
)
def test_a_coincidence_is_not_a_total(read, text):
    table = read(text)
    assert (len(table), notes(table)) == (text.count("\n") - 1, "")


@pytest.mark.parametrize(
    "rows",
    [
        ["1,10", "2,20", "3,30", "6,60"],
        ["6,60", "1,10", "2,20", "3,30"],
        ["Ana,1", "Bo,1", "Cy,2", "Di,4"],
        ["Poor,10", "Good,30", "Average,20"],
        [f"{2**k},{3 * 2**k}" for k in range(12)],
    ],
)
@pytest.mark.parametrize(("title", "end"), [("", ""), ("Trial\n\n", "\n\nSource: us\n")])
def test_arithmetic_that_may_be_chance_is_left_to_the_caller(read, rows, title, end):
    text = title + "\n".join(["x,y", *rows]) + end
    with pytest.raises(ValueError, match="may be a total") as refusal:
        read(text)
    keep, drop = re.findall(r"(skip\w+)=([][\d]+)", str(refusal.value))
    for (option, value), length in [(keep, len(rows)), (drop, len(rows) - 1)]:
        assert len(read(text, **{option: literal_eval(value)})) == length


def test_a_missing_label_is_evidence_of_a_total(read):
    assert len(read("shop,tills\nKiel,7\nUlm,12\nHof,9\n,28\n")) == 3


def test_a_spreadsheets_subtotals_are_pointed_out(read):
    text = "zone,n\nE,10\nE,15\nE Total,25\nW,7\nW,9\nW Total,16\nGrand Total,41\n"
    assert "'E Total' were kept" in notes(read(text))


# 5. Nothing goes without a word, and a sound file prints nothing.


@pytest.mark.parametrize("mark", ["NA", "?", "****", ":"])
@pytest.mark.parametrize("rows_before", [1, 500])
def test_cells_read_as_missing_are_counted(read, mark, rows_before):
    table = read("x,y\n" + "1.5,1\n" * rows_before + f"{mark},2\n,3\n{mark},4\n2.5,50\n")
    assert table["x"].isna().sum() == 3
    assert notes(table) == f"In 'x', read as missing: 2 × {mark!r}."


def test_labels_read_as_missing_are_counted(read):
    assert "2 × 'NA'" in notes(read("country,n\nNA,1\nZA,2\nNA,7\n"))


def test_a_row_that_ends_early_is_named(read):
    assert "Line 3 of 'houses.csv' ends early" in notes(read("a,b,c\n1,2,x\n4,5\n7,8,y\n"))


@pytest.mark.parametrize("marks", [["NA"], ["NA", "?"], ["", "nan"], ["", "NA"], ["NA", ""]])
def test_gaps_are_counted_even_if_a_later_one_is_written_differently(read, marks):
    table = read("x,y\n" + f"1.5,1\n{marks[0]},2\n" * 300 + f"{marks[-1]},3\n2.5,4\n")
    assert table["x"].isna().sum() == 301
    counts = Counter([marks[0]] * 300 + [marks[-1]])
    assert {*re.findall(r"\d+ × '.*?'", notes(table))} == {
        f"{n} × {mark!r}" for mark, n in counts.items() if mark
    }


def test_a_sound_file_prints_nothing(read, capsys):
    read(SHOPS + "Bonn;;90\n\n")
    read("# " + TEXT.replace(",", " "))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("sign", ["", "-"])
def test_a_second_giant_is_not_a_total_of_the_first_and_the_dwarfs(read, sign):
    rows = "".join(f"{sign}{row}\n" for row in ["9,0", "232,0", "226121,1", "226150,1"])
    assert len(read("profit,sites\n" + rows)) == 4


def test_a_long_column_of_identifiers_with_gaps(read):
    rows = "".join(f"H{i}x,{i % 7}\n" for i in range(10_000))
    table = read(f"id,n\n{rows}?,1\n H1x ,2\n?,3\nH2x,5\n")
    assert table["id"].tail(4).fillna("").tolist() == ["", "H1x", "", "H2x"]
    assert notes(table) == "In 'id', read as missing: 2 × '?'."
