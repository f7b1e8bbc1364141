"""The numerics beside their peers, on the built-in pack's frames. Each pair is timed in the same run."""

import time
import warnings

import numpy as np
from gmr import GMM
from sklearn.mixture import GaussianMixture
from soxr import resample

from articulens.hearing import FeatureSet, Hearing
from articulens.packs.catalogue import open_pack
from cgmr_core.adaptation.cascade import algorithm_1
from cgmr_core.adaptation.data import Reference, pair_by_dtw
from cgmr_core.channels import CHANNELS, COILS
from cgmr_core.features import Normaliser
from cgmr_core.gmr import Regressor
from cgmr_core.metrics import rmse
from cgmr_core.mixture import fit_mixture
from tests.benchmarks.timing import Timing, median_seconds

FRAMES, COMPONENTS, ACOUSTIC = 76_000, 64, 26


def paper_frames():
    """[x, y, Δy] with the paper's sizes: 26 acoustic columns and 24 articulatory."""
    frames = open_pack().reference(FeatureSet.MFCC).frames
    coils = np.arange(len(COILS))
    return frames[:, np.r_[:ACOUSTIC, ACOUSTIC + coils, ACOUSTIC + len(CHANNELS) + coils]]


def other_voice(seconds):
    """The first prompts' features in a shorter vocal tract, and their rows: a stand-in for an enrolment."""
    pack, takes, spans = open_pack(), [], []
    for prompt in pack.prompts:
        if sum(map(len, takes)) < 100 * seconds:
            hearing = Hearing(resample(pack.audio(prompt), 16_000, 13_500))
            takes.append(hearing.mfcc[hearing.speech])
            spans.append(prompt.rows)
    normaliser = Normaliser.of(np.concatenate(takes))
    return [normaliser(take) for take in takes], spans


def timed(job):
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def run():
    warnings.simplefilter("ignore")
    everything = paper_frames()
    frames, unseen = np.ascontiguousarray(everything[:FRAMES]), everything[FRAMES:]
    fit_mixture(frames[:2000], 4)
    peer, peer_seconds = timed(lambda: GaussianMixture(COMPONENTS, reg_covar=1e-3, random_state=0).fit(frames))
    # The same floor under every variance as the peer's.
    floor = 1e-3 / frames.var(axis=0)
    mixture, seconds = timed(lambda: fit_mixture(frames, COMPONENTS, floor=floor, iterations=100))
    likelihood = np.mean([mixture.posteriors(part)[1].mean() for part in np.split(frames, 76)])
    note = (
        f"{peer_seconds / seconds:.0f} × scikit-learn ({peer_seconds:.0f} s); "
        f"log-likelihood per frame {likelihood:.2f} against its {peer.score(frames):.2f}"
    )
    rows = [Timing("Train the reference GMM", "library", "76,000 frames, 64 components", seconds, note)]

    peer.set_params(warm_start=True, tol=0)
    one, four = (timed(lambda n=n: peer.set_params(max_iter=n).fit(frames))[1] for n in (1, 4))
    peer_iteration = (four - one) / 3
    reference = Reference(frames, ACOUSTIC, fit_mixture(frames, COMPONENTS))
    takes, spans = other_voice(150)
    count = np.searchsorted(np.cumsum([span.stop - span.start for span in spans]), 12_000)
    pairs = pair_by_dtw(reference, takes[:count], spans[:count], realign=False, onto_reference=True)
    held_out = pair_by_dtw(reference, takes[count:], spans[count:], realign=False)
    pruned, seconds = timed(lambda: algorithm_1(reference, pairs))
    truth = frames[held_out.rows, ACOUSTIC : ACOUSTIC + len(COILS)]
    errors = [
        rmse(each.invert(held_out.source), truth) for each in (pruned, algorithm_1(reference, pairs, reach=np.inf))
    ]
    note = (
        f"{peer_iteration * 50 / seconds:.0f} × a scikit-learn iteration ({peer_iteration:.2f} s); "
        f"RMSE within {abs(errors[0] - errors[1]):.4f} mm of unpruned"
    )
    rows.append(Timing("The paper's EM, mean of 50 iterations", "library", "76,000 frames, 2 min", seconds / 50, note))

    regressor = Regressor.of(mixture, slice(0, ACOUSTIC), slice(ACOUSTIC, None))
    other = GMM(COMPONENTS, mixture.weights, mixture.components.means, mixture.components.covariances)
    for size, label in ((300, "3 s"), (3000, "30 s"), (30_000, "5 min")):
        inputs = np.resize(unseen[:, :ACOUSTIC], (size, ACOUSTIC))
        seconds = median_seconds(lambda inputs=inputs: regressor.predict(inputs), 5)
        ratio = median_seconds(lambda inputs=inputs: other.predict(np.arange(ACOUSTIC), inputs)) / seconds
        rows.append(Timing("GMR mapping", "library", label, seconds, f"{ratio:.0f} × the gmr package"))
    return rows


if __name__ == "__main__":
    print(*run(), sep="\n")
