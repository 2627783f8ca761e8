"""A catch being laid out, one meld at a time."""

from functools import partial

from tablegames.scenes.breakdown import Step
from tablegames.scenes.plates.layouts import laying_scene
from tablegames.scoring import explain


def laying_steps(plates: str, latest: str = "") -> list[Step]:
    """The steps of `explain`, with pictures in which the `latest` plate is ringed."""
    return [
        Step(step.text, step.total, partial(laying_scene, step.layout, step.groups_laid, latest))
        for step in explain(list(plates))
    ]
