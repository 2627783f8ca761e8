"""The `tablegames` command, and its two servers. Internal."""
