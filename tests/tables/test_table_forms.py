"""One table, saved in the many ways that people save tables."""

import csv
import io

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal, assert_series_equal

from helpers import datasets, fit, read_table

NAMES = ["area", "town", "sold", "rate", "price"]
ROWS = [
    [1500, "Málaga", "2024-01-15", 0.25, 250000],
    [2000, "Köln", "2024-02-20", 1.5, 450500],
    [850, "São Paulo", "2023-12-03", -2.75, 98000],
    [1800, "Köln", "2024-03-04", 3.125, 1400000],
    [2500, "Málaga", "2024-05-28", 4.0, 550000],
    [1100, "São Paulo", "2024-06-01", 2.5, 199000],
    [3100, "Köln", "2024-07-09", 0.5, 720000],
]
CLEAN = pd.DataFrame(ROWS, columns=NAMES).astype({"sold": "datetime64[us]"})


def written(separator=",", *, names=NAMES, quoting=csv.QUOTE_MINIMAL, **spellings):
    """The table as text, with the named columns spelled by the given functions."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerow(names)
    for row in ROWS:
        writer.writerow(spellings.get(n, str)(cell) for n, cell in zip(NAMES, row, strict=True))
    return text.getvalue()


def comma(number):
    return str(number).replace(".", ",")


def grouped(mark, pattern="{}"):
    return lambda number: pattern.format(f"{number:,}".replace(",", mark))


def dated(spelling):
    return written(sold=lambda day: pd.Timestamp(day).strftime(spelling))


def numbered(header):
    lines = written().splitlines()
    return "\n".join([header + lines[0], *(f'"{i}",{lines[i]}' for i in range(1, len(lines)))])


TEXT = written()
FORMS = {
    "clean": TEXT,
    "semicolons and decimal commas": written(";", rate=comma),
    "quoted decimal commas": written(rate=comma),
    "tabs": written("\t"),
    "bars": written("|"),
    "spaces": written(" "),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "latin-1": TEXT.encode("latin-1"),
    "windows euros": written(";", price="{} €".format).encode("cp1252"),
    "latin-1 pounds": written(price=grouped(",", "£{}")).encode("latin-1"),
    "utf-16": written("\t").encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-le"),
    "separate accents": TEXT.replace("ö", "o\u0308", 1),
    "windows line ends": TEXT.replace("\n", "\r\n"),
    "old mac line ends": TEXT.replace("\n", "\r"),
    "row numbers": numbered('"",'),
    "header one short": numbered(""),
    "row numbers last": "".join(f"{x},{i or ''}\n" for i, x in enumerate(TEXT.splitlines())),
    "labels in another case": TEXT.replace("Köln", "KÖLN.", 1),
    "title": "House sales\n\n" + TEXT,
    "padded title": "House sales,,,,\n,,,,\n" + TEXT,
    "title with commas": "Sales, by town, area, date, and price\n" + TEXT,
    "export details": "Exported,2024-08-01\nRows,7\nBy,Ana\n\n" + TEXT,
    "separator line": "sep=;\n" + written(";"),
    "group names": "House,,Sale,,\n" + TEXT,
    "units row": TEXT.replace("\n", "\nsq ft,,,%,USD\n", 1),
    "source line": TEXT + "Source: county records, 2024\n",
    "footnotes": TEXT + "\nPrices as agreed,,,,\n* a, b, c, d, e, f, g\n",
    "code fence": "```csv\n" + TEXT + "```\n",
    "total": TEXT + "Total,,,,3667500\n",
    "total and mean": TEXT + "12850,TOTAL,,,3667500\n,Average,,,523929\nSource: us\n",
    "empty rows": "\n" + TEXT.replace("\n", "\n\n,,,,\n  \n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},,\n" for line in TEXT.splitlines()),
    "separator after each row of data": TEXT.replace("0\n", "0,\n"),
    "padding": TEXT.replace(",", " , ").replace("\n", " \n"),
    "dollars": written(price=grouped(",", "${}")),
    "reais": written(price=grouped(",", "R${}")),
    "thousands commas": written(area=grouped(","), price=grouped(",")),
    "thousands points": written(";", area=grouped("."), price=grouped("."), rate=comma),
    "thousands spaces": written(";", price=grouped("\u202f"), rate=comma),
    "thousands apostrophes": written(price=grouped("’", "CHF {}")),
    "exponents": written(price="{:e}".format),
    "units": written(area="{} sq ft".format, rate="{}%".format),
    "accountants' negatives": TEXT.replace("-2.75", "(2.75)"),
    "typographic minus": TEXT.replace("-2.75", "−2.75"),
    **{
        spelling: dated(spelling)
        for spelling in (
            *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%y", "%Y/%m/%d", "%d %b %Y"),
            *("%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%Y%m%dT000000", "%m/%d/%Y 12:00 AM"),
        )
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(read, form, capfd, recwarn):
    assert_frame_equal(read(FORMS[form]), CLEAN, check_exact=True)
    assert capfd.readouterr().err == ""
    assert not recwarn.list


@pytest.mark.parametrize("name", ["five_houses", "simple_regression", "ames"])
def test_the_course_data_need_no_options(name):
    table = read_table(datasets.path(name))
    assert_frame_equal(table, getattr(datasets, name)().reset_index(drop=True))
    assert table.attrs["notes"] == []


def coefficients(table):
    days = (table["sold"] - pd.Timestamp("2024-01-01")).dt.days
    return fit(table.drop(columns="price").assign(sold=days), table["price"]).coefficients


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_fit(read, form):
    assert_series_equal(coefficients(read(FORMS[form])), coefficients(CLEAN), check_exact=True)


def test_a_range_among_numbers_is_refused_by_fit_until_its_row_is_removed(read):
    text = written(";", area=grouped("."), rate=comma) + "2100 - 2850;Köln;2024-08-01;1;5\n"
    table = read(text)
    with pytest.raises(ValueError, match="'2100 - 2850' at row 7"):
        coefficients(table)
    table["area"] = pd.to_numeric(table["area"], errors="coerce")
    assert_series_equal(coefficients(table.dropna()), coefficients(CLEAN))
