"""Compiles a copy of a student's functions that does the same, and reports its calls and loops."""

import ast
import linecache
import warnings
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from tablegames.execution.frames import codes_in

GAP = "\0"  # marks a number in a text: of a value in a formula, or of an object in compiled code


@dataclass(eq=False)
class Site:
    """A place in the source: a function, a loop, a condition, a value, a subscript or a name."""

    file: str
    line: int
    guards: tuple["Site", ...] = ()  # the loops and conditions that lead here, the outermost first
    name: str = ""  # of the function, the variable or the container
    targets: Sequence[str] = ()  # the variables that it sets, or may set
    uses: Sequence[str] = ()  # the variables in a value
    origin: "Site | None" = None  # of the value that is written here, or the loop that reads here
    depth: int = 0  # 2 for `dp[i][j] = ...`, and 0 if nothing is written
    goes_on: bool = False  # as `dp[i]` does in `dp[i][j]`
    from_the_end: bool = False  # as `dp[-1]` counts on purpose
    is_loop: bool = False
    indexes: list[tuple[str, ...]] = field(default_factory=list)  # in a loop: (i, j) for dp[i-1][j]
    formula: str = ""  # of a value
    parts: list[str] = field(default_factory=lambda: [""])  # of it; a branch has its own formula


class Rewriter(ast.NodeTransformer):
    """A loop's body begins with `log.round(site)`, and a function's lies in `with log.enter()`."""

    def __init__(self, log: object, caches: set[str]) -> None:
        self._objects, self._caches = [log], caches
        self._file, self._function = "", Site("", 0)
        self._guards: tuple[Site, ...] = ()
        self.sites: dict[ast.AST, Site] = {}

    def copies(self, codes: set[CodeType]) -> dict[CodeType, CodeType]:
        copies = {}
        for file in {code.co_filename for code in codes}:
            self._file, wanted = file, [code for code in codes if code.co_filename == file]
            try:
                with warnings.catch_warnings(action="ignore"):  # they were given when the cell ran
                    tree = ast.parse("".join(linecache.getlines(file)))
                    self._rewrite(tree, {code.co_firstlineno for code in wanted})
                    module = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            except SyntaxError:
                continue
            for code in wanted:
                found = [each for each in codes_in(module) if _identity(each) == _identity(code)]
                if len(found) == 1:
                    copies[code] = self._with_objects(found[0])
        return copies

    def _rewrite(self, tree: ast.AST, first_lines: set[int]) -> None:
        for node in ast.iter_child_nodes(tree):
            top = (getattr(node, "decorator_list", None) or [node])[0]
            if isinstance(node, ast.FunctionDef | ast.Lambda) and top.lineno in first_lines:
                self._caches.update(_names_that_may_be_caches(node))
                ast.fix_missing_locations(self.visit(node))
            else:
                self._rewrite(node, first_lines)

    def _with_objects(self, constant: Any) -> Any:
        """Python compiles only plain constants, so the log and the sites are put in afterwards."""
        if isinstance(constant, CodeType):
            return constant.replace(co_consts=tuple(map(self._with_objects, constant.co_consts)))
        if isinstance(constant, str) and constant.startswith(f"{GAP}object "):
            return self._objects[int(constant.split()[1])]
        return constant

    def _site(self, node: Any) -> Site:
        if node not in self.sites:
            self.sites[node] = Site(self._file, node.lineno, self._guards)
        return self.sites[node]

    def _hook(self, name: str, node: ast.AST, *arguments: ast.expr) -> ast.Call:
        self._objects.append(self._site(node))
        site = ast.Constant(f"{GAP}object {len(self._objects) - 1}")
        line = self._site(node).line
        place: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
        return ast.Call(of_log(name), [site, *arguments], [], **place)

    def _value(self, node: ast.AST, value: ast.expr) -> Any:
        return self.visit(value)

    def _block(self, statements: list[ast.stmt], *guards: Site) -> list[ast.stmt]:
        """What follows an `if` that may jump away is under its condition too."""
        outside, block = self._guards, []
        self._guards += guards
        for statement in statements:
            jumps, visited = _jumps(statement), self.visit(statement)
            block += visited if isinstance(visited, list) else [visited]
            self._guards += tuple(map(self._site, jumps))
        self._guards = outside
        return block

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.Lambda) -> ast.AST:
        site, given = self._site(node), node.args
        every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs)
        site.name, site.targets = getattr(node, "name", "lambda"), [a.arg for a in every if a]
        entering = self._hook("enter", node, *map(load, site.targets))
        outside, self._function, self._guards = (self._function, self._guards), site, ()
        if isinstance(node, ast.Lambda):
            result = self.visit(ast.copy_location(ast.Return(node.body), node)).value
            body = ast.Lambda(ast.arguments([], [], None, [], [], None, []), result)
            node.body = ast.Call(of_log("within"), [entering, body], [])
        else:
            has_yield = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in own_nodes(node))
            node.body = self._block(node.body)
            if not has_yield:
                node.body = [ast.With([ast.withitem(entering)], node.body)]
            if node.decorator_list:
                known = ast.copy_location(of_log("known"), node.decorator_list[0])
                node.decorator_list.insert(0, known)
        self._function, self._guards = outside
        return node

    visit_Lambda = visit_FunctionDef

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = self._hook("give", node, self._value(node, node.value))
        return node

    def visit_For(self, node: ast.For | ast.While) -> Any:
        node.body.insert(0, ast.Expr(self._hook("round", node)))
        return self.generic_visit(node)

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, self._hook("round", node.target))
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        function = copy(node.func)
        self.generic_visit(node)
        match function:
            case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in self._caches:
                # The call stays in the student's frame, so that a recursion goes no deeper.
                asking = self._hook("ask", node, function, *node.args)
                asking.keywords = node.keywords
                node.args = [ast.Starred(asking, ast.Load())]
                node.keywords = [ast.keyword(None, of_log("keywords"))]
        return node


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for part in ast.iter_child_nodes(node):
        yield part
        if not isinstance(part, ast.FunctionDef | ast.Lambda):
            yield from own_nodes(part)


def _jumps(node: ast.AST) -> list[ast.AST]:
    """The conditions in a statement that may skip the statements after it."""
    if isinstance(node, ast.For | ast.While | ast.FunctionDef | ast.expr):
        return []
    parts = list(ast.iter_child_nodes(node))
    inner = [each for part in parts for each in _jumps(part)]
    jumps = any(isinstance(part, ast.Return | ast.Break | ast.Continue) for part in parts)
    return [node, *inner] if isinstance(node, ast.If) and (inner or jumps) else inner


def of_log(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(f"{GAP}object 0"), name, ast.Load())


def load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _identity(code: CodeType) -> object:
    return code.co_qualname, code.co_firstlineno, code.co_freevars, code.co_argcount


def _names_that_may_be_caches(function: ast.AST) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.FunctionDef(name=name, decorator_list=[_, *_]):
                yield name
            case ast.Assign([ast.Name(name)], ast.Call()):
                yield name
