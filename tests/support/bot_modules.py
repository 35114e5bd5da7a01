"""A user's bot, as a module in the current folder."""

import sys


def write_mybot(source, folder, monkeypatch):
    """Go to a folder that has `mybot.py`. Imports forget both after the test."""
    (folder / "mybot.py").write_text(source, "utf-8")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    monkeypatch.setitem(sys.modules, "mybot", None)  # so that it is removed afterwards
    del sys.modules["mybot"]
