"""Two services, and the only threads, locks and processes in the package. Internal.

call this later                       `Timer`, and `call_now` for what must not overlap with it
run this code, and stop it if need be `Runner`, from `new_runner`

A browser has no threads or processes, so there both run on the page's own event loop.
"""

import sys

from tablegames.execution.guarded import checkpoint, give_up
from tablegames.execution.pickling import pickled
from tablegames.execution.runner import Cause, Outcome, Runner, StoppedError
from tablegames.execution.threads import Timer, call_now

if sys.platform == "emscripten":
    from tablegames.execution.page import PageRunner as new_runner
    from tablegames.execution.page import most_runners
else:
    from tablegames.execution.pipe import ProcessRunner as new_runner
    from tablegames.execution.pipe import most_runners
