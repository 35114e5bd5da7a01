"""Verifying text that a test has made or changed."""

import io
import re
from pathlib import Path

from badugi import histories

FIXTURES = Path(__file__).resolve().parent.parent / "histories" / "fixtures"
STARS = (FIXTURES / "pokerstars.txt").read_text("utf-8")
STORED = (FIXTURES / "stored.phhs").read_text("utf-8")
NO_PROOF = re.sub(r"_deal_\w+ = (\[\n.*?^\]|\".*?\")\n", "", STORED, flags=re.S | re.M)


def reports(folder, content):
    path = folder / "history"
    path.unlink(missing_ok=True)  # overwriting makes some file systems wait for the disk
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(histories.verify(path))


def problems(folder, content):
    """The hand, the line and the message of each problem."""
    return [(r.hand, p.line, p.message) for r in reports(folder, content) for p in r.problems]


def changed(text, old, new):
    """The text with the first `old` replaced, and the number of that line."""
    return text.replace(old, new, 1), text[: text.index(old)].count("\n") + 1


def as_phhs(texts):
    return "".join(f"[{number}]\n{text}\n" for number, text in enumerate(texts, 1))


def records(text):
    return list(histories.read(io.StringIO(text)))
