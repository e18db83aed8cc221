"""Prints the Python SDK's names for names.ts. It reads the source, so nothing need be installed."""

import ast
import json
import sys
from pathlib import Path

package = Path(sys.argv[1])
names = {}


def body_of(module):
    return ast.parse((package / f"{module}.py").read_text(encoding="utf-8")).body


def add_parameters(path, given):
    positional = [one for one in given.posonlyargs + given.args if one.arg not in ("self", "cls")]
    for index, one in enumerate(positional):
        is_required = index < len(positional) - len(given.defaults)
        if one in given.args:
            names[f"{path} > {one.arg}"] = is_required
            names[f"{path} > {one.arg} > in place {index + 1}"] = False
        else:
            names[f"{path} > argument {index + 1}"] = is_required
    for one, default in zip(given.kwonlyargs, given.kw_defaults):
        names[f"{path} > {one.arg}"] = default is None
    if given.kwarg:
        names[f"{path} > any keyword"] = False


def add(path, node):
    names[path] = False
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        add_parameters(path, node.args)
    elif isinstance(node, ast.ClassDef):
        for name, member in defined_in(node.body):
            if not name.startswith("_") or name.endswith("__"):
                add(f"{path} > {name}", member)
        for inner in ast.walk(node):
            is_set = isinstance(inner, ast.Attribute) and isinstance(inner.ctx, ast.Store)
            if is_set and ast.unparse(inner.value) == "self" and not inner.attr.startswith("_"):
                names[f"{path} > {inner.attr}"] = False


def defined_in(body):
    for node in body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            yield ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target), node
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name, node


for line in body_of("__init__"):
    if isinstance(line, ast.ImportFrom):
        defined = dict(defined_in(body_of(line.module)))
        for alias in line.names:
            add(alias.asname or alias.name, defined[alias.name])

print(json.dumps(names))
