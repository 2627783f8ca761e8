"""Two steppers: `fill_table` at work on any problem, and in `watch` any programme at all."""
