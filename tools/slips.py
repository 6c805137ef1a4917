"""Plant one-token slips in solutions, and list those that their check lets through.

Run `python -m tools.slips [NAME...]`. A slip that gets "Correct!" calls for a better
case, unless it changes nothing. Then it is listed, with the reason, in
`tests/chapters/harmless_slips/NAME.toml`, in the form that this prints.
"""

import ast
import copy
import json
import sys
import time
import tomllib
from collections.abc import Iterator
from typing import Any

from mlbook_utils.exercises.attempt import names_from, run_code
from mlbook_utils.exercises.limits import Printout
from mlbook_utils.notebooks.source import Exercise, exercises_of
from mlbook_utils.paths import book_root
from tools.chapter import notebooks

HARMLESS = book_root() / "tests" / "chapters" / "harmless_slips"

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Break: [ast.Continue],
    ast.Continue: [ast.Break],
}
CONFUSED = [
    {"mean", "median", "sum"},
    {"min", "max"},
    {"argmin", "argmax"},
    {"idxmin", "idxmax"},
    {"minimum", "maximum"},
    {"std", "var"},
    {"log", "log2", "log10"},
    {"sin", "cos"},
    {"any", "all"},
    {"zeros", "ones"},
    {"floor", "ceil"},
    {"sort", "argsort"},
]
FORGOTTEN = {
    "abs",
    "copy",
    "exp",
    "log",
    "log2",
    "sort",
    "sorted",
    "sqrt",
    "T",
    "unique",
}


def mix_ups(name: str) -> list[str]:
    return sorted(
        other for names in CONFUSED if name in names for other in names - {name}
    )


def changed(node: ast.AST, **fields: Any) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def slips_for(node: ast.AST, variables: set[str]) -> Iterator[ast.AST]:
    """What a careless hand might write in place of this node."""
    yield from (operator() for operator in OPERATORS.get(type(node), []))
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Name(id=name, ctx=ast.Load()):
            others = sorted(variables - {name}) if name in variables else mix_ups(name)
            yield from (changed(node, id=other) for other in others)
        case ast.Attribute(value=owner, attr=name):
            yield from (changed(node, attr=other) for other in mix_ups(name))
            if name == "T":
                yield owner
        case ast.Call(func=function, args=arguments, keywords=keywords):
            for keyword in keywords:
                yield changed(node, keywords=[k for k in keywords if k is not keyword])
            if getattr(function, "attr", getattr(function, "id", "")) in FORGOTTEN:
                yield arguments[0] if arguments else getattr(function, "value", node)


def variants(node: ast.AST, variables: set[str]) -> Iterator[ast.AST]:
    """The tree under `node`, with one slip in it, in every way."""
    if isinstance(node, ast.FunctionDef):
        for inner in ast.walk(node):
            if isinstance(inner, ast.arg):
                variables = variables | {inner.arg}
            elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                variables = variables | {inner.id}
    yield from slips_for(node, variables)
    for field, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            yield from (changed(node, **{field: v}) for v in variants(child, variables))
        elif isinstance(child, list):
            for at, item in enumerate(child):
                for v in variants(item, variables) if isinstance(item, ast.AST) else ():
                    yield changed(node, **{field: [*child[:at], v, *child[at + 1 :]]})


def planted(code: str) -> Iterator[tuple[str, str]]:
    """Each program that is one slip away from `code`, after the line with the slip."""
    tree = ast.parse(code)
    lines = ast.unparse(tree).splitlines()
    for program in dict.fromkeys(map(ast.unparse, variants(tree, set()))):
        for before, after in zip(lines, program.splitlines(), strict=True):
            if before != after:
                yield after.strip(), program


def survivors(exercise: Exercise) -> list[str]:
    """The slipped lines with which the solution still gets "Correct!"."""
    given = names_from(exercise.check_cell)
    check = given[exercise.check]

    def passes(program: str) -> bool:
        names = dict(given)
        if run_code(program, names, Printout()):
            return False
        function = names[exercise.function]
        runs = (case.run(function, check.seconds, Printout()) for case in check.cases)
        return all(check.is_right(run) and not run.changed for run in runs)

    began = time.perf_counter()
    if not passes(exercise.answer):
        raise ValueError(f"The solution itself fails {exercise.check}.")
    check.seconds = 0.5 + 10 * (time.perf_counter() - began)
    return [line for line, program in planted(exercise.answer) if passes(program)]


def harmless(name: str) -> dict[str, dict[str, str]]:
    """For each of a page's checks, the slips that change nothing, and why."""
    file = HARMLESS / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


if __name__ == "__main__":
    for name in sys.argv[1:] or notebooks():
        for exercise in exercises_of(notebooks()[name]):
            if exercise.by_hand:
                continue
            count, found = len(list(planted(exercise.answer))), survivors(exercise)
            listed = harmless(name).get(exercise.check, {})
            print(
                f"[{exercise.check}]  # {name}: {len(found)} of {count} slips survive"
            )
            for line in found:
                if line not in listed:
                    print(f'{json.dumps(line, ensure_ascii=False)} = ""')
