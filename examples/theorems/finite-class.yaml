# With probability 1 - xi, the mean of N independent samples is within `deviation` of its expectation,
# for each of K functions with values in [0, 1] at once.
title: Uniform deviation over a finite class
source: Hoeffding's inequality and a union bound
inputs:
  K: { meaning: functions in the class, integer: true, atLeast: 1 }
  xi: { meaning: failure probability, above: 0, below: 1, default: 0.05 }
sizes:
  N: { meaning: samples, integer: true, atLeast: 1 }
steps:
  deviation: sqrt(log(2*K/xi)/(2*N))
error: deviation
cost: N*K
claims:
  falls: sqrt(log(2*K/xi)/(2*(N + 1))) <= deviation
