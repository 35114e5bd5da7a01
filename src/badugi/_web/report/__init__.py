"""`badugi review --html`: one file that needs no server, and loads nothing.

It holds the table's own styles and modules. Users' text is in it only as JSON, and the scripts put
that into the page as text.
"""

import html
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from urllib.parse import quote

from ...review import Review
from ...review.prices import Price
from ...review.reading import Played
from ._contents import contents_of

_STYLES = ("page/look.css", "page/felt.css", "page/replay.css", "report/report.css")
_MODULES = (  # each after those that it imports
    "page/parts.js",
    "page/words.js",
    "page/cards.js",
    "page/replay.js",
    "report/graph.js",
    "report/hands.js",
    "report/report.js",
)
_IMPORT = re.compile(r"^import .*;\n", re.MULTILINE)


def page_of(
    review: Review, hands: Sequence[Played], prices: Sequence[Sequence[Price]] | None
) -> str:
    """`hands` are those of the review, in its order, and `prices` has a list for each."""
    contents, replays = contents_of(review, hands, prices)
    # A browser lets a local file import no other, so the modules are joined into one.
    script = "\n".join(_IMPORT.sub("", _source(name)) for name in _MODULES)
    return Template(_source("report/report.html")).substitute(
        player=html.escape(review.player).encode("ascii", "xmlcharrefreplace").decode(),
        icon=f"data:image/svg+xml,{quote(_source('page/icon.svg'))}",
        style="\n".join(map(_source, _STYLES)),
        script=script,
        messages=_as_json(json.loads(_source("page/messages/en.json"))),
        contents=_as_json(contents),
        replays="\n".join(map(_as_json, replays)),  # a line is parsed only when its hand is opened
    )


def _source(name: str) -> str:
    return files("badugi._web").joinpath(name).read_text("utf-8")


def _as_json(value: object) -> str:
    """With no `<`, so that no name can end its script element, or start a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
