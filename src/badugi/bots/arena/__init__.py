"""A bot in NuttakitDW/poker-arena, by version 1 of its WIRE_PROTOCOL.md."""

from ._session import play_match

__all__ = ["play_match"]
