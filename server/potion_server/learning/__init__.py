"""From stored events to attempts, and from those to what children know. Nothing else reads old rounds."""
