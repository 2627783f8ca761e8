"""Two services, and the only threads, locks and processes in the package. Internal.

call this later                       `Timer`, and `call_now` for what must not overlap with it
run this code, and stop it if need be `Runner`, from `new_runner`
"""

from tablegames.execution.guarded import checkpoint, printed_since_checkpoint
from tablegames.execution.pickling import pickled
from tablegames.execution.processes import ProcessRunner as new_runner
from tablegames.execution.processes import most_runners
from tablegames.execution.runner import Outcome, Runner, StoppedError
from tablegames.execution.threads import call_now
from tablegames.execution.timer import Timer

__all__ = [
    "Outcome",
    "Runner",
    "StoppedError",
    "Timer",
    "call_now",
    "checkpoint",
    "most_runners",
    "new_runner",
    "pickled",
    "printed_since_checkpoint",
]
