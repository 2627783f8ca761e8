"""Shapes, a palette and two painters. Internal."""
