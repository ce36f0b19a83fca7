"""One weapon's attack, from its DRM to the chart's result."""
