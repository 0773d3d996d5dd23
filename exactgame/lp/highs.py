"""HiGHS guesses an optimal basis in floating point. Nothing rests on the guess being right."""

from threading import Event, Thread
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exactgame.lp.program import Basis

if TYPE_CHECKING:
    import highspy

_OPTIONS: dict[str, bool | float | str] = {
    "output_flag": False,
    "solver": "simplex",
    "threads": 1,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
_PIVOTS_PER_VARIABLE = 50
_WAKE_SECONDS = 0.1  # on Windows, a wait without a time limit is deaf to Ctrl-C


class FloatProgram(NamedTuple):
    """Minimise costs · z, where z ≥ least and lower ≤ rows · z ≤ upper."""

    costs: NDArray[np.float64]
    least: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]
    starts: NDArray[np.int32]  # where each row begins in `places` and `entries`
    places: NDArray[np.int32]
    entries: NDArray[np.float64]


def final_basis(program: FloatProgram, **options: float | str) -> Basis | None:
    """The basis at which HiGHS stops, or None if it has none or cannot be imported."""
    try:
        import highspy
    except ImportError as error:  # as after importing OR-Tools, which brings its own HiGHS
        if error.__cause__ and not isinstance(error.__cause__, Exception):
            raise error.__cause__ from None  # Ctrl-C, while the extension was starting
        return None
    costs, least, lower, upper, starts, places, entries = program
    m, n = len(lower), len(costs)
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    limit = {"simplex_iteration_limit": _PIVOTS_PER_VARIABLE * (m + n)}
    for name, setting in {**_OPTIONS, **limit, **options}.items():
        highs.setOptionValue(name, setting)
    highs.addVars(n, least, np.full(n, np.inf))
    highs.changeColsCost(n, np.arange(n, dtype=np.int32), costs)
    highs.addRows(m, lower, upper, len(entries), starts, places, entries)
    _run(highs)
    found, basic = highs.getBasis(), int(highspy.HighsBasisStatus.kBasic)
    if not found.valid:
        return None
    return Basis(
        tuple(i for i, status in enumerate(map(int, found.row_status)) if status != basic),
        tuple(j for j, status in enumerate(map(int, found.col_status)) if status == basic),
    )


def _run(highs: "highspy.Highs") -> None:
    """Run HiGHS in a thread of its own, for two reasons.

    Python handles a signal only once the main thread is out of native code. And HiGHS fixes its
    number of threads for good in each thread that calls it, which would bind our caller too.
    """
    stop, ended = Event(), Event()

    def work() -> None:
        try:
            highs.run()
            highs.resetGlobalScheduler(False)  # of this thread alone; Windows may hang without it
        finally:
            ended.set()

    def poll(event: Any) -> None:
        if stop.is_set():
            event.interrupt()

    highs.cbSimplexInterrupt.subscribe(poll)
    try:
        Thread(target=work, name="HiGHS").start()
        while not ended.wait(_WAKE_SECONDS):
            pass
    except BaseException:
        stop.set()
        highs.setOptionValue("time_limit", 0.0)  # presolve never calls `poll`, but watches the time
        raise
