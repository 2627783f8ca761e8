"""What `watch` claims about made-up programmes, against a slow and obvious tracer."""

import linecache
from itertools import pairwise, product
from random import Random

import pytest

from tablegames.stepper.watch.walking import walk_back
from tablegames.stepper.watch.watched import WatchedRun

SIDE = 4
LOOKS = [(1, 0), (0, 1), (1, 1), (0, 0)]
SPELLINGS = {
    "lists": ("[[(3 * i + j) % 5 for j in range(4)] for i in range(4)]", "dp[{}][{}]"),
    "dictionary": ("{(i, j): (3 * i + j) % 5 for i in range(4) for j in range(4)}", "dp[{}, {}]"),
}


def expression(rng, depth=2):
    kind = rng.choice(["cell", "cell", "name", "number"] + ["+", "max", "if", "row"] * (depth > 0))
    if kind in ("+", "max", "if"):
        return kind, *(expression(rng, depth - 1) for _ in range(2 + (kind == "if")))
    return kind, rng.choice({"cell": LOOKS, "name": "ab"}.get(kind, [1, 2]))


def block(rng, depth=2):
    statements = []
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice(["write", "write", "set", "look"] + ["if", "skip"] * (depth > 0))
        if kind == "if":
            statements.append((kind, expression(rng), block(rng, 0), block(rng, 0)))
        else:
            statements.append((kind, expression(rng), rng.choice("ab")))
    return statements


def spelt(part, cell):
    kind, *parts = part
    if kind == "cell":
        return cell.format(f"i - {parts[0][0]}", f"j - {parts[0][1]}")
    if kind == "row":
        return f"sum({cell.format('i - 1', 'k')} for k in range(j + 1))"
    forms = {"+": "({} + {})", "max": "max({}, {})", "if": "({1} if {0} % 2 else {2})"}
    return forms[kind].format(*(spelt(p, cell) for p in parts)) if kind in forms else str(parts[0])


def lines(statements, cell):
    for kind, value, *more in statements:
        value = spelt(value, cell)
        if kind == "if":
            yield f"if {value} % 2:"
            yield from (f"    {line}" for line in lines(more[0], cell))
            yield "else:"
            yield from (f"    {line}" for line in lines(more[1], cell))
        else:
            yield {
                "write": f"{cell.format('i', 'j')} = {value}",
                "set": f"{more[0]} = {value}",
                "look": f"str({value})",
                "skip": f"if {value} % 3 == 0: continue",
            }[kind]


def compiled(statements, moves, spelling):
    made, cell = SPELLINGS[spelling]
    body = "\n            ".join(lines(statements, cell))
    source = f"""def programme():
    dp = {made}
    for i in range(1, 4):
        for j in range(1, 4):
            a = b = 0
            {body}
    i, j, path = 3, 3, [(3, 3)]
    while i and j:
        if {cell.format("i", "j")} % 2:
            i, j = i - {moves[0][0]}, j - {moves[0][1]}
        else:
            i, j = i - {moves[1][0]}, j - {moves[1][1]}
        path.append((i, j))
    return path
"""
    linecache.cache["made up"] = len(source), None, source.splitlines(keepends=True), "made up"
    exec(compile(source, "made up", "exec"), names := {})
    return names["programme"], source


class Tracer:
    """Runs a programme itself, and carries with each value the cells that it came from."""

    def __init__(self, statements):
        self.table = {(i, j): (3 * i + j) % 5 for i, j in product(range(SIDE), repeat=2)}
        self.steps = []
        for self.i, self.j in product(range(1, SIDE), repeat=2):
            self.names = dict.fromkeys("ab", (0, set()))
            self.run(statements, set())

    def value(self, part):
        kind, *parts = part
        if kind == "cell":
            cell = self.i - parts[0][0], self.j - parts[0][1]
            return self.table[cell], {(cell, self.table[cell])}
        if kind == "row":
            cells = [(self.i - 1, k) for k in range(self.j + 1)]
            return sum(map(self.table.get, cells)), {(cell, self.table[cell]) for cell in cells}
        if kind in ("name", "number"):
            return self.names.get(parts[0], (parts[0], set()))
        first, its_cells = self.value(parts[0])
        second, more = self.value(parts[2 if kind == "if" and not first % 2 else 1])
        return {"+": first + second, "max": max(first, second), "if": second}[
            kind
        ], its_cells | more

    def run(self, statements, conditions):
        for kind, part, *more in statements:
            value, cells = self.value(part)
            if kind == "write":
                self.table[self.i, self.j] = value
                self.steps.append(((self.i, self.j), value, cells | conditions))
            elif kind == "set":
                self.names[more[0]] = value, cells | conditions
            elif kind == "if":
                for name in {each[2] for each in more[0] + more[1] if each[0] == "set"}:
                    self.names[name] = self.names[name][0], self.names[name][1] | cells
                self.run(more[0 if value % 2 else 1], conditions | cells)
            elif kind == "skip":
                if value % 3 == 0:
                    return
                conditions = conditions | cells

    def came_from(self, cell):
        return {r for here, _, reads in self.steps if here == cell for r, _ in reads} - {cell}

    def walk(self, path):
        for count, (cell, after) in enumerate(pairwise(path), start=1):
            if not self.came_from(cell):
                is_over = not any(map(self.came_from, path[count:]))
                return path[:count] if count > 1 and is_over else []
            if after not in self.came_from(cell):
                return []
        return path


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_step_and_the_walk_are_those_of_the_tracer(spelling):
    rng, walks = Random(spelling), []
    for _ in range(80):
        statements = [*block(rng), ("write", expression(rng), "")]
        programme, source = compiled(statements, rng.choices(LOOKS[:3], k=2), spelling)
        run, tracer = WatchedRun(programme, (), "dp"), Tracer(statements)
        steps = [
            (step.cell, step.value, {(read.cell, read.value) for read in step.reads})
            for step in run.filling.steps
        ]
        assert steps == tracer.steps, source
        walks.append([stop.cell for stop in walk_back(run.filling)])
        assert walks[-1] == tracer.walk(run.result), source
    assert 10 < sum(map(bool, walks)) < 70
