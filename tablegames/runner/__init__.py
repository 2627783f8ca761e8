"""Runs a student's code in a process that can be stopped. Internal."""

from tablegames.runner.parent import Runner, StoppedError, pickled
from tablegames.runner.worker import checkpoint, printed_since_checkpoint

__all__ = ["Runner", "StoppedError", "checkpoint", "pickled", "printed_since_checkpoint"]
