"""From a map, to one of its pixels, to that pendulum's Lyapunov exponent.

Writes pixel_to_exponent.png in the current folder.
"""

import numpy as np
from matplotlib import pyplot

import chaosmap

# How long does a pendulum that is released from rest take to flip?
flips = chaosmap.render(size=192, x_range=(0, "pi"), y_range=("-pi/2", "pi/2"), t_max=20)

# Take the pixel whose time is nearest to 5 s, and follow it exactly as the map did.
row, column = np.unravel_index(np.argmin(abs(flips.values - 5)), flips.shape)
theta, phi = flips.x[column], flips.y[row]
swing = chaosmap.trace(flips, pixel=(column, row))
print(f"theta = {theta:.4f}, phi = {phi:.4f} flips after {swing.flip:.3f} s")

# An exponent is a limit, so give it longer than the map had.
exponent = chaosmap.trace(theta=theta, phi=phi, t_max=300, every=1).spectrum[0]
print(f"largest Lyapunov exponent: {exponent:.2f} 1/s")

# Chaos makes any one estimate a matter of luck. Close neighbours show by how much.
nudges = np.linspace(-1e-6, 1e-6, 200)
neighbours = chaosmap.evaluate(map="lyapunov", theta=theta + nudges, phi=phi, t_max=300)
print(f"its neighbours': {neighbours.mean():.2f} ± {neighbours.std():.2f} 1/s")

figure, axes = pyplot.subplot_mosaic("ms;mh", figsize=(11, 6.2), layout="constrained")
flips.plot(axes["m"]).plot(theta, phi, "o", color="cyan", fillstyle="none", markersize=10)
axes["s"].plot(swing.t, swing.theta, label="upper arm")
axes["s"].plot(swing.t, swing.theta2, label="lower arm")
axes["s"].axvline(swing.flip, color="gray", linestyle=":", label="first flip")
axes["s"].set(xlabel="time (s)", ylabel="angle (rad)")
axes["s"].legend()
axes["h"].hist(neighbours, bins=20)
axes["h"].axvline(exponent, color="black")
axes["h"].set(xlabel="exponent over 300 s (1/s)", ylabel="neighbours")
figure.savefig("pixel_to_exponent.png")
