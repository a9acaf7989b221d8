#!/usr/bin/env python
"""Seconds per float64 PGD step of a parallel tanh network in JAX, as one JSON object.

    micromamba create -y -p ENV -c conda-forge python=3.12 jax "jaxlib=*=cpu*"
    ENV/bin/python pgd_step.py D M W L NS

`idiomatic` is what a JAX user writes. `blocked-K` has grad_x written out and scans over blocks of K points.
The yardstick is the fastest entry.
"""
import json
import statistics
import sys
import time

import jax
import jax.numpy as jnp
import numpy as np

STEP, ETA, ZETA = 1e-4, 10.0, 1e3


def loss(params, X, Y, w, h, g):
    """The Ritz loss (7) with points in columns; w[0] is the weight of one interior point."""
    A, b, c = params

    def forward(a):
        hidden = []
        for weights, biases in zip(A[:-1], b[:-1]):
            a = jnp.tanh(weights @ a + biases)
            hidden.append(a)
        return c @ (A[-1] @ a + b[-1])[:, 0], hidden

    u, hidden = forward(X)
    p = A[-1].swapaxes(1, 2) * c[:, None, None]
    for weights, a in zip(A[-2::-1], hidden[::-1]):
        p = weights.swapaxes(1, 2) @ (p * (1 - a * a))
    du = p.sum(0)
    return (w[0] * (0.5 * (du * du).sum(0) + 0.5 * w[1] * u * u - h * u)).sum() - (g * forward(Y)[0]).sum()


def jax_step(params, grads, start, step=STEP, eta=ETA, zeta=ZETA):
    A, b, c = jax.tree.map(lambda p, g: p - step * g, params, grads)
    moved = jax.tree.map(jnp.subtract, (A, b), start[:2])
    shrink = jnp.minimum(1, eta / jnp.sqrt(sum((v * v).sum() for v in jax.tree.leaves(moved))))
    A, b = jax.tree.map(lambda s, v: s + shrink * v, start[:2], moved)
    cut = jnp.max((jnp.cumsum(jnp.sort(abs(c))[::-1]) - zeta) / jnp.arange(1, c.size + 1))
    return A, b, jnp.sign(c) * jnp.maximum(abs(c) - jnp.maximum(cut, 0), 0)


def seconds(run):
    run()
    times, end = [], time.perf_counter() + 0.5
    while len(times) < 3 or time.perf_counter() < end:
        begin = time.perf_counter()
        run()
        times.append(time.perf_counter() - begin)
    return statistics.median(times)


def scanned(function, size):
    """The gradient of function(params, *data), summed over blocks of this many points."""
    def gradient(params, *data):
        blocks = [jnp.moveaxis(v.reshape(v.shape[:-1] + (-1, size)), -2, 0) for v in data]

        def add(total, block):
            return jax.tree.map(jnp.add, total, jax.grad(function)(params, *block)), None

        return jax.lax.scan(add, jax.tree.map(jnp.zeros_like, params), blocks)[0]

    return gradient


def time_jax(params, data):
    jax.config.update("jax_enable_x64", True)
    params, data = jax.tree.map(jnp.asarray, (params, data))
    n = data[0].shape[1]

    def network(params, x):
        def sub(A, b):
            a = x
            for weights, biases in zip(A[:-1], b[:-1]):
                a = jnp.tanh(weights @ a + biases[:, 0])
            return (A[-1] @ a + b[-1][:, 0])[0]

        return params[2] @ jax.vmap(sub)(*params[:2])

    def idiomatic(params, X, Y, w, h, g):
        u, du = jax.vmap(jax.value_and_grad(network, 1), (None, 1))(params, X)
        inside = w[0] * (0.5 * (du * du).sum(1) + 0.5 * w[1] * u * u - h * u)
        return inside.sum() - (g * jax.vmap(network, (None, 1))(params, Y)).sum()

    gradients = {"idiomatic": jax.grad(idiomatic)} | {
        f"blocked-{k}": scanned(loss, k) for k in (32, 128, 512) if n % k == 0
    }
    result = {}
    for name, gradient in gradients.items():
        step = jax.jit(lambda p, start, *data, gradient=gradient: jax_step(p, gradient(p, *data), start))
        result[name] = seconds(lambda: jax.block_until_ready(step(params, params, *data)))
    return result


if __name__ == "__main__":
    d, m, W, L, n = map(int, sys.argv[1:])
    uniform = np.random.default_rng(0).uniform
    sizes = [d] + [W] * (L - 1) + [1]
    A = [uniform(-1, 1, (m, o, i)) for i, o in zip(sizes, sizes[1:])]
    b = [uniform(-1, 1, (m, o, 1)) for o in sizes[1:]]
    w = np.stack([np.full(n, 1 / n), uniform(1, 2, n)])
    data = [uniform(0, 1, (d, n)), uniform(0, 1, (d, n)), w, uniform(-1, 1, n), uniform(-1, 1, n) * 2 * d / n]
    print(json.dumps(time_jax((A, b, uniform(-1, 1, m) / m), data)))
