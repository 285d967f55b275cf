"""Close races, in simulated time and between real pages."""
