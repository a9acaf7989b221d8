"""Encloses the W^{1,inf} distance from a tanh network to sin(pi x) sin(pi y) with Arb, and prints one JSON object.

    python arb_certify.py CASE RATIO

CASE is a JSON file with the network and the box. The norm is the largest of sup |E|, sup |dE/dx| and sup |dE/dy| for
the error E. The search bisects the box with the largest upper bound, until that is within RATIO of a value attained.
Each of the three parts is bounded by its mean-value form, whose derivatives are carried forward through the layers in
ball arithmetic, with one matrix product for each layer. Importing and reading are not timed.
"""
import heapq
import json
import statistics
import sys
import time

from flint import arb, arb_mat, ctx

ROUNDS = 3
# One machine word, which is Arb's fastest precision.
ctx.prec = 53
PI = arb.pi()


def read_layers(network):
    """Each layer's weights as a matrix, and its biases. All but the last are followed by tanh."""
    (subnetwork,) = network["subnetworks"]
    layers = subnetwork["layers"]
    assert subnetwork["coefficient"] == 1
    assert [layer["activation"] for layer in layers] == ["tanh"] * (len(layers) - 1) + ["linear"]
    return [(arb_mat(layer["weights"]), [arb(bias) for bias in layer["biases"]]) for layer in layers]


def tanh_jet(bias, z, z_x, z_y, *second):
    """A jet is (u, u_x, u_y), followed by (u_xx, u_xy, u_yy) if those are wanted."""
    value = (z + bias).tanh()
    slope = 1 - value * value
    first = [value, slope * z_x, slope * z_y]
    if not second:
        return first
    z_xx, z_xy, z_yy = second
    bend_x, bend_y = -2 * value * z_x, -2 * value * z_y
    return first + [slope * (z_xx + bend_x * z_x), slope * (z_xy + bend_x * z_y), slope * (z_yy + bend_y * z_y)]


def target_jet(x, y):
    (sin_x, cos_x), (sin_y, cos_y) = x.sin_cos_pi(), y.sin_cos_pi()
    value = sin_x * sin_y
    bend = -PI * PI * value
    return [value, PI * cos_x * sin_y, PI * sin_x * cos_y, bend, PI * PI * cos_x * cos_y, bend]


def error_jet(layers, x, y, with_second):
    second = [0, 0, 0] if with_second else []
    jets = [[x, 1, 0, *second], [y, 0, 1, *second]]
    for weights, biases in layers[:-1]:
        jets = [tanh_jet(bias, *row) for bias, row in zip(biases, (weights * arb_mat(jets)).tolist())]
    weights, (bias,) = layers[-1]
    (output,) = (weights * arb_mat(jets)).tolist()
    output[0] += bias
    return [ours - theirs for ours, theirs in zip(output, target_jet(x, y))]


def bounds_on(layers, centre, radii):
    """A value that the norm reaches, and one that it does not exceed on this box."""
    at_centre = error_jet(layers, *map(arb, centre), with_second=False)
    _, e_x, e_y, e_xx, e_xy, e_yy = error_jet(layers, *map(arb, centre, radii), with_second=True)
    step_x, step_y = (arb(0, radius) for radius in radii)
    gradients = [(e_x, e_y), (e_xx, e_xy), (e_xy, e_yy)]
    forms = [part + along_x * step_x + along_y * step_y for part, (along_x, along_y) in zip(at_centre, gradients)]
    # At 53 bits these ends are doubles, so that `float` does not round.
    return max(float(part.abs_lower()) for part in at_centre), max(float(form.abs_upper()) for form in forms)


def halves(centre, radii):
    """Across the longer side. The box's ends are dyadic, so this is exact."""
    (x, y), (radius_x, radius_y) = centre, radii
    if radius_x >= radius_y:
        return [((x + side * radius_x / 2, y), (radius_x / 2, radius_y)) for side in (-1, 1)]
    return [((x, y + side * radius_y / 2), (radius_x, radius_y / 2)) for side in (-1, 1)]


def enclose(layers, box, ratio):
    whole = (tuple((low + high) / 2 for low, high in box), tuple((high - low) / 2 for low, high in box))
    lower, upper = bounds_on(layers, *whole)
    queue = [(-upper, whole)]
    boxes = 1
    while -queue[0][0] > ratio * lower:
        for half in halves(*heapq.heappop(queue)[1]):
            attained, upper = bounds_on(layers, *half)
            lower = max(lower, attained)
            heapq.heappush(queue, (-upper, half))
            boxes += 1
    return {"lower": lower, "upper": -queue[0][0], "boxes": boxes}


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        case = json.load(file)
    assert case["target"] == "sin(pi*x1)*sin(pi*x2)"
    layers = read_layers(case["network"])
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        enclosure = enclose(layers, case["box"], float(sys.argv[2]))
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median(times), **enclosure}))
