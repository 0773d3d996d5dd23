"""A matrix game's value by HiGHS alone, in floats: python float_highs.py GAME.csv."""

import sys

import highspy
import numpy as np

payoffs = np.loadtxt(sys.argv[1], delimiter=",")
m, n = payoffs.shape
inf = highspy.kHighsInf
# Minimise v, where payoffs · q ≤ v and q sums to 1.
rows = np.block([[payoffs, -np.ones((m, 1))], [np.ones(n), 0]])
solver = highspy.Highs()
solver.silent()
solver.addVars(n + 1, np.r_[np.zeros(n), -inf], np.full(n + 1, inf))
solver.changeColCost(n, 1)
bounds = np.r_[np.full(m, -inf), 1], np.r_[np.zeros(m), 1]
starts, columns = np.arange(m + 1) * (n + 1), np.tile(np.arange(n + 1), m + 1)
solver.addRows(m + 1, *bounds, rows.size, starts, columns, rows.ravel())
solver.run()
print(solver.getObjectiveValue())
