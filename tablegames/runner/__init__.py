"""Runs a student's code in a process that can be stopped. Internal."""

from tablegames.runner.parent import Runner, StoppedError
from tablegames.runner.worker import checkpoint

__all__ = ["Runner", "StoppedError", "checkpoint"]
