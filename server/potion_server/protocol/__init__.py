"""Every message in and out, as typed structs."""
