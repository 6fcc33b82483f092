"""Makes an adopted fit again from the stored plays, once the difficulty model that it was made for is gone."""

import warnings
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.results.store import stamps
from studio.workspace.facts import Facts, facts_of
from studio.workspace.migrations.difficulty_model import note_refit_tried, refit_is_due
from studio.workspace.state import State
from studio.workspace.workspace import Workspace

_SET_ASIDE = "Your earlier fit could not be made again, so it stays set aside and the model’s own weights are in force."


class _Rated(NamedTuple):
    state: State
    facts: Mapping[str, Facts]


def refitted(workspace: Workspace) -> Workspace:
    """Return a workspace for a Python call that uses scores, with its fit made again if that is due."""
    if refit_is_due(workspace.folder, workspace.state()):
        warnings.warn(refit(workspace, Watch()), stacklevel=3)
    return workspace


def refit(workspace: Workspace, watch: Watch) -> str:
    """Adopt a new fit if the plays bear one out, as they had to the first time. Returns what to tell the designer.

    The earlier fit stays in the settings either way. If this is cancelled or cannot write, it is due again next time.
    """
    # These load numpy and scipy, which a workspace with no fit to make again does not need.
    from studio.results.fit.adoption import adopt
    from studio.results.fit.calibration import calibrate
    from studio.results.fit.calibration_words import conclusion, evidence

    state = workspace.state()
    if not stamps(workspace):
        note_refit_tried(workspace.folder, state.settings)
        return f"{_SET_ASIDE} No plays are stored."
    rated = _Rated(state, facts_of(workspace, state.entries, watch=watch))
    calibration = calibrate(workspace, rated, watch)
    if calibration.faults:
        return f"{_SET_ASIDE} {calibration.faults[0]}"
    if not (calibration.fit and calibration.fit.convincing):
        note_refit_tried(workspace.folder, state.settings)
        return f"{_SET_ASIDE} {conclusion(calibration)}"
    try:
        adopt(workspace, rated, calibration)
    except (InputError, Refused) as error:
        return f"{_SET_ASIDE} {error}"
    return (
        f"Your fit was made again for the new model, from {evidence(calibration)}, and is in force. "
        "The bands moved with it. To go back to the model’s own weights, undo the fit."
    )
