"""Finds the configs that may depend on the time.

A config is fixed when the project is parsed, so a project that has one is parsed for each run.
"""

from collections.abc import Callable
from typing import Any

from jinja2 import nodes

# A config may call these and still be the same at any time.
CONSTANT_FUNCTIONS = ("config", "var", "env_var", "ref", "source")


def mentions_clock(text: str) -> bool:
    return "run_started_at" in text or "modules.datetime" in text


def yaml_reads_clock(node: Any, manifest: Any) -> bool:
    """Whether a YAML file gives the node such a config. A hook is rendered only when it runs."""
    sections = getattr(manifest.files.get(node.patch_path), "unrendered_configs", {})
    configs = [node.unrendered_config, *(one.get(node.name, {}) for one in sections.values())]
    return any(
        "hook" not in name and mentions_clock(str(value)) and str(value) not in node.raw_code
        for config in configs
        for name, value in config.items()
    )


def code_reads_clock(node: Any, manifest: Any, parse: Callable[[str], nodes.Node]) -> bool:
    """Whether the node and the macros that it reaches both read the clock and compute a config."""
    if getattr(node, "language", "") != "sql":
        return False
    macros = manifest.macros
    reached = list(node.depends_on.macros)
    for name in reached:
        reached += [one for one in macros[name].depends_on.macros if one not in reached]
    texts = [node.raw_code, *(macros[name].macro_sql for name in reached)]
    return any(map(mentions_clock, texts)) and any(has_computed_config(parse(t)) for t in texts)


def has_computed_config(tree: nodes.Node) -> bool:
    """Whether a call of config() lies in a branch, or is given a variable or a macro's result."""
    for branch in tree.find_all((nodes.If, nodes.CondExpr)):
        if any(map(is_config, branch.find_all(nodes.Call))):
            return True
    return any(
        name.name not in CONSTANT_FUNCTIONS
        for config in filter(is_config, tree.find_all(nodes.Call))
        for name in config.find_all(nodes.Name)
    )


def is_config(call: nodes.Call) -> bool:
    callee = call.node
    if isinstance(callee, nodes.Getattr) and callee.attr == "set":
        callee = callee.node
    return isinstance(callee, nodes.Name) and callee.name == "config"
