"""Seconds that jitted float64 JAX takes for a network file's values and gradients, compilation excluded."""
import json
import sys
import time

import jax
import jax.numpy as jnp
import numpy as np

jax.config.update("jax_enable_x64", True)
with open(sys.argv[1]) as file:
    subnetworks = json.load(file)["subnetworks"]
stacked = lambda index, key: jnp.array([s["layers"][index][key] for s in subnetworks])
layers = [(stacked(index, "weights"), stacked(index, "biases")) for index in range(len(subnetworks[0]["layers"]))]
ACTIVATIONS = {"tanh": jnp.tanh, "relu": jax.nn.relu, "sin": jnp.sin, "gelu": lambda z: jax.nn.gelu(z, approximate=False)}
activation = ACTIVATIONS[subnetworks[0]["layers"][0]["activation"]]
coefficients = jnp.array([s["coefficient"] for s in subnetworks])


def u(x):
    hidden = jnp.broadcast_to(x, (len(subnetworks), x.size))
    for index, (weights, biases) in enumerate(layers):
        hidden = jnp.einsum("koi,ki->ko", weights, activation(hidden) if index else hidden) + biases
    return coefficients @ hidden[:, 0]


BLOCK = 500
blocks = jnp.array(np.random.default_rng(1).random((int(sys.argv[2]) // BLOCK, BLOCK, layers[0][0].shape[2])))
run = jax.jit(lambda blocks: jax.lax.map(jax.vmap(jax.value_and_grad(u)), blocks))
times = []
for _ in range(4):
    start = time.perf_counter()
    jax.block_until_ready(run(blocks))
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": sorted(times[1:])[1]}))
