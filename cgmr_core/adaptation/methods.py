"""Every way to adapt the reference's mixture, by the name that `enrol --method` and `evaluate` know it."""

from functools import partial

from cgmr_core.adaptation.acoustic import maximum_a_posteriori, mllr
from cgmr_core.adaptation.cascade import algorithm_1, with_prior
from cgmr_core.adaptation.data import Method
from cgmr_core.adaptation.direct import direct_gmr, split_cascade

METHODS: dict[str, Method] = {
    "prior": with_prior,
    "paper": algorithm_1,
    "j-gmr": partial(algorithm_1, joint=True),
    "sc-gmr": split_cascade,
    "d-gmr": direct_gmr,
    "map": maximum_a_posteriori,
    "mllr": mllr,
}
UNWARPED = frozenset({"map", "mllr"})
"""These learn from the source's frames as they were spoken. The others need them warped onto the reference."""
TITLES = {
    "prior": "IC-GMR with a prior",
    "paper": "IC-GMR",
    "j-gmr": "J-GMR",
    "sc-gmr": "SC-GMR",
    "d-gmr": "D-GMR",
    "map": "MAP",
    "mllr": "MLLR",
}
