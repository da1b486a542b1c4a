import pytest

from rules.spreadsheet import spreadsheet_text


@pytest.mark.parametrize(
    "name",
    ["007", "1/2", "TRUE", "Mar 1", "1 March", "1e5", "5 PM", "12:30", "50%", "$5", "#N/A", "-1", "=A1"],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(name):
    assert spreadsheet_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "May", "Marta 2", "01.jpg", "Łukasz", "戦", "Truett", ""])
def test_other_names_are_left_alone(name):
    assert spreadsheet_text(name) == name
