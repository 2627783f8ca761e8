from statistics import median


def report(what, ratios, target, is_floor=True):
    """Print the median of the ratios from several rounds, their range, and the verdict."""
    middle = median(ratios)
    is_met = middle >= target if is_floor else middle <= target
    spread = f" ({min(ratios):.3g} to {max(ratios):.3g})" if len(ratios) > 1 else ""
    goal = f"at {'least' if is_floor else 'most'} {target:g}"
    print(
        f"{what}: {middle:.3g}{spread}; target {goal}: {'met' if is_met else 'MISSED'}", flush=True
    )
