"""Files in which a hand could be skipped, or the wrong cards ranked, without a word."""

import pytest

from support.commands import rank_file

HAND, OTHER = "As 2h 4c 9d", "3s 5h 6c 6d"


@pytest.mark.parametrize("cell", ["", "A234", "mucked"])
def test_another_column_is_not_ranked_in_place_of_the_one_called_hand(tmp_path, cell):
    text = f"Player,Hand,Opponent\nAnn,{cell},{OTHER}\n"
    done = rank_file(tmp_path, text)
    assert (done.status, done.out) == (2, "")
    assert "--column Hand" in done.err
    assert rank_file(tmp_path, text, "--column", "Opponent").column(1) == ["6-5-3"]


@pytest.mark.parametrize("text", ["Hand,Dealt\n17,{}\n", "Hand,Cards\nfirst,{}\n"])
def test_a_column_called_hand_may_number_or_name_the_hands(tmp_path, text):
    assert rank_file(tmp_path, text.format(HAND)).column(1) == ["9-4-2-A"]


@pytest.mark.parametrize(
    "text",
    [
        f'name\thand\tnote\tmore\nAnn\t{HAND}\t"\nBob\t{OTHER}\t"\n',
        f'hand,note,pot\n{HAND},"nice\n{OTHER},ok",5\n',
    ],
)
def test_a_stray_quotation_mark_cannot_hide_a_short_row(tmp_path, text):
    done = rank_file(tmp_path, text)
    assert done.status == 2
    assert "line 2" in done.err
    assert "would hide a hand" in done.err


def test_rows_above_a_repeated_header_are_not_titles(tmp_path):
    done = rank_file(tmp_path, f"Player,Hand\nAnn,\n\nPlayer,Hand\nBob,{HAND}\n")
    assert done.status == 2
    assert "line 2" in done.err


@pytest.mark.parametrize("header", ["", "hand\n"])
@pytest.mark.parametrize(
    "line",
    [
        "Ass 2hh 4cc 9dd",
        "A pik 2 herz 4 kreuz 9 karo",
        "A23K offsuit",
        "9-4-2-A badugi",
        "A234",
        "A♠ 2♥ 4♣ 9♦".encode().decode("cp1252"),
    ],
    ids=ascii,
)
def test_a_first_hand_with_garbled_suits_is_an_error(tmp_path, line, header):
    done = rank_file(tmp_path, f"{line}\n{header}{HAND}\n")
    assert (done.status, done.out) == (2, "")
    assert "line 1" in done.err


@pytest.mark.parametrize("title", ["Friday 2/4 game", "Table 3 from 2 to 4", "2026 season"])
def test_a_title_may_have_numbers(tmp_path, title):
    assert rank_file(tmp_path, f"{title}\n{HAND}\n").column(1) == ["9-4-2-A"]
