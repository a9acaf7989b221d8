# A heated disc that cools through its rim: du/dn + 2u = 0.
domain: { ball: { center: [0, 0], radius: 1 } }
h: 4
boundary:
  - { robin: 2, neumann: 0 }
exact: 2 - x^2 - y^2
