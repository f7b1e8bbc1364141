import librosa
import numpy as np
import pytest
import scipy.fft
import scipy.signal
from gmr import GMM
from scipy.spatial.distance import cdist
from sklearn.mixture import GaussianMixture

from cgmr_core import features
from cgmr_core.dtw import dtw
from cgmr_core.errors import InputError
from cgmr_core.expectation import Expectation
from cgmr_core.gmr import Regressor
from cgmr_core.metrics import correlation, rmse
from cgmr_core.mixture import Mixture, fit_mixture
from cgmr_core.mlpg import LowDelayMlpg, mlpg
from cgmr_core.parallel import side_by_side


def test_cepstra_match_librosa_and_scipy():
    audio = np.random.default_rng(0).normal(size=170_001).astype(np.float32)
    padded = np.pad(audio, 256)
    spectra = (
        np.abs(
            np.fft.rfft(
                np.lib.stride_tricks.sliding_window_view(padded, 512)[::160]
                * np.pad(scipy.signal.get_window("hamming", 400), 56)
            )
        )
        ** 2
    )
    power = spectra @ librosa.filters.mel(sr=16000, n_fft=512, n_mels=40, fmin=60, fmax=7600, htk=True, norm=None).T
    expected = scipy.fft.dct(np.log(power), norm="ortho")[:, :13]
    np.testing.assert_allclose(features.cepstra(features.mel_power(audio), 1.0), expected, atol=2e-3)


def test_level_does_not_change_the_features_and_silence_is_trimmed():
    audio = 1e-3 * np.random.default_rng(0).normal(size=32_000)
    audio[8000:16_000] += np.sin(np.arange(8000) * 0.3)
    loud, quiet = features.mel_power(audio), features.mel_power(audio / 10)
    np.testing.assert_allclose(features.mfcc(loud), features.mfcc(quiet), atol=1e-3)
    span = features.speech_span(quiet, margin=0)
    assert (span.start, span.stop) == pytest.approx((50, 101), abs=1)


@pytest.mark.parametrize("seed", range(20))
def test_dtw_finds_the_cheapest_path(seed):
    random = np.random.default_rng(seed)
    source, reference = (random.normal(size=(random.integers(1, 25), 3)) for _ in range(2))
    local = cdist(source, reference)
    total = np.full((len(source) + 1, len(reference) + 1), np.inf)
    total[0, 0] = 0
    for i, j in np.ndindex(local.shape):
        total[i + 1, j + 1] = local[i, j] + min(total[i, j], total[i, j + 1], total[i + 1, j])
    warp = dtw(source, reference)
    assert warp.cost == pytest.approx(total[-1, -1])
    assert local[warp.source, warp.reference].sum() == pytest.approx(total[-1, -1])


def test_dtw_refuses_nothing_to_align():
    with pytest.raises(InputError):
        dtw(np.empty((0, 2)), np.ones((3, 2)))


@pytest.mark.parametrize("length", [1, 2, 3, 40])
def test_mlpg_solves_equation_9(length):
    random = np.random.default_rng(length)
    means, variances = random.normal(size=(length, 4)), random.uniform(0.01, 2, size=(length, 4))
    window = features.with_deltas(np.eye(length))
    window = np.vstack([window[:, :length], window[:, length:]])
    for channel in range(2):
        precision = np.diag(1 / variances[:, channel::2].T.ravel())
        expected = np.linalg.solve(window.T @ precision @ window, window.T @ precision @ means[:, channel::2].T.ravel())
        np.testing.assert_allclose(mlpg(means, variances)[:, channel], expected, atol=1e-9)


def test_low_delay_mlpg_ends_where_mlpg_does_whatever_the_blocks():
    random = np.random.default_rng(0)
    means, variances = random.normal(size=(50, 6)), random.uniform(0.1, 2, size=(50, 6))
    stream = LowDelayMlpg(12, slack=1)
    parts = [stream.push(means[part], variances[part]) for part in np.split(np.arange(50), [1, 1, 8, 30])]
    for t in range(12, 50):
        expected = mlpg(means[t - 11 : t + 1], variances[t - 11 : t + 1])[-1]
        np.testing.assert_allclose(np.concatenate(parts)[t], expected)


@pytest.fixture(scope="module")
def clusters():
    random = np.random.default_rng(1)
    return np.vstack([random.normal(size=(600, 4)) @ random.normal(size=(4, 4)) + 6 * m for m in range(3)])


def test_training_reaches_the_likelihood_of_scikit_learn(clusters):
    mixture = fit_mixture(clusters, 3, floor=1e-8, tolerance=1e-6)
    peer = GaussianMixture(3, random_state=0, tol=1e-6).fit(clusters)
    assert mixture.posteriors(clusters)[1].mean() == pytest.approx(peer.score(clusters), abs=1e-3)


def test_likelihood_never_falls(clusters):
    mixture, expectation, history = (
        fit_mixture(clusters, 6, iterations=0),
        Expectation(clusters, reach=np.inf),
        [],
    )
    for _ in range(20):
        sums, likelihood = expectation(mixture)
        mixture = Mixture.from_sums(sums, 0)
        history.append(likelihood)
    assert (np.diff(history) > 0).all()


def test_regression_matches_the_gmr_package(clusters):
    mixture = fit_mixture(clusters, 5)
    peer = GMM(5, mixture.weights, mixture.components.means, mixture.components.covariances)
    prediction = Regressor.of(mixture, slice(0, 2), slice(2, 4)).predict(clusters[::6, :2])
    np.testing.assert_allclose(prediction.means, peer.predict([0, 1], clusters[::6, :2]), atol=1e-6)
    conditional = peer.condition([0, 1], clusters[0, :2])
    second = conditional.priors @ (np.diagonal(conditional.covariances, axis1=1, axis2=2) + conditional.means**2)
    np.testing.assert_allclose(prediction.variances[0], second - prediction.means[0] ** 2, atol=1e-6)


def test_measures_are_averaged_over_channels():
    truth = np.random.default_rng(0).normal(size=(50, 2))
    assert rmse(truth + np.array([1, 3]), truth) == pytest.approx(2)
    estimate = truth + np.random.default_rng(1).normal(size=(50, 2))
    assert correlation(estimate, truth) == pytest.approx(np.diag(np.corrcoef(estimate.T, truth.T), 2).mean())


def test_between_reviews_the_sums_follow_the_mixture_as_if_nothing_were_pruned(clusters):
    mixture = fit_mixture(clusters, 5, iterations=2)
    lazy, exact = Expectation(clusters, period=8), Expectation(clusters, reach=np.inf)
    for _ in range(12):
        (sums, _), (true_sums, _) = lazy(mixture), exact(mixture)
        np.testing.assert_allclose(sums[:, 0], true_sums[:, 0], atol=1e-3 * len(clusters))
        mixture = Mixture.from_sums(true_sums, 1e-3)


def test_jobs_side_by_side_report_their_mean_and_stop_together():
    def job(progress):
        for step in range(1000):
            progress(step / 1000)
        return "done"

    def cancel(share):
        shares.append(share)
        if share > 0.1:
            raise TimeoutError

    shares = []
    assert side_by_side([job] * 3, shares.append) == ["done"] * 3
    assert shares == sorted(shares) and shares[-1] == 1
    shares.clear()
    with pytest.raises(TimeoutError):
        side_by_side([job] * 3, cancel)
    assert max(shares) < 0.11
