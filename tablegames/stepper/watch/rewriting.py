"""Compiles a copy of a student's functions that reports to some hooks, and does the same besides.

`dp[i] = a + 1` becomes `hooks.at(site, dp)[i] = hooks.note(site, 1, a) + 1`, where a site is the
number of a place in the source.
"""

import ast
import linecache
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

GAP = "\0"  # on both sides of the number of a value that is to be put into a formula
_HOOKS = "\0hooks"  # a constant that stands for the hooks until the code has been compiled
_WRITING_METHODS = ("append", "extend", "setdefault")
_PLAIN_FUNCTIONS = ("min", "max", "sum", "abs", "any", "all")


@dataclass(eq=False)
class Site:
    """A place in the source: a subscript, a loop, a function, a call or a `return`."""

    file: str
    line: int
    loops: tuple["Site", ...]  # those around it, the outermost first
    name: str = ""  # of the list, dictionary or function
    is_write: bool = False
    is_while: bool = False
    goes_round: bool = False  # as `dp[i % 2]` does, which uses its rows again
    goes_on: bool = False  # as `dp[i]` does in `dp[i][j]`
    counts_from_the_end: bool = False  # as `dp[-1]` does on purpose
    variables: list[str] = field(default_factory=list)  # "i" and "j" for `dp[i - 1][j]`
    kept_as: str = ""  # "here" for `here = dp[i]`
    formula: str = ""  # of the value that is written or returned
    parts: list[str] = field(default_factory=lambda: [""])  # of the formula; 0 is the old value
    branches: dict[int, str] = field(default_factory=dict)  # parts that are formulas themselves


def rewritten(
    codes: set[CodeType], cached: set[str], hooks: object, sites: list[Site]
) -> dict[CodeType, CodeType]:
    """A copy of each code whose source can be found. `cached` has the names of known caches."""
    copies = {}
    for file in {code.co_filename for code in codes}:
        wanted = [code for code in codes if code.co_filename == file]
        try:
            with warnings.catch_warnings(action="ignore"):  # they were given when the cell ran
                tree = ast.parse("".join(linecache.getlines(file)))
                _Rewriter(file, cached, sites).rewrite(tree, {c.co_firstlineno for c in wanted})
                module = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError:
            continue
        for code in wanted:
            found = [copy for copy in codes_in(module) if _identity(copy) == _identity(code)]
            if len(found) == 1:
                copies[code] = _with_hooks(found[0], hooks)
    return copies


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _identity(code: CodeType) -> object:
    return code.co_qualname, code.co_firstlineno, code.co_freevars, code.co_argcount


def _with_hooks(constant: Any, hooks: object) -> Any:
    if isinstance(constant, CodeType):
        return constant.replace(co_consts=tuple(_with_hooks(c, hooks) for c in constant.co_consts))
    return hooks if isinstance(constant, str) and constant == _HOOKS else constant


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: str, cached: set[str], sites: list[Site]) -> None:
        self._file, self._cached, self._sites = file, set(cached), sites
        self._function = Site(file, 0, ())
        self._loops: tuple[Site, ...] = ()
        self._numbers: dict[ast.AST, int] = {}

    def rewrite(self, tree: ast.AST, first_lines: set[int]) -> None:
        """Rewrite the functions that begin on these lines, where they stand in their file."""
        for node in ast.iter_child_nodes(tree):
            top = (getattr(node, "decorator_list", None) or [node])[0]
            if isinstance(node, ast.FunctionDef | ast.Lambda) and top.lineno in first_lines:
                self._cached.update(_names_that_may_be_caches(node))
                ast.fix_missing_locations(self.visit(node))
            else:
                self.rewrite(node, first_lines)

    def _site(self, node: Any) -> Site:
        if node not in self._numbers:
            self._numbers[node] = len(self._sites)
            self._sites.append(Site(self._file, node.lineno, self._loops))
        return self._sites[self._numbers[node]]

    def _hook(self, name: str, node: ast.AST, *arguments: ast.expr) -> ast.Call:
        self._site(node)
        number = ast.Constant(self._numbers[node])
        return ast.copy_location(ast.Call(_of_hooks(name), [number, *arguments], []), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outside, self._loops = (self._function, self._loops), ()
        self._function = self._site(node)
        self.generic_visit(node)
        self._function, self._loops = outside
        if not any(isinstance(part, ast.Yield | ast.YieldFrom) for part in ast.walk(node)):
            given = node.args
            values: list[ast.expr] = [_load(a.arg) for a in (*given.posonlyargs, *given.args)]
            if given.vararg:
                values.append(ast.Starred(_load(given.vararg.arg), ast.Load()))
            values += [_load(argument.arg) for argument in given.kwonlyargs]
            call = ast.withitem(self._hook("call", node, *values))
            node.body = [ast.With([call], node.body)]
        if node.decorator_list:
            known = ast.copy_location(_of_hooks("known"), node.decorator_list[0])
            node.decorator_list.insert(0, known)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = self._hook("give", node, self._with_formula(node, node.value))
        return node

    def visit_For(self, node: ast.For | ast.While) -> list[ast.stmt]:
        self._site(node).is_while = isinstance(node, ast.While)
        self._loops += (self._site(node),)
        self.generic_visit(node)
        self._loops = self._loops[:-1]
        node.body.insert(0, ast.Expr(self._hook("round", node)))
        return [node, ast.Expr(self._hook("done", node))]

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, self._hook("round", node.target))
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        target = node.targets[0]
        if isinstance(target, ast.Name) and isinstance(node.value, ast.Subscript):
            self._site(node.value).kept_as = target.id
        if not _is_one_cell(target):
            return self.generic_visit(node)
        node.value = self._with_formula(target, node.value)
        node.targets = [self.visit(each) for each in node.targets]
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if _is_one_cell(node.target):
            node.value = self._with_formula(node.target, node.value, node.op)
            node.target = self.visit(node.target)
            return node
        if isinstance(node.target, ast.Name) and isinstance(node.value, ast.List | ast.ListComp):
            tapped = self._tap(node, _load(node.target.id), is_write=True)  # `dp += [x]`
            if isinstance(node.op, ast.Add):
                added = self._hook("add", node, tapped, self.visit(node.value))
                return ast.copy_location(ast.Assign([node.target], added), node)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        self._note_indexes(node, _indexes(node))
        last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        self._site(node).counts_from_the_end = any(isinstance(i, ast.UnaryOp) for i in last)
        if isinstance(node.value, ast.Subscript):
            self._site(node.value).goes_on = True
        node.value = self._tap(node, node.value, isinstance(node.ctx, ast.Store))
        node.slice = self.visit(node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Attribute(value, method) if method == "get" or method in _WRITING_METHODS:
                if method == "append" and len(node.args) == 1:
                    node.args = [self._with_formula(node, node.args[0])]
                else:
                    node.args = [*map(self.visit, node.args)]
                node.func.value = self._tap(node, value, is_write=method != "get")
                return node
            case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in self._cached:
                # The call stays in the student's frame, so that a recursion goes no deeper.
                self._note_indexes(node, node.args)
                self.generic_visit(node)
                asking = self._hook("ask", node, node.func, *node.args)
                asking.keywords = node.keywords
                node.args = [ast.Starred(asking, ast.Load())]
                node.keywords = [ast.keyword(None, _of_hooks("keywords"))]
                return node
        return self.generic_visit(node)

    def _tap(self, node: ast.AST, container: ast.expr, is_write: bool) -> ast.expr:
        site, named = self._site(node), container
        while isinstance(named, ast.Subscript):
            named = named.value
        site.name, site.is_write = ast.unparse(named), is_write
        return self._hook("at", node, self.visit(container))

    def _note_indexes(self, node: ast.AST, indexes: list[ast.expr]) -> None:
        site = self._site(node)
        site.variables = [_variable_of(index) for index in indexes]
        site.goes_round = any(
            isinstance(getattr(i, "op", None), ast.Mod | ast.BitAnd) for i in indexes
        )
        outermost = self._loops[0] if self._loops else self._function
        outermost.variables = list(dict.fromkeys(outermost.variables + site.variables))

    def _with_formula(
        self, node: ast.AST, value: ast.expr, operator: ast.operator | None = None
    ) -> ast.expr:
        """The value, made to report its parts. Its outline is kept as the site's formula."""
        site = self._site(node)

        def split(part: Any) -> tuple[Any, Any]:
            """A part as it is to run, and as it is to be shown."""
            if isinstance(part, list):
                pairs = [split(each) for each in part]
                return [runs for runs, _ in pairs], [shown for _, shown in pairs]
            if isinstance(part, ast.Constant) or not isinstance(part, ast.expr | ast.keyword):
                return part, part
            if isinstance(part, ast.GeneratorExp | ast.ListComp):
                part.elt, shown = noted(part.elt)
                part.generators = [*map(self.visit, part.generators)]
                return part, ast.List([shown]) if isinstance(part, ast.ListComp) else shown
            if isinstance(part, ast.IfExp):  # only the branch that is taken is shown
                part.test = self.visit(part.test)
                (part.body, one), (part.orelse, other) = branch(part.body), branch(part.orelse)
                return part, _load(one + other)
            if not _is_spelt_out(part):
                return noted(part)
            outline = {}
            for name, inside in ast.iter_fields(part):
                runs, outline[name] = (inside, inside) if name == "func" else split(inside)
                setattr(part, name, runs)
            return part, type(part)(**outline)

        def noted(part: Any) -> tuple[ast.expr, ast.expr]:
            number = len(site.parts)
            site.parts.append(part.id if isinstance(part, ast.Name) else "")
            runs = self._hook("note", node, ast.Constant(number), self.visit(part))
            return runs, _load(f"{GAP}{number}{GAP}")

        def branch(part: ast.expr) -> tuple[ast.expr, str]:
            runs, shown = split(part)
            number, text = len(site.parts), ast.unparse(shown)
            site.parts.append("")
            is_whole = isinstance(value, ast.IfExp) and not operator
            site.branches[number] = text if is_whole or " " not in text else f"({text})"
            return self._hook("note", node, ast.Constant(number), runs), f"{GAP}{number}{GAP}"

        runs, shown = split(value)
        if operator:
            shown = ast.BinOp(_load(f"{GAP}0{GAP}"), operator, shown)
        site.formula = ast.unparse(shown)
        return runs  # type: ignore[no-any-return]


def _is_spelt_out(part: ast.AST) -> bool:
    """Whether a part of a formula is shown as it is written, and not just by its value."""
    if isinstance(part, ast.Call):
        return isinstance(part.func, ast.Name) and part.func.id in _PLAIN_FUNCTIONS
    operations = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare
    return isinstance(part, operations | ast.Tuple | ast.List | ast.Starred | ast.keyword)


def _names_that_may_be_caches(function: ast.AST) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.FunctionDef(name=name, decorator_list=[_, *_]):
                yield name
            case ast.Assign([ast.Name(name)], ast.Call()):
                yield name


def _indexes(node: ast.expr) -> list[ast.expr]:
    if not isinstance(node, ast.Subscript):
        return []
    last = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    return [*_indexes(node.value), *last]


def _is_one_cell(target: ast.expr) -> bool:
    indexes = _indexes(target)
    return bool(indexes) and not any(isinstance(index, ast.Slice) for index in indexes)


def _variable_of(index: ast.expr) -> str:
    while isinstance(index, ast.BinOp) and isinstance(index.op, ast.Add | ast.Sub):
        index = index.left
    return index.id if isinstance(index, ast.Name) else ""


def _of_hooks(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(_HOOKS), name, ast.Load())


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())
