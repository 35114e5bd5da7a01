"""Which names may sit together."""

import pytest

from support.web import Scripted, new_host

# The ends of each range of Unicode's default-ignorable characters, and some that are drawn blank.
INVISIBLE = """
    AD 34F 61C 115F 1160 17B4 17B5 180B 180F 200B 200F 202A 202E 2060 2065 206F 3164 FE00 FE0F FEFF
    FFA0 FFF0 FFF8 1BCA0 1BCA3 1D173 1D17A E0000 E0100 E0FFF A0 2800 3000 FFFB
"""


def refusal(name, *seated):
    host = new_host(practice=True)
    for other in seated:
        assert Scripted(host, other).you
    return Scripted(host).send("sit", name=name)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("x" * 25, "at most 24"),
        ("a\x1b[2J", "control"),
        ("\ud800", "control"),
        ("computer  (BOT)", "kept for the computer"),
        ("solved （ｂｏｔ）", "kept for the computer"),
        ("Computer (bot).", "kept for the computer"),
        ("Ａnn", "has that name"),
    ],
)
def test_a_bad_name_is_refused(name, why):
    assert why in refusal(name, "Ann")


@pytest.mark.parametrize("code", INVISIBLE.split())
def test_an_invisible_character_makes_no_name_and_no_other_name(code):
    unseen = chr(int(code, 16))
    assert "Type a name" in refusal(unseen)
    assert "has that name" in refusal(f"An{unseen}n", "Ann")
    assert "has that name" in refusal("Ann", f"Ann{unseen}")
    assert "has that name" in refusal(f"Zoe{unseen}\u0308", "Zoë")
    assert "kept for the computer" in refusal(f"Computer (b{unseen}ot)")


def test_names_that_look_different_sit_together_as_they_were_typed():
    host = new_host()
    for name in "Zoe", "Zoë", "ليلى", "ليلي", "❤\ufe0f", "می\u200cنا", "Abbot":
        assert Scripted(host, name).you == {"name": name}


def test_a_name_cannot_turn_round_the_text_beside_it():
    assert Scripted(new_host(), " \u2069\u202eAnn\n Lee ").you == {"name": "Ann Lee"}


def test_of_two_like_names_in_an_older_file_each_gets_its_own_chips():
    for name, chips in ("Ann", 300), ("Ann\ufe0f", 700):
        host = new_host()
        host.room.seats.ledger.enter([("Ann", 500, 300), ("Ann\ufe0f", 500, 700)])
        assert Scripted(host, name).table["players"][0]["stack"] == chips
