"""Phones: the listener that they reach, and the QR codes that let them in."""
