"""Makes the downloads. Each is a small launcher, a Python from conda-forge, and the pinned libraries."""
