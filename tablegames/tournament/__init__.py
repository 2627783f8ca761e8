"""Bots against bots, on the same deals with the seats rotated."""

from tablegames.tournament.running import run

__all__ = ["run"]
