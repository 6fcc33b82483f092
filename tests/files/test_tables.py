from datetime import date

import pytest

from studio.core.errors import InputError
from studio.files.dates import read_date, read_dates
from studio.files.parsing import parse_json
from studio.files.tables import read_numbers, read_table


def table(text):
    rows = read_table(text, ["date", "active_seconds"], most_rows=3)
    return read_dates(row.at("date") for row in rows), read_numbers(row.at("active_seconds") for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "date,active_seconds\n2027-01-04,12.5\n2027-01-15,1300\n",
        "sep=;\nDate;Active Seconds;\n04.01.2027;12,5;\n;;\n15.01.2027;1.300;\n",
        'My "plays, so far\n\n Date \tactive-seconds\n1/4/27\t12.5\n1/15/27\t1,300',
        '"date", "active_seconds"\n"04/01/2027", "12.5"\ndate,active_seconds\n"15/01/2027", "1 300"\n',
        "date|active_seconds\n46391|1.25e1\nFriday, January 15th, 2027|1300.0\n",
    ],
)
def test_a_table_reads_the_same_however_a_spreadsheet_saved_it(text):
    assert table(text) == ([date(2027, 1, 4), date(2027, 1, 15)], [12.5, 1300])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("04/01/2027,1", "line 2, date: .* ambiguous: it could be 2027-01-04 or 2027-04-01"),
        ("15/01/2027,1\n01/16/2027,1", "line 3, date: .* another order"),
        ("2027-02-29,1", "not a date"),
        ("1066-10-14,1", "1900 to 2999"),
        ('2027-01-04,"1,234"', "ambiguous"),
        ("2027-01-04,12,5", "line 2 has more cells"),
        ("2027-01-04,12 5", "not a number"),
        ("2027-01-04,1e999", "not a number"),
        ('2027-01-04,"1\n2027-01-05,2', "quote is left open"),
        ("2027-01-04,1\n" * 4, "the limit is 3"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(rows, cause):
    with pytest.raises(InputError, match=cause):
        table(f"date,active_seconds\n{rows}")


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="lacks active_seconds"):
        table("date,time\n")


@pytest.mark.parametrize(
    "text", ["2027/1/4", "20270104", "4-Jan-27", "Mon 4 January 2027", "2027-01-04T23:30:00-08:00", "2027年1月4日"]
)
def test_a_date_with_one_meaning_is_read(text):
    assert read_date(text, "date") == date(2027, 1, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 50_000, "nested"),
        ('{"a": 1, "a": 2}', "twice"),
        ("[NaN]", "NaN"),
        ("9" * 9000, "digits"),
        ("{", "line 1"),
    ],
    ids=range(5),
)
def test_bad_json_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text)
