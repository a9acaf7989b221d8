# The potential of a point charge that lies in a square hole: u is given outside, and its flux on the hole.
domain: { box: [[-2, 2], [-2, 2]], without: [[[-1, 1], [-1, 1]]] }
h: 0
boundary:
  - { where: "-1 <= x <= 1, -1 <= y <= 1", neumann: auto }
  - { dirichlet: auto }
exact: log(x^2 + y^2)
