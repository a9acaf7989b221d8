# With w = 0 the source must balance the flux, and the solution is that of mean zero.
domain: { box: [[0, 1], [0, 1]] }
h: -2
boundary:
  - { where: "x = 1", neumann: 2 }
  - { neumann: 0 }
exact: x^2 - 1/3
