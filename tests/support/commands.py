"""Running the command line in this process, which is far quicker than starting one."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from badugi.cli.main import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    def column(self, place):
        """One column of what `rank --file` prints: cards, label, rank."""
        return [line.split("\t")[place] for line in self.out.splitlines()]


def badugi(*words):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    out.flush()
    return Done(status, out.buffer.getvalue().decode(), err.getvalue())


def rank_file(folder, content, *words, name="hands.csv"):
    """`badugi rank --file` on a new file with this text or these bytes."""
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return badugi("rank", "--file", folder / name, *words)


COMMAND = [sys.executable, "-m", "badugi"]
