"""Exercises, and the verdicts on answers to them."""
