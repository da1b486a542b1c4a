"""Each module's `target()` gives sound inputs, and a check that fails on anything but a result or advice.

The check returns whether its input was accepted.
"""
