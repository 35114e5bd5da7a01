import csv
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from badugi import all_hands, evaluate, rank_many
from badugi.cards import names_of
from badugi.cli.hand_view import hand_record, piped_lines
from badugi.hands import label_of
from support.commands import COMMAND, badugi, rank_file

HAND = "As 2h 4c 9d"


def test_a_hand_is_shown_with_its_standing_and_why_a_card_does_not_play():
    first, reason = badugi("rank", "A♠", "2♠", "A♥", "3♦").out.splitlines()
    # The best three-card hand is rank 716. It beats all but the 17,160 badugis and itself.
    assert first.startswith("As 2s Ah 3d drops As and plays 3-2-A: rank 716 of 1092, beats 93.3")
    assert reason.strip() == evaluate("As 2s Ah 3d").explain().splitlines()[1]


def test_rounding_never_makes_a_hand_beat_all_or_none():
    assert "beats 99.99% " in badugi("rank", "As2h3d4c").out
    assert "beats under 0.01% " in badugi("rank", "KsQsJsTs").out
    assert "beats 0% " in badugi("rank", "KsKhKdKc").out


def test_json_has_a_line_for_each_hand():
    lines = badugi("rank", "--json", "3s 5h 6c 6d", "Kh").out.splitlines()
    assert json.loads(lines[0]) == {
        "cards": "3s 5h 6c 6d",
        "rank": 734,
        "size": 3,
        "label": "6-5-3",
        "playing": "3s 5h 6c",
        "dropped": "6d",
        "percentile": evaluate("3s 5h 6c 6d").percentile,
    }
    assert [json.loads(line)["rank"] for line in lines] == [734, 1092]


def test_aces_can_be_high(tmp_path):
    assert "plays A-9-4-2" in badugi("rank", "--ace-high", HAND).out
    assert rank_file(tmp_path, "5s 4h 3d 2c", "--ace-high").out == "5s 4h 3d 2c\t5-4-3-2\t1\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "give a hand"),
        ([HAND, "As 2h 4c 9x"], "9x is no card"),
        ([""], "no cards"),
        (["As" * 501], "at most 1,000"),
        ([HAND, "--file", "f"], "not both"),
        ([HAND, "--output", "f"], "--file"),
        ([HAND, "--column", "1"], "--file"),
        ([HAND, "--cards", "4"], "--file"),
        (["--file", "f", "--cards", "8"], "from 1 to 7"),
        (["--file", "f", "--cards", "0"], "from 1 to 7"),
    ],
)
def test_bad_arguments_print_nothing_but_the_cause(words, cause):
    done = badugi("rank", *words)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_every_hand_in_a_file_gets_its_rank_and_label(tmp_path):
    texts = [names_of(hand) for hand in all_hands().tolist()]
    ranks = rank_many(all_hands()).tolist()
    labels = {rank: label_of(rank) for rank in set(ranks)}
    expected = [f"{text}\t{labels[rank]}\t{rank}" for text, rank in zip(texts, ranks, strict=True)]
    assert rank_file(tmp_path, "\n".join(texts)).out.splitlines() == expected


@given(data=st.data(), per_hand=st.integers(1, 7), ace_high=st.booleans())
def test_compiled_json_is_what_the_json_module_writes(data, per_hand, ace_high):
    cards = st.sampled_from([*range(12), *range(48, 52)])  # few, so that hands share ranks
    hand = st.lists(cards, min_size=per_hand, max_size=per_hand, unique=True)
    hands = data.draw(st.lists(hand, max_size=12))
    lines = [json.dumps(hand_record(evaluate(hand, ace_high=ace_high))) + "\n" for hand in hands]
    written = piped_lines(per_hand, ace_high, as_json=True)(b"".join(map(bytes, hands)))
    assert written.decode() == "".join(lines)


@pytest.mark.parametrize("ids", [b"\0\1\2\2", b"\0\1\2\x34", b"\0\1\2\xff"])
def test_the_formatter_refuses_ids_that_are_no_hand(ids):
    with pytest.raises(ValueError, match=r"is no card|is there twice"):
        piped_lines(4, False, as_json=True)(ids)


def test_the_shared_files_all_hold_the_same_three_hands(shared):
    bad_lines = {"bad-first-line.txt": 1, "bad-missing-card.csv": 3}
    paths = sorted((shared / "hand-files").iterdir())
    assert len(paths) > len(bad_lines)
    for path in paths:
        done = badugi("rank", "--file", path)
        if path.name in bad_lines:
            assert done.status == 2
            assert f"{path.name}, line {bad_lines[path.name]}: " in done.err
        else:
            assert (done.status, done.err, done.column(1)) == (0, "", ["9-4-2-A", "6-5-3", "T"])


def test_real_hands_get_the_labels_that_their_sites_gave(shared):
    with open(shared / "hands.tsv", encoding="utf-8") as file:
        labels = [row["label"] for row in csv.DictReader(file, delimiter="\t")]
    assert badugi("rank", "--file", shared / "hands.tsv").column(1) == labels


def test_every_spelling_reads_in_a_file_alone_or_among_the_others(shared, tmp_path):
    rows = map(json.loads, (shared / "spellings.jsonl").read_text("utf-8").splitlines())
    texts = [row["text"] for row in rows if "cards" in row]
    for start, text in enumerate(texts):
        assert rank_file(tmp_path, text).column(0) == ["As 2h 4c Td"], text
        mixed = "\n".join(texts[start:] + texts[:start])
        assert rank_file(tmp_path, mixed).column(0) == ["As 2h 4c Td"] * len(texts), text


def test_users_text_is_no_markup_and_sends_no_control_codes(tmp_path):
    nasty = "[bold]\x1b]0;x\x07\x9b\u202e:smile:"
    for done in [
        badugi("rank", nasty),
        badugi("rank", "--file", nasty),
        rank_file(tmp_path, f"{HAND}\n{nasty}"),
        rank_file(tmp_path, f"{nasty}\n{HAND}"),
        rank_file(tmp_path, f"{nasty},b\n{HAND},{HAND}", "--column", "c"),
        rank_file(tmp_path, f"hand,b\n{HAND},{nasty}", "--output", "-"),
    ]:
        assert "[bold]" in done.out + done.err
        assert not re.search("[\x1b\x07\x9b]", done.out + done.err)


def test_standard_input_is_answered_line_by_line():
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "rank", "--file", "-"], bufsize=0, **pipes) as process:
        for hand, label in [(HAND, b"9-4-2-A"), ("3s 5h 6c 6d", b"6-5-3")]:
            process.stdin.write(f"{hand}\n".encode())
            assert process.stdout.readline().split(b"\t")[1] == label
    assert process.returncode == 0


def on_a_terminal(command, *streams, typed=""):
    """What a command draws when these of its streams are a terminal."""
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
    with subprocess.Popen(command, env=env, **dict.fromkeys(streams, terminal)) as process:
        os.close(terminal)
        os.write(screen, typed.encode())
        drawn = b""
        try:
            while more := os.read(screen, 1 << 16):
                drawn += more
        except OSError:  # how Linux says that the other end is closed
            pass
    os.close(screen)
    assert process.returncode == 0
    return drawn.decode()


def test_a_terminal_gets_suit_symbols_with_dropped_cards_dimmed(tmp_path):
    (tmp_path / "f").write_text("3s 5h 6c 6d")
    drawn = on_a_terminal([*COMMAND, "rank", "--file", tmp_path / "f"], "stdout")
    assert "\x1b[2m6♦" in drawn
    assert re.sub(r"\x1b.*?m", "", drawn).split() == [
        "3♠",
        "5♥",
        "6♣",
        "6♦",
        "6-5-3",
        "rank",
        "734",
    ]


IMPATIENT = "from badugi.cli import main, terminal; terminal._QUIET_SECONDS = -1; main.main()"


def test_no_progress_bar_is_drawn_over_hands_that_are_being_typed(tmp_path):
    command = [COMMAND[0], "-c", IMPATIENT, "rank", "--file", "-", "--output", tmp_path / "out"]
    drawn = on_a_terminal(command, "stdin", "stderr", typed=f"{HAND}\n\x04")
    assert "Ranked 1 hand" in drawn
    assert "Ranking" not in drawn


def test_a_terminal_gets_a_progress_bar_while_a_file_is_written(tmp_path):
    path = tmp_path / ("long name " * 20)  # it must not crowd out the bar
    path.write_text(HAND)
    words = ["rank", "--file", path, "--output", tmp_path / "out.csv"]
    drawn = on_a_terminal([COMMAND[0], "-c", IMPATIENT, *words], "stderr")
    assert re.search("Ranking .*━{20}.*100%", drawn)


def test_the_manual_shows_what_its_example_file_gives(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
    (example,) = re.findall(r"^```csv\n(.*?)^```", page, re.M | re.S)
    for words in [], ["--output", "-"]:
        assert f"```text\n{rank_file(tmp_path, example, *words).out}```" in page
