"""The process and what it stands on: time, the network, workers and limits."""
