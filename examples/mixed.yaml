# u is given on the left and the right of the unit square, and its flux on the other two sides.
domain: { box: [[0, 1], [0, 1]] }
h: 0
boundary:
  - { where: "x = 0", dirichlet: cos(y) }
  - { where: "x = 1", dirichlet: exp(1)*cos(y) }
  - { where: "y = 1", neumann: -exp(x)*sin(1) }
  - { neumann: 0 }
exact: exp(x)*cos(y)
