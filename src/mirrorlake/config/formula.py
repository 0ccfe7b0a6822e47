"""Arithmetic on an experiment's parameters, such as `200 * (1 - kappa)`."""

import ast
from collections.abc import Mapping
from functools import cache
from typing import Annotated

import simpleeval
from pydantic import PlainValidator

from mirrorlake.config.base import to_number

_SYNTAX = (ast.Expr, ast.Constant, ast.Name, ast.UnaryOp, ast.BinOp)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.UAdd)
_MAX_LENGTH = 200
_evaluator = simpleeval.SimpleEval({key: simpleeval.DEFAULT_OPERATORS[key] for key in _OPERATORS})
_evaluator.nodes = {key: _evaluator.nodes[key] for key in _SYNTAX}
_evaluator.functions = {}
_parse_formula = cache(_evaluator.parse)


def evaluate_formula(formula: float | str, parameters: Mapping[str, float]) -> float:
    """Return its value to 12 digits, so that the way a formula is written does not change the value."""
    value = formula
    if isinstance(formula, str):
        if len(formula) > _MAX_LENGTH:
            raise ValueError(f"a formula may have {_MAX_LENGTH} characters, got {len(formula)}")
        _evaluator.names = parameters
        try:
            value = _evaluator.eval(formula, _parse_formula(formula))
        except simpleeval.NameNotDefined as error:
            raise ValueError(f"{error.name!r} is no number, and not among the parameters") from None
        except ZeroDivisionError:
            raise ValueError(f"{formula!r} divides by zero") from None
        except (simpleeval.InvalidExpression, SyntaxError, TypeError):
            raise ValueError(
                f"a formula may hold numbers, parameters, + - * / and brackets, got {formula!r}"
            ) from None
    return to_number(f"{to_number(value):.12g}")


def _to_formula(value: object) -> float | str:
    return value if isinstance(value, str) else to_number(value)


def _to_formulas(value: object) -> list[float | str]:
    return [_to_formula(item) for item in (value if isinstance(value, list) and value else [value])]


Formula = Annotated[float | str, PlainValidator(_to_formula)]
# One for all variables, or one for each.
Formulas = Annotated[list[float | str], PlainValidator(_to_formulas)]
