"""Whatever table is written, in whatever style, is the table that is read."""

import datetime

import pandas as pd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

ROW = st.fixed_dictionaries(
    {
        "count": st.integers(-(10**12), 10**12),
        "ratio": st.floats(-1e12, 1e12),
        "price": st.none() | st.integers(0, 10**9).map(lambda cents: cents / 100),
        "sold": st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)),
        "town": st.sampled_from(["Ulm", "São Paulo", "Ames, Iowa", 'The "Hill"', "a;b", "O'Hara"]),
    }
)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    rows=st.lists(ROW, min_size=2, max_size=12),
    order=st.permutations(["count", "ratio", "price", "sold", "town"]),
    width=st.integers(3, 5),
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    dates=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%b %d, %Y"]),
    missing=st.sampled_from(["", "?", "-", "n/a"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "latin-1"]),
    title=st.sampled_from(["", "House sales\n", "Sales in 2024\n\n"]),
    footnote=st.sampled_from(["", "Source: the county\n", "\nPrices as agreed\n"]),
    row_numbers=st.booleans(),
)
def test_round_trip(
    read,
    rows,
    order,
    width,
    separator,
    decimal,
    dates,
    missing,
    encoding,
    title,
    footnote,
    row_numbers,
):
    table = pd.DataFrame(rows).astype({"sold": "datetime64[us]", "price": float})[order[:width]]
    body = table.to_csv(
        sep=separator,
        decimal=decimal,
        date_format=dates,
        na_rep=missing,
        index=row_numbers,
        lineterminator="\n",
    )
    content = (title + body + footnote).encode(encoding)
    result = read(content, decimal=decimal, dayfirst=dates.startswith("%d"))
    assert_frame_equal(result, table, check_dtype=False, check_exact=True)
