# A rectangle with a variable coefficient, whose solution is not given.
domain: { box: [[0, 2], [0, 1]] }
w: 1 + x
h: exp(-x) * cos(pi*y)
neumann: 0
