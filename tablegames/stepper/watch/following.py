"""Rewrites code so that it also reports where each value comes from.

`dp[i] = a + 1` becomes `log.at(site, here, dp)[i] = log.value(site, here, log.load(site, a) + 1)`.
A value comes from what is reported after its `here`.
"""

import ast
from collections.abc import Iterable
from copy import copy
from typing import Any

from tablegames.stepper.watch.rewriting import GAP, Rewriter, Site, load, of_log, own_nodes

_TAPPED = ("get", "setdefault", "append", "extend", "add")
_SPELT_OUT = ("min", "max", "sum", "abs", "any", "all")
_IN_STEP = ("enumerate", "zip", "reversed", "pairwise")
_READ_ARGUMENTS = (
    *(*_SPELT_OUT, *_IN_STEP, "sorted", "list", "tuple", "set", "dict", "map", "copy", "deepcopy"),
    *("accumulate", "prod", "bisect", "bisect_left", "bisect_right", "argmin", "argmax", "dot"),
)
_READ_OWNER = (*_READ_ARGUMENTS, "values", "items", "index", "count")


class Follower(Rewriter):
    def __init__(self, log: object, caches: set[str]) -> None:
        super().__init__(log, caches)
        self._gaps: dict[ast.AST, list[tuple[ast.AST, int]]] = {}  # the parts of formulas

    def visit(self, node: ast.AST) -> Any:
        visited: Any = node if isinstance(node, ast.pattern) else super().visit(node)
        for whole, number in self._gaps.pop(node, ()):
            visited = self._hook("note", whole, ast.Constant(number), visited)
        return visited

    def _marked(self, hook: str, node: ast.AST, inside: ast.expr) -> ast.expr:
        is_tap = hook in ("at", "each", "whole")
        mark = ast.Call(of_log("here"), [], []) if is_tap else self._hook("start", node)
        return self._hook(hook, node, mark, inside)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        self._site(node).name = node.id
        return self._hook("load", node, node) if isinstance(node.ctx, ast.Load) else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        node.value = self._marked("value", node, self.visit(node.value))
        return node

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> Any:
        if not node.value:
            return node
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        bindings: list[ast.stmt] = []
        node.value = self._assigned(node, targets, node.value, bindings)
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self._site(node).name = node.target.id
            node.value = self._hook("adding", node, load(node.target.id), node.value)
        for target in targets:
            self.visit(target)
        return [node, *bindings]

    visit_AnnAssign = visit_AugAssign = visit_Assign

    def _assigned(self, node: ast.AST, targets: list[Any], value: Any, bindings: list[Any]) -> Any:
        """The value for some targets. In `a, b = c, d` each has its own."""
        if [type(each) for each in (*targets, value)] == [ast.Tuple, ast.Tuple]:
            lefts, rights = targets[0].elts, value.elts
            if len(lefts) == len(rights) and ast.Starred not in map(type, lefts + rights):
                pairs = zip(lefts, rights, strict=True)
                rights[:] = [self._assigned(_at(r), [left], r, bindings) for left, r in pairs]
                return value
        site, parts = self._site(node), [part for each in targets for part in ast.walk(each)]
        site.targets, site.uses = _names(parts), _names(ast.walk(value), ast.Load)
        for part in parts:
            if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store):
                self._site(part).origin = site
        if site.targets:
            bindings.append(ast.Expr(self._hook("bind", node, *map(load, site.targets))))
        if ast.Subscript in map(type, targets):
            return self._value(node, value)
        if {ast.Tuple, ast.List} & {*map(type, targets)}:  # as in `free, held = dp[i]`
            return self._marked("value", node, self._whole(value))
        self._site(value).goes_on = isinstance(value, ast.Subscript)  # as in `row = dp[i]`
        return self._marked("value", node, self.visit(value))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        node.value = self._assigned(node, [node.target], node.value, [])
        return self._hook("bind", node, node)

    def _value(self, node: ast.AST, value: ast.expr, hook: str = "value") -> Any:
        """A value with a formula, which is shown with its parts' values put in."""
        shown = self._outline(value, node, not isinstance(node, ast.AugAssign))
        if isinstance(node, ast.AugAssign):
            shown = ast.BinOp(load(f"{GAP}0{GAP}"), node.op, shown)
        self._site(node).formula = ast.unparse(shown)
        return self._marked(hook, node, self.visit(value))

    def _outline(self, part: Any, whole: ast.AST, is_all: bool = False) -> Any:
        match part:
            case list():
                return [self._outline(each, whole) for each in part]
            case ast.GeneratorExp():
                return load(self._gap(part.elt, whole))
            case ast.IfExp():  # only the branch that is taken is shown
                gaps = ""
                for branch in (part.body, part.orelse):
                    shown = self._outline(branch, whole, is_all)
                    is_loose = isinstance(shown, ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare)
                    brackets = "({})" if is_loose and not is_all else "{}"
                    gaps += self._gap(branch, whole, brackets.format(ast.unparse(shown)))
                return load(gaps)
            case ast.Constant() | ast.keyword("key"):
                return part
        if not _is_spelt_out(part):
            return load(self._gap(part, whole)) if isinstance(part, ast.expr) else part
        shown = copy(part)
        for name in (name for name in part._fields if name != "func"):
            setattr(shown, name, self._outline(getattr(part, name), whole))
        return shown

    def _gap(self, part: ast.AST, whole: ast.AST, formula: str = "") -> str:
        parts = self._site(whole).parts
        self._gaps.setdefault(part, []).append((whole, len(parts)))
        parts.append(formula)
        return f"{GAP}{len(parts) - 1}{GAP}"

    def _test(self, node: ast.AST, statement: ast.If | ast.While) -> ast.expr:
        """A condition also decides the variables that keep their values if it fails."""
        inside = list(own_nodes(statement))
        jumps = [type(each).__name__ for each in inside if isinstance(each, ast.Return | ast.Break)]
        self._site(node).targets = [*_names(inside), *(jump.lower() for jump in jumps)]
        return self._marked("test", node, self.visit(statement.test))

    def visit_If(self, node: ast.If) -> ast.AST:
        node.test, site = self._test(node, node), self._site(node)
        node.body, node.orelse = self._block(node.body, site), self._block(node.orelse, site)
        return node

    def visit_For(self, node: ast.For | ast.While) -> Any:
        site, ending = self._site(node), _at(node)
        site.is_loop, self._site(ending).name = True, "break"
        if isinstance(node, ast.For):
            site.targets = _names(ast.walk(node.target))
            node.iter = self._marked("value", node, self._each(node.iter, site))
            first = ast.Expr(self._hook("round", node, *map(load, site.targets)))
            node.body, before = [first, *self._block(node.body, site)], []
        else:
            before = [ast.Expr(self._marked("value", node, ast.Constant(None)))]
            outside, self._guards = self._guards, (*self._guards, site)
            test = self._test(head := _at(node), node)
            node.test = ast.BoolOp(ast.And(), [self._hook("round", node), test])
            node.body, self._guards = self._block(node.body, self._site(head)), outside
        if node.orelse:  # it is reached because no condition led to `break`
            broke = self._marked("test", ending, self._hook("load", ending, ast.Constant(None)))
            node.orelse = [ast.Expr(broke), *self._block(node.orelse, self._site(ending))]
        return [*before, node]

    visit_While = visit_For

    def _each(self, node: ast.expr, loop: Site) -> Any:
        """What a loop goes through, made to report one cell in each round."""
        match node:
            case ast.Call(ast.Name(name), parts) if name in _IN_STEP:
                parts[:] = [self._each(part, loop) for part in parts]
                return node
            case ast.Call(ast.Attribute(container, "items" | "values") as method, []):
                self._site(node).origin, method.value = loop, self._tap("at", node, container)
                return node
        self._site(place := _at(node)).origin = loop
        return self._tap("each", place, node)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = self._each(node.iter, self._site(node.target))
        node.ifs = [self._hook("item", node.target), *map(self.visit, node.ifs)]
        return node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        node.generators = [*map(self.visit, node.generators)]
        self._site(place := _at(node.elt)).origin = self._site(node.generators[-1].target)
        node.elt = self._value(place, node.elt, "element")
        return node

    def visit_List(self, node: ast.List) -> ast.AST:
        if not isinstance(node.ctx, ast.Load) or ast.Starred in map(type, node.elts):
            return self.generic_visit(node)
        node.elts = [self._value(_at(each), each, "element") for each in node.elts]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        has_list = {type(node.left), type(node.right)} & {ast.List, ast.ListComp}
        visit = self._whole if has_list and isinstance(node.op, ast.Add) else self.visit
        node.left, node.right = visit(node.left), visit(node.right)
        return node

    def _whole(self, node: ast.expr) -> Any:
        is_kept = isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Starred)
        return self._tap("whole", _at(node), node) if is_kept else self.visit(node)

    def _tap(self, hook: str, node: ast.AST, container: ast.expr) -> Any:
        if isinstance(container, ast.Starred):
            return ast.Starred(self._whole(container.value), ast.Load())
        if isinstance(container, ast.Name | ast.Attribute):
            self._site(node).name = ast.unparse(container)
        return self._marked(hook, node, self.visit(container))

    def _note_indexes(self, indexes: list[ast.expr]) -> None:
        names = tuple(filter(None, map(_variable_of, indexes)))
        for walker in (self._function, *self._guards):
            walker.indexes += [names] if names and names not in walker.indexes else []

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        site = self._site(node)
        self._note_indexes(_indexes(node))
        last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        site.from_the_end = any(isinstance(index, ast.UnaryOp) for index in last)
        site.depth += isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Subscript):
            way = self._site(node.value)
            way.goes_on, way.depth = True, site.depth and site.depth + 1
        node.value, node.slice = self._tap("at", node, node.value), self.visit(node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        function: Any = node.func
        method = getattr(function, "attr", "")
        name, site = getattr(function, "id", method), self._site(node)
        self._note_indexes(node.args)
        if name in self._caches:
            return super().visit_Call(node)
        if name not in (*_TAPPED, *_READ_OWNER):
            self.generic_visit(node)
            if node.args and not isinstance(node.args[-1], ast.Starred):
                node.func = self._hook("calling", node, node.func)
                node.args[-1] = self._hook("handing", node, node.args[-1])
            return node
        if method in _TAPPED:
            site.depth = method in ("append", "extend", "setdefault")
            function.value = self._tap("at", node, function.value)
        elif method:
            function.value = self._whole(function.value)
        if method == "append" and [type(each) is ast.Starred for each in node.args] == [False]:
            site.origin, node.args = site, [self._value(node, node.args[0])]
        else:
            node.args = [*map(self._whole if name in _READ_ARGUMENTS else self.visit, node.args)]
        node.keywords = [*map(self.visit, node.keywords)]
        return node


def _at(node: ast.AST) -> ast.AST:
    """One more place on the line of this node, to have a site of its own."""
    return ast.copy_location(ast.Pass(), node)


def _names(nodes: Iterable[ast.AST], use: type = ast.Store) -> list[str]:
    return [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)]


def _is_spelt_out(part: ast.AST) -> bool:
    """Whether a part of a formula is shown as it is written, and not just by its value."""
    if isinstance(part, ast.Call):
        return isinstance(part.func, ast.Name) and part.func.id in _SPELT_OUT
    operations = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare
    return isinstance(part, operations | ast.Tuple | ast.Starred | ast.keyword)


def _indexes(node: ast.expr) -> list[ast.expr]:
    if not isinstance(node, ast.Subscript):
        return []
    last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return [*_indexes(node.value), *last]


def _variable_of(index: ast.expr) -> str:
    while isinstance(index, ast.BinOp) and isinstance(index.op, ast.Add | ast.Sub):
        index = index.left
    return index.id if isinstance(index, ast.Name) else ""
