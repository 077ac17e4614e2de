"""Systems as Python gives them: a name, a path, text or a dict, with formulas from SymPy."""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any, TypeAlias, overload

import numpy as np

from chaosmap import _core

SystemLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
"""A name from the gallery, a file, TOML text, or a dict of the [system] table or the whole file."""


@overload
def systems() -> dict[str, str]: ...
@overload
def systems(name: str) -> str: ...
def systems(name: str | None = None) -> dict[str, str] | str:
    """The gallery's names, each with a description, or the TOML text of one of its systems."""
    return _core.gallery_entries() if name is None else _core.gallery_text(name)


def is_symbolic(value: object) -> bool:
    """Whoever has an expression has imported SymPy, so this package never needs to."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Basic)


def formula_of(expression: Any) -> str:
    """A SymPy expression as a formula, in which q(t) is q and its derivative is q_dot."""
    sympy = sys.modules["sympy"]
    if isinstance(expression, sympy.And):
        return " and ".join(formula_of(part) for part in expression.args)

    def name_of(function: Any) -> str:
        is_named = isinstance(function, sympy.core.function.AppliedUndef)
        if not is_named or [str(argument) for argument in function.args] != ["t"]:
            raise ValueError(f"{function} must be a function of t alone, as from dynamicsymbols")
        return str(function.func)

    def rate_of(derivative: Any) -> Any:
        if [str(variable) for variable in derivative.variables] != ["t"]:
            raise ValueError(f"a formula may hold only first derivatives by t, not {derivative}")
        return sympy.Symbol(f"{name_of(derivative.expr)}_dot")

    def in_full(number: Any) -> Any:
        """SymPy prints a double with 15 digits, which may not be enough to name it."""
        is_double = number == sympy.Float(float(number))
        return sympy.Float(repr(float(number)), 17) if is_double else number

    # The functions that formulas lack, where SymPy's own simplifications are apt to bring them in.
    formula = expression.doit().rewrite([sympy.sinh, sympy.cosh], sympy.exp)
    formula = formula.xreplace({d: rate_of(d) for d in formula.atoms(sympy.Derivative)})
    named = formula.atoms(sympy.core.function.AppliedUndef)
    formula = formula.xreplace({function: sympy.Symbol(name_of(function)) for function in named})
    for reciprocal, usual in (("cot", sympy.tan), ("sec", sympy.cos), ("csc", sympy.sin)):
        formula = formula.replace(getattr(sympy, reciprocal), lambda x, f=usual: 1 / f(x))
    formula = formula.replace(sympy.Abs, sympy.Function("abs"))
    numbers = {number: in_full(number) for number in formula.atoms(sympy.Float)}
    formula = formula.xreplace({**numbers, sympy.E: sympy.Function("exp")(1)})
    return str(sympy.sstr(formula, full_prec=False))


def word_of(value: object) -> str:
    """A name, a number or a formula as text."""
    return formula_of(value) if is_symbolic(value) else str(value)


def toml_of(value: object) -> str:
    """All that is not a list or a table becomes a string, which a recipe takes for any value."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(assignments_of(value))}}}"
    if isinstance(value, list | tuple | np.ndarray):
        return f"[{', '.join(toml_of(part) for part in value)}]"
    return json.dumps(word_of(value), ensure_ascii=False)


def assignments_of(table: Mapping[Any, Any]) -> list[str]:
    given = {key: value for key, value in table.items() if value is not None}
    return [f"{toml_of(key)} = {toml_of(value)}" for key, value in given.items()]


def system_text(system: SystemLike) -> str:
    """What ``--system`` would take for it."""
    if isinstance(system, str):
        return system
    if isinstance(system, os.PathLike):
        return os.path.join(".", system)  # So that it is not taken for a name from the gallery.
    if not isinstance(system, Mapping):
        kind = type(system).__name__
        raise ValueError(f"system must be a name, a path, TOML text or a dict, not {kind}")
    whole = system if "system" in system else {"system": system}
    tables = {name: table for name, table in whole.items() if isinstance(table, Mapping)}
    lines = assignments_of({key: value for key, value in whole.items() if key not in tables})
    for name, table in tables.items():
        lines += [f"[{toml_of(name)}]", *assignments_of(table)]
    return "".join(f"{line}\n" for line in lines)
