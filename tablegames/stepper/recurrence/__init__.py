"""The rule for one cell, and the order of the cells, each judged alone."""
