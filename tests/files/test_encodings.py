"""Files from Excel in other countries, and the other files of hands that were once misread."""

import pytest

from support.commands import badugi, rank_file

LABELS = ["9-4-2-A", "6-5-3", "T"]
NAMES = {"cp1252": "Zoë", "cp1250": "Północ", "cp1251": "Север", "cp932": "北の席", "cp949": "북쪽"}


@pytest.mark.parametrize("output", ["out.csv", "hands.csv", "out.jsonl", "-"])
@pytest.mark.parametrize("encoding", NAMES)
def test_a_name_is_never_written_in_a_guessed_encoding(tmp_path, monkeypatch, encoding, output):
    monkeypatch.chdir(tmp_path)
    data = f"name,hand\r\nAnn,As 2h 4c 9d\r\n{NAMES[encoding]},3s 5h 6c 6d\r\n".encode(encoding)
    assert rank_file(tmp_path, data).column(1) == LABELS[:2]

    done = rank_file(tmp_path, data, "--output", output)
    assert (done.status, done.out) == (2, "")
    assert "line 3: the text is not UTF-8. Name its encoding with --encoding" in done.err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]

    done = rank_file(tmp_path, data, "--output", output, "--encoding", encoding)
    assert NAMES[encoding] in (done.out or (tmp_path / output).read_text("utf-8"))


def test_a_foreign_name_is_noticed_however_late_it_comes(tmp_path):
    data = b"name,hand\n" + b"Ann,As 2h 4c 9d\n" * 40_000 + "Юг,As 2h 4c 9d".encode("cp1251")
    done = rank_file(tmp_path, data, "--output", tmp_path / "hands.csv")
    assert "line 40002: the text is not UTF-8" in done.err
    assert (tmp_path / "hands.csv").read_bytes() == data


@pytest.mark.parametrize("command", ["rank", "showdown"])
def test_suits_in_another_encoding_are_refused_with_it_as_the_cause(tmp_path, command):
    (tmp_path / "f").write_bytes("A♠ 2♥ 4♣\r\n3♠ 5♥ 6♣\r\n".encode("cp949"))
    words = [command, "--file", tmp_path / "f", "--cards", 3]
    assert "--encoding" in badugi(*words).err
    assert "6-5-3" in badugi(*words, "--encoding", "cp949").out


@pytest.mark.parametrize("page", [1250, 1251, 932, 949])
def test_the_shared_files_from_windows_keep_every_name(shared, page):
    path = shared / "faults" / f"windows-{page}.csv"
    done = badugi("rank", "--file", path)
    if page == 949:  # its suits are symbols
        assert (done.status, "--encoding" in done.err) == (2, True)
    else:
        assert done.column(1) == LABELS
    written = badugi("rank", "--file", path, "--encoding", f"cp{page}", "--output", "-")
    rows = [line.rsplit(",", 3) for line in written.out.splitlines()]
    assert [row[0] for row in rows] == path.read_text(f"cp{page}").splitlines()
    assert [row[3] for row in rows[1:]] == [f"'{label}" for label in LABELS]


def test_the_other_shared_faults_get_their_right_results(shared):
    assert badugi("rank", "--file", shared / "faults" / "hands.jsonl").column(1) == LABELS
    done = badugi("rank", "--file", shared / "faults" / "stray-quote-in-header.csv")
    assert (done.status, done.out) == (2, "")
    assert "line 1: " in done.err
    assert "quotation mark" in done.err
