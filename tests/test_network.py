"""The shared network: its gradients, its optimisers and its file."""

import json

import numpy as np
import pytest

from rps import network_file
from rps.network import Adam, Nesterov, Network, count, sigmoid, softmax


def line(weight, bias):
    return Network((1, 1), "relu", np.array([weight, bias], float))


@pytest.mark.parametrize(
    ("activation", "expected"), [("relu", 2 * 3 + 1), ("tanh", 3 * np.tanh(2) + 4 * np.tanh(-1) + 1)]
)
def test_outputs_match_a_sum_done_by_hand(activation, expected):
    network = Network((1, 2, 1), activation, np.array([1, -1, 0, 1, 3, 4, 1], float))
    assert network(np.array([[2.0]])).item() == pytest.approx(expected)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
@pytest.mark.parametrize("sizes", [(3, 2), (4, 6, 1), (9, 7, 5, 6, 3)])
def test_gradients_match_finite_differences(activation, sizes):
    rng = np.random.default_rng(1)
    network = Network(sizes, activation, rng.normal(0, 0.5, count(sizes)))
    inputs, goals = rng.normal(size=(5, sizes[0])), rng.normal(size=(5, sizes[-1]))

    def loss(nudge):
        return ((Network(sizes, activation, network.parameters + nudge)(inputs) - goals) ** 2).sum() / 2

    expected = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(count(sizes))]
    signals = network.forward(inputs)
    assert network.backward(signals, signals[-1] - goals) == pytest.approx(expected, abs=1e-6)


def test_nesterov_looks_one_step_ahead():
    network = line(0, 0)
    optimiser = Nesterov(network, rate=0.1, momentum=0.5)
    optimiser.step(np.array([1.0, -2.0]))
    assert network.parameters == pytest.approx([-0.15, 0.3])
    optimiser.step(np.array([1.0, 0.0]))
    assert network.parameters == pytest.approx([-0.325, 0.35])


def test_adam_follows_the_papers_formula():
    network, expected, mean, square = line(0, 0), 0, 0, 0
    optimiser = Adam(network, rate=0.01)
    for step, gradient in enumerate(np.random.default_rng(2).normal(size=(300, 2)), 1):
        optimiser.step(gradient)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        expected -= 0.01 * mean / (1 - 0.9**step) / np.sqrt(square / (1 - 0.999**step))
    assert network.parameters == pytest.approx(expected, abs=1e-6)


def test_weight_decay_spares_the_biases():
    network = line(2, 2)
    Adam(network, rate=0.01, shrink=0.25).step(np.zeros(2))
    assert network.parameters.tolist() == [1.5, 2]


@pytest.mark.parametrize("optimise", [lambda net: Adam(net, 0.02), lambda net: Nesterov(net, 0.1, 0.9)])
def test_it_learns_exclusive_or(optimise):
    network = Network.random((2, 8, 1), "tanh", np.random.default_rng(3))
    inputs, labels = np.float32([[0, 0], [0, 1], [1, 0], [1, 1]]), np.float32([[0], [1], [1], [0]])
    optimiser = optimise(network)
    for _ in range(500):
        signals = network.forward(inputs)
        optimiser.step(network.backward(signals, (sigmoid(signals[-1]) - labels) / 4))
    assert sigmoid(network(inputs)) == pytest.approx(labels, abs=0.02)


@pytest.mark.parametrize(
    ("temperature", "expected"),
    [(1, [0.4, 0.6]), (0.5, [4 / 13, 9 / 13]), (0.005, [0, 1]), (1e-320, [0, 1]), (0, [0, 1])],
)
def test_a_colder_draw_is_never_more_random(temperature, expected):
    assert softmax(np.log([0.002, 0.003]), temperature) == pytest.approx(expected)


@pytest.fixture
def saved(tmp_path):
    network = Network.random((3, 4, 2), "tanh", np.random.default_rng(4))
    path = tmp_path / "network.json"
    path.write_bytes(network.save("rps-test", {"memory": 3}))
    return network, path


def test_a_saved_network_comes_back_exactly(saved):
    network, path = saved
    loaded, settings = Network.load(path, "rps-test")
    assert (loaded.sizes, loaded.activation, settings) == ((3, 4, 2), "tanh", {"memory": 3})
    assert np.array_equal(loaded.parameters, network.parameters)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: whole[:100], "is damaged, or is not an rps-test file"),
        (lambda whole: b"\x80\x04\x95\xff", "is damaged, or is not"),
        (lambda whole: b"[" * 100_000, "is damaged, or is not"),
        (lambda whole: b"[1]", "is not an rps-test file"),
        (lambda whole: whole.replace(b"rps-test", b"rps-other"), "is not an rps-test file"),
        (lambda whole: whole.replace(b'"version": 1', b'"version": 2'), "from a newer rps"),
        (lambda whole: whole.replace(b"0.0,", b"0.5,", 1), "checksum is wrong"),
    ],
)
def test_a_bad_file_is_refused(saved, spoil, message):
    _, path = saved
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        Network.load(path, "rps-test")


@pytest.mark.parametrize(
    "change", [{"sizes": [3, 5, 2]}, {"sizes": "34"}, {"activation": "exec"}, {"parameters": [None] * 26}]
)
def test_layers_that_do_not_add_up_are_refused(saved, change):
    _, path = saved
    path.write_bytes(network_file.pack("rps-test", json.loads(path.read_bytes())["content"] | change))
    with pytest.raises(ValueError, match="does not hold a whole network"):
        Network.load(path, "rps-test")
