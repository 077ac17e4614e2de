// Example views of the built-in pendulum and of the gallery's systems.

/** Regular orbits are dark in these colours, so that a section's dots stand out. */
const SURFACE = "map=sali&palette=ember_r&color-forbidden=black";

/** Views that would take a newcomer several settings to reach. */
export const SIGHTS = [
  {
    name: "energy surface",
    description: "Order and chaos at one energy. Click it to see an orbit's section",
    query: `system=pendulum&${SURFACE}&energy=-16&t-max=100`,
    axes: "x=theta2&x-range=-2.4:2.4&y=p2&y-range=-6.4:6",
  },
  {
    name: "Hénon-Heiles section",
    description: "The orbits of a star at one energy. Click it to see an orbit's section",
    query: `system=henon-heiles&${SURFACE}&energy=1/8&t-max=400`,
    axes: "x=y&x-range=-0.6:1&y=y_dot&y-range=-0.66:0.62",
  },
  {
    name: "stirring",
    description: "Where each pendulum is at one moment, with a slider for the time",
    query: "system=pendulum&map=state&t-max=2.5",
    axes: "x=theta&y=phi",
  },
];
