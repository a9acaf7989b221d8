# -Laplace(u) = 1 on the L-shape, with u = 0 on its boundary. The integral of the solution is 0.2140758.
domain: { box: [[-1, 1], [-1, 1]], without: [[[0, 1], [0, 1]]] }
h: 1
dirichlet: 0
