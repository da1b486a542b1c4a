import math
import subprocess
import sys

import pytest

from rules.house import (
    CLASSIC,
    PRESETS,
    RulesError,
    load_rules,
    rules_from_table,
    rules_from_toml,
    rules_to_table,
    rules_to_toml,
)
from tests.fixtures import FIXTURES

CLUB_FILE = FIXTURES / "house-rules.toml"
CLUB = CLUB_FILE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "letter", "life", "sudden_death", "move_in", "action", "reach_in", "damage"),
    [
        ("knight", "K", 5, 3, 1, "attack", 3, 1),
        ("ninja", "N", 3, 2, 2, "attack", 3, 1),
        ("archer", "A", 3, 2, 1, "shoot", math.inf, 1),
        ("barbarian", "B", 5, 3, 1, "attack", 2, 2),
        ("bomber", "B", 3, 2, 1, "throw", 3, 1),
        ("medic", "M", 3, 2, 1, "heal", 3, 1),
    ],
)
def test_the_table_of_soldiers(name, letter, life, sudden_death, move_in, action, reach_in, damage):
    kind = CLASSIC.kind(name)
    assert (kind.letter, kind.action, kind.damage) == (letter, action, damage)
    assert (CLASSIC.starting_life(kind), PRESETS["sudden-death"].starting_life(kind)) == (life, sudden_death)
    assert (kind.move_mm / 25.4, kind.reach_mm / 25.4) == pytest.approx((move_in, reach_in))


def test_the_classic_army_is_two_knights_two_ninjas_and_an_archer():
    assert sorted(CLASSIC.army.soldiers) == ["archer", "knight", "knight", "ninja", "ninja"]


def test_paper_war_has_five_soldiers_of_one_kind():
    assert PRESETS["paper-war"].army.soldiers == ("soldier",) * 5


def test_b_is_a_barbarian_unless_the_army_list_says_bomber():
    assert CLASSIC.kind_by_letter("b").name == PRESETS["everything"].kind_by_letter("B").name == "barbarian"
    assert CLASSIC.kind_by_letter("B", army=["knight", "bomber"]).name == "bomber"
    assert CLASSIC.kind_by_letter("Z") is None


def test_a_file_changes_a_preset_and_adds_a_kind():
    rules = load_rules(CLUB_FILE)
    dragon = rules.kind_by_letter("D")
    assert (rules.mines, rules.coin_mm, rules.kind("ninja").move_mm, rules.kind("ninja").life) == (
        3,
        23.25,
        65,
        3,
    )
    assert (dragon.move_mm, dragon.reach_mm, dragon.price, rules.starting_life(dragon)) == (15, 101.6, 12, 5)
    assert (rules.show_distance(104), CLASSIC.show_distance(104)) == ("10.4 cm", "4.1 in")


@pytest.mark.parametrize(
    "saved",
    [
        CLUB.replace("\n", "\r\n").encode("utf-8-sig"),
        CLUB.encode("utf-16"),
        CLUB.replace("club's", "café's").encode("cp1252"),
        CLUB.upper().encode(),
        CLUB.replace("everything", "\uff45verything").encode(),
        CLUB.replace("23.25", "23,25").replace("6.5", "6,5").encode(),
        CLUB.replace('"cm"', "\u201ccm\u201d").replace('"4 in"', "4 inches  # far").encode(),
        CLUB.replace("sudden_death = true", "Sudden Death = Yes").encode(),
        CLUB.replace('["knight", "archer", "dragon"]', "Knight, Archer, Dragon").encode(),
    ],
    ids=[
        "bom and crlf",
        "utf-16",
        "ansi",
        "capitals",
        "wide",
        "decimal comma",
        "loose quotes",
        "words",
        "bare list",
    ],
)
def test_a_file_from_notepad_reads_the_same(saved):
    assert rules_from_toml(saved) == load_rules(CLUB_FILE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("suden_death = true", 'Did you mean "sudden_death"'),
        ("preset = clasic", 'preset: .*Did you mean "classic"'),
        ("[kinds.knight]\nlfie = 4", 'kinds.knight: "lfie" .*Did you mean "life"'),
        ("[kinds.knigt]\nlife = 4", 'needs letter, move, action, reach.*Did you mean "knight"'),
        ("[kinds.knight]\nlife = 0", "life: .*nearest allowed is 1"),
        ("[kinds.knight]\nlife = 2.5", "not a whole number"),
        ("[kinds.knight]\naction = atack", 'Did you mean "attack"'),
        ("[kinds.knight]\nletter = KN", "one letter"),
        ("[kinds.knight]\nmove = -1", "nearest allowed is 0 mm"),
        ("[kinds.knight]\nmove = 2 feet", "not a unit"),
        ("[kinds.knight]\nmove = 1,250 mm", "Write 1.250 or 1250"),
        ("[kinds.knight]\nreach = nan", "not a distance"),
        ("[kinds.knight]\nmines = 3", "Move it above"),
        ("[[kinds]]\nname = 'dragon'", "heading of its own"),
        ("life = 3", "under a heading"),
        ("slack = 3", 'needs a unit, as in "3 mm"'),
        ("coin = 1 mm", "nearest allowed is 5 mm"),
        ("soldiers = medic, bomber", "attack or shoot"),
        ("in_play = knight, ninja", '"archer" is not a kind in play'),
        ("mines = 1\nMines = 2", "Line 2.*repeats"),
        ("mines = 1\nfort: yes", 'Line 2, "fort: yes", cannot be read'),
        (" \n", "empty"),
        ("\0\0PNG", "not a rules file"),
    ],
)
def test_a_mistake_is_named_with_what_to_write(text, message):
    with pytest.raises(RulesError, match=message):
        rules_from_toml(text.encode())


def test_a_preset_is_found_by_name_and_a_missing_file_is_explained(tmp_path):
    assert load_rules("Paper War") is PRESETS["paper-war"]
    with pytest.raises(RulesError, match='Did you mean "sudden-death"'):
        load_rules("suden-death")
    with pytest.raises(RulesError, match="cannot be read"):
        load_rules(tmp_path)


@pytest.mark.parametrize("rules", [*PRESETS.values(), load_rules(CLUB_FILE)])
def test_rules_survive_being_written_out(rules):
    assert rules_from_table(rules_to_table(rules)) == rules
    assert rules_from_toml(rules_to_toml(rules).encode()) == rules


@pytest.mark.parametrize("name", ["Mr. O\u2019Hare", 'the "boss"', "dragón #1 [big]", "a.b=c\\", "." * 20])
def test_a_kind_with_any_name_survives_a_rules_file(name):
    kind = {"letter": "D", "life": 4, "move": 1, "action": "shoot"}
    rules = rules_from_table({"kinds": {name: kind}, "soldiers": [name], "largest_army": 8})
    assert rules_from_toml(rules_to_toml(rules).encode()) == rules


def test_the_store_has_no_limits_unless_they_are_set():
    assert (CLASSIC.most_carried_over, CLASSIC.largest_army) == (None, None)
    assert not {"most_carried_over", "largest_army"} & set(rules_to_table(CLASSIC))
    assert rules_from_toml(b"most carried over = Unlimited") == CLASSIC
    limited = rules_from_toml(b"most_carried_over = 0\nlargest_army = 8")
    assert (limited.most_carried_over, limited.largest_army) == (0, 8)
    with pytest.raises(RulesError, match="nearest allowed is 1"):
        rules_from_toml(b"largest_army = 0")


@pytest.mark.parametrize("line", ["KEY=1", "[KEY]", "[[KEY]]", "x = {KEY=1}", 'x = ["""a"b""", {KEY=1}, ""]'])
@pytest.mark.parametrize("part", ["a", '"a,="', "'#'"])
def test_a_key_of_thousands_of_dots_is_refused_before_it_is_parsed(line, part):
    with pytest.raises(RulesError, match="too many dots"):
        rules_from_toml(line.replace("KEY", ".".join([part] * 3000)).encode())


def test_the_rules_option_loads_no_heavy_library_until_it_is_used():
    probe = "import sys, foldwar.cli.options; print({'numpy', 'shapely', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
