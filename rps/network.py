"""The small dense neural network that every learner here uses, with its two optimisers.

A network this small spends its time in calls to numpy, not in arithmetic. So all the weights live in one
flat array, and an optimiser updates them in a handful of calls, however many layers there are.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from rps import network_file

Floats = NDArray[np.floating[Any]]
Activation = Literal["relu", "tanh"]


class Network:
    """Dense layers of the given `sizes`, inputs first. The last layer is linear; a row is one example."""

    def __init__(self, sizes: Sequence[int], activation: Activation, parameters: Floats) -> None:
        if activation not in ("relu", "tanh") or len(sizes) < 2 or parameters.shape != (count(sizes),):
            raise ValueError("the parameters do not fit the layers")
        self.sizes = tuple(sizes)
        self.activation = activation
        self.parameters = parameters
        self.layers = as_layers(parameters, sizes)
        self._gradient = np.zeros_like(parameters)
        self._layer_gradients = as_layers(self._gradient, sizes)

    @classmethod
    def random(cls, sizes: Sequence[int], activation: Activation, rng: "np.random.Generator") -> Self:
        """Uniform weights scaled to each layer's size (Glorot and Bengio, 2010), and biases of zero."""
        network = cls(sizes, activation, np.zeros(count(sizes), np.float32))
        for weights, _ in network.layers:
            limit = math.sqrt(6 / sum(weights.shape))
            weights[:] = rng.uniform(-limit, limit, weights.shape)
        return network

    def copy(self) -> "Network":
        return Network(self.sizes, self.activation, self.parameters.copy())

    def __call__(self, inputs: Floats) -> Floats:
        return self.forward(inputs)[-1]

    def forward(self, inputs: Floats) -> list[Floats]:
        """The inputs and then each layer's outputs, which is what `backward` needs."""
        signals = [inputs]
        for depth, (weights, biases) in enumerate(self.layers, 1):
            signal = signals[-1].dot(weights)
            signal += biases
            if depth < len(self.layers):
                signal = np.maximum(signal, 0) if self.activation == "relu" else np.tanh(signal)
            signals.append(signal)
        return signals

    def backward(self, signals: Sequence[Floats], slope: Floats) -> Floats:
        """Turn a loss's slope at each output into its gradient at each parameter, by back-propagation.

        The next call overwrites the array that this one returns.
        """
        ones = np.ones(len(slope), slope.dtype)  # A product sums a few short columns faster than `sum` does.
        for depth in reversed(range(len(self.layers))):
            inputs = signals[depth]
            weight_gradient, bias_gradient = self._layer_gradients[depth]
            weight_gradient[:] = inputs.T.dot(slope)
            bias_gradient[:] = ones.dot(slope)
            if depth:
                slope = slope.dot(self.layers[depth][0].T)
                slope *= inputs > 0 if self.activation == "relu" else 1 - inputs * inputs
        return self._gradient

    def save(self, format_name: str, settings: dict[str, Any]) -> bytes:
        """A file with this network, and whatever its owner needs to use it again."""
        layers = {"sizes": self.sizes, "activation": self.activation, "parameters": self.parameters.tolist()}
        return network_file.pack(format_name, {"settings": settings, **layers})

    @classmethod
    def load(cls, path: str | Path, format_name: str) -> tuple[Self, dict[str, Any]]:
        """Undo `save`. A missing, damaged, foreign or newer file raises ValueError."""
        content = network_file.unpack(Path(path), format_name)
        try:
            parameters = np.array(content["parameters"], np.float32)
            if np.isfinite(parameters).all():
                return cls(content["sizes"], content["activation"], parameters), dict(content["settings"])
        except (KeyError, OverflowError, TypeError, ValueError):
            pass
        raise ValueError(f"{path} is damaged: it does not hold a whole network.")


def count(sizes: Sequence[int]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def as_layers(flat: Floats, sizes: Sequence[int]) -> list[tuple[Floats, Floats]]:
    """Each layer's weights and biases, as views of `flat`."""
    layers = []
    for inputs, outputs in pairwise(sizes):
        block = flat[: (inputs + 1) * outputs].reshape(inputs + 1, outputs)
        layers.append((block[:-1], block[-1]))
        flat = flat[block.size :]
    return layers


class Nesterov:
    """Stochastic gradient descent with Nesterov momentum, in the form of Sutskever and others (2013)."""

    def __init__(self, network: Network, rate: float, momentum: float) -> None:
        self.parameters = network.parameters
        self.rate = rate
        self.momentum = momentum
        self.velocity = np.zeros_like(self.parameters)

    def step(self, gradient: Floats) -> None:
        descent = -self.rate * gradient
        self.velocity = self.momentum * self.velocity + descent
        self.parameters += self.momentum * self.velocity + descent


class Adam:
    """Steps along the gradient's running mean, over the root of its mean square (Kingma and Ba, 2015).

    Each step also takes the share `shrink` off every weight, but no bias, so that only the weights that the
    examples keep supporting survive (decoupled weight decay: Loshchilov and Hutter, 2019).
    """

    def __init__(self, network: Network, rate: float, shrink: float = 0.0) -> None:
        self.parameters = network.parameters
        self.rate = rate
        self.kept = np.ones_like(self.parameters)
        for weights, _ in as_layers(self.kept, network.sizes):
            weights -= shrink
        self.mean = np.zeros_like(self.parameters)
        self.square = np.zeros_like(self.parameters)
        self.steps = 0

    def step(self, gradient: Floats) -> None:
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.001 * (gradient * gradient - self.square)
        # Both averages start at zero, and so run low at first.
        rate = self.rate * math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        self.parameters *= self.kept
        self.parameters -= rate * self.mean / (np.sqrt(self.square) + 1e-8)
        if self.steps % 256 == 0:
            # A dead unit's values would fade into subnormal numbers, on which processors are slow.
            for values in (self.mean, self.square, self.parameters):
                values[np.abs(values) < 1e-24] = 0


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)  # Unlike 1 / (1 + exp(-x)), this cannot overflow.
    return chances


def softmax(logits: Floats, temperature: float = 1.0) -> Floats:
    """Chances in proportion to `exp(logits) ** (1 / temperature)`, along the last axis.

    It works in log space, so a low temperature cannot round them all to nothing. At 0, the best share it all.
    """
    gaps = logits - logits.max(axis=-1, keepdims=True)
    weights = np.exp(gaps / temperature) if temperature > 1e-9 else (gaps == 0).astype(logits.dtype)
    chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return chances
