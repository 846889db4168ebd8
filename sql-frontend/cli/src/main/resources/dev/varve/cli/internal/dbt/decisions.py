"""Notes what a project's Jinja decides, and from which values.

A replay is right only if the clock and the answers to queries are merely printed. So templates are
compiled with a probe on each operation that could do more with a value, such as a comparison. If
an operand differs between two recordings, other data may lead to other SQL, even though both
recordings took the same branch.
"""

import datetime
import numbers
import zlib
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass
from typing import Any

from jinja2 import Undefined, filters, nodes, pass_context
from jinja2.visitor import NodeTransformer

AMOUNTS = (numbers.Number, datetime.timedelta)
SCALARS = (*AMOUNTS, str, datetime.date, datetime.time, type(None))
CONDITIONS = (nodes.Compare, nodes.Test, nodes.Not, nodes.And, nodes.Or)
DEEPEST = 3

# These look only at a value's type, or at whether there is one.
TYPE_TESTS = {
    "none",
    "defined",
    "undefined",
    "string",
    "number",
    "boolean",
    "mapping",
    "iterable",
    "sequence",
}
MISSING = (None, "None", "")

# These pass a value on. Two different values stay different.
PASSING_FILTERS = {
    "string",
    "trim",
    "list",
    "first",
    "last",
    "join",
    "indent",
    "safe",
    "format",
    "as_text",
}
PASSING_METHODS = {
    "format",
    "join",
    "strip",
    "append",
    "extend",
    "update",
    "items",
    "keys",
    "values",
    "copy",
}

# These do so for some types.
NUMBER_FILTERS = ("int", "float")
SIZE_FILTERS = ("length", "count")

PARSERS = ("fromjson", "fromyaml")


@dataclass
class Decision:
    """One operation of a template, over all the times that one node reached it."""

    operands: int = 0
    outcomes: str = ""


class Journal:
    """The decisions of one dbt command."""

    def __init__(self, current_node: Callable[[], str], invocation_id: Callable[[], str]) -> None:
        self.current_node = current_node
        self.invocation_id = invocation_id
        self.lines: list[str] = []
        self.decisions: dict[tuple[str, int], Decision] = {}
        self.answer_queries = ""
        self.read_clock = False
        for name in ("operand", "outcome", "truth", "filtered", "callee", "pair", "clock"):
            filters.FILTERS["varve_" + name] = probe(getattr(self, name))

    def clear(self) -> None:
        self.decisions.clear()
        self.answer_queries = ""
        self.read_clock = False

    def report(self) -> list[dict[str, Any]]:
        return [
            {"node": node, "place": place, "line": self.lines[place], **vars(decision)}
            for (node, place), decision in self.decisions.items()
        ]

    def at(self, place: int) -> Decision:
        return self.decisions.setdefault((self.current_node(), place), Decision())

    def operand(self, _: Any, value: Any, place: int) -> Any:
        text = describe(value, DEEPEST)
        for dash in ("-", "_", ""):
            text = text.replace(self.invocation_id().replace("-", dash), "")
        decision = self.at(place)
        decision.operands = zlib.crc32(ascii(text).encode(), decision.operands)
        return value

    def outcome(self, _: Any, value: Any, place: int) -> Any:
        self.at(place).outcomes += "T" if value else "F"
        return value

    def truth(self, context: Any, value: Any, place: int) -> Any:
        """No recording is sure to have met a zero, or an empty text in an answer."""
        is_amount = isinstance(value, AMOUNTS) and not isinstance(value, bool)
        if is_amount or (isinstance(value, str) and f"'{value}'::TEXT" in self.answer_queries):
            self.operand(context, value, place)
        return self.outcome(context, value, place)

    def filtered(self, context: Any, value: Any, place: int, name: str) -> Any:
        if name in SIZE_FILTERS and not isinstance(value, str):
            return value
        if name in NUMBER_FILTERS and isinstance(value, numbers.Number):
            return value
        return self.operand(context, value, place)

    def callee(self, context: Any, function: Any, place: int) -> Any:
        """Macros have probes of their own, and dbt's and the clock's functions pass values on."""
        if isinstance(function, Undefined):
            return function
        owner = getattr(function, "__self__", None)
        name = getattr(function, "__name__", "")
        is_method = isinstance(owner, (str, numbers.Number, dict, list, tuple, set))
        is_opaque = name in PARSERS or getattr(function, "__module__", "") == "re"
        if not is_opaque and (not is_method or name in PASSING_METHODS):
            return function

        def call(*arguments: Any, **options: Any) -> Any:
            self.operand(context, [None if isinstance(owner, dict) else owner, *arguments], place)
            return context.environment.call(context, function, *arguments, **options)

        return call

    def pair(self, context: Any, pair: tuple[Any, Any], place: int, operator: str) -> Any:
        """A remainder, a quotient or the time between two instants can be the same by chance."""
        left, right = pair
        if isinstance(right, datetime.date) if operator == "-" else not isinstance(left, str):
            self.operand(context, pair, place)
        return context.environment.call_binop(context, operator, left, right)

    def clock(self, _: Any, value: Any) -> Any:
        self.read_clock = True
        return value


def probe(method: Callable[..., Any]) -> Any:
    """A filter that takes the context is never run at compile time."""
    return pass_context(lambda *arguments: method(*arguments))


def describe(value: Any, depth: int) -> str:
    """The data in a value, as text. It consumes no iterator."""
    if isinstance(value, SCALARS):
        return repr(value)
    if isinstance(value, dict):
        value = [*value, *value.values()]
    is_container = isinstance(value, Sized) and isinstance(value, Iterable)
    if depth == 0 or not is_container or isinstance(value, (Mapping, Undefined)):
        return type(value).__name__
    return ",".join(describe(part, depth - 1) for part in value)


class Probes(NodeTransformer):
    """Puts probes into the syntax tree of one template."""

    def __init__(self, journal: Journal, source: str) -> None:
        self.journal = journal
        self.source = source.split("\n")

    def place(self, node: nodes.Node) -> int:
        line = min(node.lineno or 1, len(self.source))
        self.journal.lines.append(self.source[line - 1].strip())
        return len(self.journal.lines) - 1

    @staticmethod
    def probed(name: str, node: Any, *arguments: Any) -> Any:
        constants = [nodes.Const(one) for one in arguments]
        return nodes.Filter(node, "varve_" + name, constants, [], None, None, lineno=node.lineno)

    def condition(self, node: Any) -> Any:
        if isinstance(node, (nodes.And, nodes.Or)):
            node.right = self.condition(node.right)
        if node is None or isinstance(node, CONDITIONS) or is_probe(node, "outcome"):
            return node
        return self.probed("truth", node, self.place(node))

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        """Children first."""
        self.generic_visit(node)
        visitor = self.get_visitor(node)
        return visitor(node) if visitor else node

    def visit_If(self, node: Any) -> Any:
        node.test = self.condition(node.test)
        return node

    visit_CondExpr = visit_For = visit_If

    def visit_And(self, node: Any) -> Any:
        node.left = self.condition(node.left)
        return node

    visit_Or = visit_And

    def visit_Not(self, node: Any) -> Any:
        node.node = self.condition(node.node)
        return node

    def visit_Compare(self, node: Any) -> Any:
        place = self.place(node)
        first, *others = node.ops
        if others or first.op not in ("eq", "ne") or not is_missing(first.expr):
            for one in (node, *node.ops):
                one.expr = self.probed("operand", one.expr, place)
        return self.probed("outcome", node, place)

    def visit_Test(self, node: Any) -> Any:
        place = self.place(node)
        if node.name not in TYPE_TESTS:
            node.node = self.probed("operand", node.node, place)
            node.args = [self.probed("operand", one, place) for one in node.args]
        return self.probed("outcome", node, place)

    def visit_Filter(self, node: Any) -> Any:
        if node.node is None or node.name in PASSING_FILTERS:
            return node
        if node.name in ("default", "d"):
            if len(node.args) > 1 or node.kwargs:
                node.node = self.condition(node.node)
            return node
        place = self.place(node)
        node.node = self.probed("filtered", node.node, place, node.name)
        node.args = [self.probed("operand", one, place) for one in node.args]
        return node

    def visit_Call(self, node: Any) -> Any:
        node.node = self.probed("callee", node.node, self.place(node))
        return node

    def visit_Getitem(self, node: Any) -> Any:
        if not isinstance(node.arg, (nodes.Const, nodes.Slice)):
            node.arg = self.probed("operand", node.arg, self.place(node))
        return node

    def visit_Mod(self, node: Any) -> Any:
        pair = nodes.Tuple([node.left, node.right], "load", lineno=node.lineno)
        return self.probed("pair", pair, self.place(node), node.operator)

    visit_FloorDiv = visit_Div = visit_Sub = visit_Mod

    def visit_Name(self, node: Any) -> Any:
        is_clock = node.name == "run_started_at" and node.ctx == "load"
        return self.probed("clock", node) if is_clock else node


def is_probe(node: nodes.Node, name: str) -> bool:
    return isinstance(node, nodes.Filter) and node.name == "varve_" + name


def is_missing(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and node.value in MISSING
