from itertools import islice

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from cgmr_core.adaptation.cascade import Cascade, algorithm_1, missing_data_em, with_prior
from cgmr_core.adaptation.data import Pairs, Reference, pair_by_dtw
from cgmr_core.archive import load_model, save_model
from cgmr_core.errors import InputError
from cgmr_core.expectation import Expectation
from cgmr_core.gaussian import Gaussians, Regression
from cgmr_core.gmr import Inverter
from cgmr_core.metrics import rmse
from cgmr_core.mixture import Mixture


def test_em_reproduces_the_golden_case(data):
    case = np.load(data / "golden/icgmr_em.npz")
    x, y, z = case["x"], case["y"], case["z"]
    acoustic, articulatory = slice(0, x.shape[1]), slice(x.shape[1], x.shape[1] + y.shape[1])
    start = {name: case[f"start_{name}"] for name in ["pi", "e", "R", "A", "b", "U", "C", "d", "V"]}
    y_then_x = Gaussians(start["e"], start["R"]).extend(Regression(start["A"], start["b"], start["U"]))
    x_then_y = y_then_x.marginal(np.roll(np.arange(articulatory.stop), x.shape[1]))
    model = Cascade(Mixture(start["pi"], x_then_y), Regression(start["C"], start["d"], start["V"]))
    frames = np.hstack([x, y])
    paired = Expectation(np.hstack([frames[: len(z)], z]), reach=np.inf)
    floor = np.repeat([1e-7, 0, 1e-7], [x.shape[1], y.shape[1], z.shape[1]])

    steps = list(islice(missing_data_em(model, paired, Expectation(frames[len(z) :], reach=np.inf), floor), 10))

    model = steps[-1][0]
    marginal = model.reference.components.marginal(articulatory)
    forward = model.reference.components.conditional(articulatory, acoustic)
    source = model.source_given_reference
    found = {
        "pi": model.reference.weights,
        "e": marginal.means,
        "R": marginal.covariances,
        **{"A": forward.matrix, "b": forward.offset, "U": forward.covariance},
        **{"C": source.matrix, "d": source.offset, "V": source.covariance},
    }
    for name, value in found.items():
        np.testing.assert_allclose(value, case[f"end_{name}"], atol=1e-6, rtol=0, err_msg=name)
    np.testing.assert_allclose([step[1] for step in steps], case["log_likelihood"][:10], rtol=1e-7)
    estimate = model.inverter(x.shape[1]).predict(case["z_test"]).means
    np.testing.assert_allclose(estimate, case["y_test_mse"], atol=1e-3)


@pytest.fixture(scope="module")
def speakers():
    """Four clusters, each with its own map from y to x; z is x, turned and shifted."""
    random = np.random.default_rng(0)
    cluster = random.integers(4, size=5000)
    y = random.normal(size=(5000, 2)) + 4 * random.normal(size=(4, 2))[cluster]
    x = np.einsum("nij,nj->ni", random.normal(size=(4, 4, 2))[cluster], y) + 0.2 * random.normal(size=(5000, 4))
    z = (x @ random.normal(size=(4, 4)) + 3 + 0.2 * random.normal(size=x.shape)).astype(np.float32)
    return Reference.train(x[:4000], y[:4000], components=4), z, y


def first(count, z):
    return Pairs(z[:count], np.arange(count), np.ones(count))


@pytest.mark.parametrize("method", [algorithm_1, with_prior])
def test_adaptation_recovers_articulation(speakers, method):
    reference, z, y = speakers
    before = rmse(reference.unadapted().predict(z[4000:]).means, y[4000:])
    after = rmse(method(reference, first(500, z)).predict(z[4000:]).means, y[4000:])
    assert after < 0.2 * before


def test_initialisation_regresses_z_on_x_with_the_responsibilities_of_equation_32(speakers):
    reference, z, _ = speakers
    mixture, frames = reference.mixture, reference.frames.astype(float)
    components = zip(mixture.weights, mixture.components.means, mixture.components.covariances, strict=True)
    joint = np.array([weight * multivariate_normal(mean, spread).pdf(frames) for weight, mean, spread in components])
    gate = algorithm_1(reference, first(4000, z), iterations=0).stages[0].gate.components
    for m, share in enumerate(joint / joint.sum(axis=0)):
        design = np.c_[frames[:, :4], np.ones(4000)] * np.sqrt(share)[:, None]
        fit = np.linalg.lstsq(design, z[:4000] * np.sqrt(share)[:, None])[0]
        np.testing.assert_allclose(gate.means[m], np.r_[mixture.components.means[m, :4], 1] @ fit, atol=2e-3)


def test_the_prior_helps_on_little_speech(speakers):
    reference, z, y = speakers
    paper, prior = (method(reference, first(16, z)).predict(z[4000:]).means for method in (algorithm_1, with_prior))
    assert rmse(prior, y[4000:]) < rmse(paper, y[4000:])


def test_pruning_leaves_the_answer(speakers):
    reference, z, _ = speakers
    pruned, whole = (algorithm_1(reference, first(500, z), reach=reach).predict(z).means for reach in (10, np.inf))
    assert rmse(pruned, whole) < 2e-3


@pytest.mark.parametrize("method", [algorithm_1, with_prior])
@pytest.mark.parametrize("count", [1, 3, 700])
def test_constant_channels_and_little_data_stay_finite(method, count):
    random = np.random.default_rng(count)
    x, y, z = (np.c_[random.normal(size=(700, 3)), np.full(700, 50.0)].astype(np.float32) for _ in range(3))
    inverter = method(Reference.train(x, y), first(count, z))
    assert np.isfinite(inverter.invert(z)).all()


@pytest.mark.parametrize("joint", [False, True])
def test_a_narrow_component_far_from_the_rest_stays_regular_in_single_precision(joint):
    random = np.random.default_rng(0)
    x, y, z = random.normal(size=(3, 40_000, 12)).astype(np.float32)
    for frames in (x, y, z):  # as in digital silence
        frames[::20] = 30 + 1e-3 * frames[::20]
    inverter = algorithm_1(Reference.train(x, y, components=3), first(40_000, z), joint=joint, iterations=5)
    np.testing.assert_allclose(inverter.invert(z[::20], smooth=False), 30, atol=0.01)


def test_pairing_finds_a_slowed_copy(speakers):
    reference = speakers[0]
    rows = np.repeat(np.arange(100, 200), 2)
    pairs = pair_by_dtw(reference, [reference.frames[rows, :4]], [slice(100, 200)])
    np.testing.assert_array_equal(pairs.rows, rows)


def test_training_pairs_warp_the_source_onto_the_reference(speakers):
    reference = speakers[0]
    spans = [slice(100, 200), slice(300, 340)]
    slow, quick = (reference.frames[rows, :4] for rows in (np.repeat(np.arange(100, 200), 3), np.arange(300, 340, 2)))
    pairs = pair_by_dtw(reference, [slow, quick], spans, onto_reference=True)
    np.testing.assert_array_equal(pairs.rows, np.r_[100:200, 300:340])
    np.testing.assert_array_equal(pairs.source[:100], reference.frames[100:200, :4])
    assert {*map(tuple, pairs.source[100:])} <= {*map(tuple, quick)}


def test_a_saved_model_predicts_the_same_and_a_cut_one_is_refused(speakers, tmp_path):
    reference, z, _ = speakers
    path = tmp_path / "model.npz"
    save_model(path, reference.unadapted())
    np.testing.assert_allclose(load_model(path, Inverter).invert(z), reference.unadapted().invert(z), atol=1e-4)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match=r"model\.npz"):
        load_model(path, Inverter)
