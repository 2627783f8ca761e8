"""The `tablegames` command, and its two servers. Internal."""

# An installed `tablegames` script names this, and is not rewritten when a checkout is updated.
from tablegames.cli.command import main

__all__ = ["main"]
