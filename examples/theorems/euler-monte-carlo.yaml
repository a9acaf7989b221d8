# The mean of N paths of a stochastic differential equation, each with n Euler steps. Its mean squared error is
# the squared bias, which is of weak order 1, plus the variance.
title: Mean squared error of Monte Carlo with Euler steps
source: The decomposition into bias and variance
inputs:
  c: { meaning: constant of the weak error, above: 0, default: 1 }
  V: { meaning: bound on the variance of one path's payoff, above: 0, default: 1 }
sizes:
  n: { meaning: Euler steps in a path, integer: true, atLeast: 1 }
  N: { meaning: paths, integer: true, atLeast: 1 }
steps:
  bias: { formula: c/n, meaning: bound on the bias }
  variance: { formula: V/N, meaning: bound on the variance of the mean }
error: bias^2 + variance
cost: n*N
claims:
  no-split-beats-the-balance: 2*bias*sqrt(variance) <= bias^2 + variance
