"""LSL to a Python class, by way of lummao, rewritten to call the region directly."""

import ast
import io
import keyword
import tokenize
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import Any

import lummao

from bridge.sim.language import OPERATORS, PURE
from bridge.sim.limits import SLEEPS, Breach
from bridge.sim.memory import code_size
from bridge.sim.opensim_language import DIFFERENCES

StateChange = lummao.StateChangeException

# The one attribute of a compiled script that is not an LSL global; no LSL name can clash with it.
HOST = "høst"
_STEPS = {"preincr": 1, "postincr": 1, "predecr": -1, "postdecr": -1}
_ORDER: dict[str, type[ast.cmpop]] = {
    "rless": ast.Gt,
    "rgreater": ast.Lt,
    "rleq": ast.GtE,
    "rgeq": ast.LtE,
}
_INTEGERS = {"req", "rneq", "rbooland", "rboolor", "boolnot", "rbitand", "bitnot"}


@dataclass(frozen=True)
class Program:
    build: Any
    code_size: int
    missing: tuple[str, ...]


def compile_lsl(world: Mapping[str, Callable[..., Any]], source: str, flavour: str) -> Program:
    """`world` has the LSL functions that take the calling script first. Raises Breach."""
    try:
        python = lummao.convert_script(source).decode()
        size = code_size(lummao.convert_script_to_ir(source))
    except lummao.CompileError as error:
        raise Breach(str(error)) from None
    rewriter = _Rewriter(world)
    tree = ast.fix_missing_locations(rewriter.visit(ast.parse(_without_keywords(python))))
    tree.body = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    names = vars(lummao) | OPERATORS | PURE | dict(world) | {"BaseLSLScript": object}
    if flavour == "opensim":
        names |= DIFFERENCES
    exec(compile(tree, "<lsl>", "exec"), names)
    return Program(names["Script"], size, tuple(sorted(rewriter.called - names.keys())))


def _without_keywords(python: str) -> str:
    """A global or function may be named `from` or `pass` in LSL, but not in Python."""
    tokens = [token[:2] for token in tokenize.generate_tokens(io.StringIO(python).readline)]
    for at, (kind, word) in enumerate(tokens[:-2]):
        if kind == tokenize.NAME and keyword.iskeyword(word):
            declared = tokens[at + 1][1] == ":" and tokens[at + 2][0] == tokenize.NAME
            if declared or tokens[at - 1][1] in (".", "def"):
                tokens[at] = (kind, word + "ø")
    return str(tokenize.untokenize(tokens))


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


class _Rewriter(ast.NodeTransformer):
    def __init__(self, world: Container[str]) -> None:
        self._world = world
        self.called: set[str] = set()
        self._routine = ""
        self._bulky: set[str] = set()

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        self._routine = node.name
        typed = [(each.arg, each.annotation) for each in node.args.args]
        typed += [
            (ast.unparse(each.target), each.annotation)
            for each in ast.walk(node)
            if isinstance(each, ast.AnnAssign)
        ]
        self._bulky = {
            name for name, kind in typed if kind and ast.unparse(kind) in ("str", "list")
        }
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> Any:
        """Show the memory estimate each string and list that a local holds."""
        self.generic_visit(node)
        name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        if name not in self._bulky or node.value is None or isinstance(node.value, ast.Constant):
            return node
        return [node, ast.Expr(_expression(f"self.{HOST}.keep({self._routine + name!r}, {name})"))]

    visit_AnnAssign = visit_Assign

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_expression(f"self.{HOST}.turn()")))
        return node

    def visit_Await(self, node: ast.Await) -> ast.AST:
        self.generic_visit(node)
        call = node.value
        assert isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
        if ast.unparse(call.func.value) != "self.builtin_funcs":
            return node
        name = call.func.attr
        self.called.add(name)
        call.func = ast.Name(name, ast.Load())
        if name in self._world:
            call.args.insert(0, _expression(f"self.{HOST}"))
        if name in SLEEPS or name in ("llSleep", "llSay", "llShout", "llGiveInventory"):
            sleep = _expression(f"self.{HOST}.sleep_after")
            return ast.Await(ast.Call(sleep, [ast.Constant(name), call], []))
        return call

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name, arguments = _called(node), node.args
        if name in ("assign", *_STEPS) and isinstance(variable := arguments[1], ast.Constant):
            if keyword.iskeyword(str(variable.value)):
                variable.value = f"{variable.value!s}ø"
            if name in _STEPS and _called(arguments[0]) == "locals" and len(arguments) == 2:
                # lummao reaches into the frame for this, which is slow.
                local = str(variable.value)
                step = f"({local} := radd({_STEPS[name]}, {local}))"
                return _expression(step if name.startswith("pre") else f"({local}, {step})[0]")
        if name == "cond" and isinstance(inner := arguments[0], ast.Call):
            if _called(inner) in _ORDER:
                return ast.Compare(inner.args[0], [_ORDER[_called(inner)]()], [inner.args[1]])
            if _called(inner) in _INTEGERS:
                return inner
        return node
