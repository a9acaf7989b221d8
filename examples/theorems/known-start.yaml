# What if training began at the approximant's sub-networks, so that no random draw had to find them?
title: Sizes of the sharp chain without the wait for a lucky start
extends: drm/theorem-1/sharp
steps:
  Q: { formula: 1, meaning: one draw for each copy suffices }
outputs: [m, T, Ns]
