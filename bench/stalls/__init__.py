"""The longest wait of a class in play, beside each heavy request."""
