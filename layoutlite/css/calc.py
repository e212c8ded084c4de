"""`calc()` and the other math functions (CSS Values 4 §10)."""

import math
from typing import Final

from layoutlite.css.context import ABSOLUTE_UNITS, RELATIVE_UNITS, Context
from layoutlite.css.tokens import (
    DIMENSION,
    FUNCTION,
    IDENT,
    LITERAL,
    MAX_NUMBER,
    NUMBER,
    PARENTHESES,
    PERCENTAGE,
    InvalidValueError,
    Token,
    require,
    sole_keyword,
    split,
)
from layoutlite.css.values import Length
from layoutlite.geometry import snap

# A type is the sum of these, each times its exponent, so that multiplying two values adds their types.
SCALAR: Final = 0
LENGTH: Final = 1
ANGLE: Final = 1 << 10
PERCENT: Final = 1 << 20
TIME: Final = 1 << 30
RESOLUTION: Final = 1 << 40

_OTHER_UNITS: Final = {
    "deg": (1.0, ANGLE),
    "grad": (0.9, ANGLE),
    "rad": (180 / math.pi, ANGLE),
    "turn": (360.0, ANGLE),
    "s": (1.0, TIME),
    "ms": (0.001, TIME),
    "x": (1.0, RESOLUTION),
    "dppx": (1.0, RESOLUTION),
    "dpi": (1 / 96, RESOLUTION),
    "dpcm": (2.54 / 96, RESOLUTION),
}
_CONSTANTS: Final = {"e": math.e, "pi": math.pi, "infinity": math.inf, "-infinity": -math.inf, "nan": math.nan}
_ROUNDINGS: Final = ("nearest", "up", "down", "to-zero")
_MANY: Final = 1 << 30
# The least and the most arguments, which all have one type; that type, if it is fixed; the result's, if it differs.
_SIGNATURES: Final[dict[str, tuple[int, int, int | None, int | None]]] = {
    **dict.fromkeys(("calc", "-webkit-calc", "abs"), (1, 1, None, None)),
    **dict.fromkeys(("min", "max", "hypot"), (1, _MANY, None, None)),
    **dict.fromkeys(("mod", "rem", "round"), (2, 2, None, None)),
    **dict.fromkeys(("sin", "cos", "tan", "sign"), (1, 1, None, SCALAR)),
    **dict.fromkeys(("asin", "acos", "atan"), (1, 1, SCALAR, ANGLE)),
    **dict.fromkeys(("sqrt", "exp"), (1, 1, SCALAR, None)),
    **dict.fromkeys(("sibling-index", "sibling-count"), (0, 0, None, None)),
    "clamp": (3, 3, None, None),
    "progress": (3, 3, None, SCALAR),
    "atan2": (2, 2, None, ANGLE),
    "pow": (2, 2, SCALAR, None),
    "log": (1, 2, SCALAR, None),
}


class Term:
    """`value + percent %`, or an operation that has to wait until the percentage can be resolved."""

    __slots__ = ("type", "value", "percent", "has_percent", "operator", "operands")

    def __init__(self, type_: int, value: float, percent: float | None = None) -> None:
        self.type = type_
        self.value = value
        self.percent = percent or 0.0
        self.has_percent = percent is not None
        self.operator = ""
        self.operands: list[Term] = []

    def evaluate(self, basis: float) -> float:
        if self.operator:
            return _apply(self.operator, [operand.evaluate(basis) for operand in self.operands])
        return self.value + self.percent * basis / 100 if self.percent else self.value


class MathLength(Length):
    """A length that is not linear in its percentage, if only because it cannot be negative."""

    __slots__ = ("term", "minimum")

    def __init__(self, term: Term, minimum: float) -> None:
        super().__init__(finite(term.value), finite(term.percent))
        self.term = term
        self.minimum = minimum

    def resolve(self, basis: float) -> float:
        return snap(max(finite(self.term.evaluate(basis)), self.minimum))


def finite(value: float) -> float:
    """§10.9.1: what escapes a calculation."""
    return 0.0 if math.isnan(value) else max(-MAX_NUMBER, min(value, MAX_NUMBER))


def is_math(token: Token) -> bool:
    return token.kind == FUNCTION and token.name in _SIGNATURES


class Calculator:
    """Reads a numeric token or a math function.

    Percentages are of `percent_type`, and are resolved at once if there is a `basis`. `names` are further constants.
    """

    def __init__(
        self,
        context: Context,
        percent_type: int = PERCENT,
        basis: float | None = 100.0,
        names: dict[str, float] | None = None,
    ) -> None:
        self.context = context
        self.percent_type = percent_type
        self.basis = basis
        self.names = names

    def term(self, token: Token) -> Term:
        kind = token.kind
        if kind == NUMBER:
            return Term(SCALAR, token.number)
        if kind == DIMENSION:
            return self._dimension(token)
        if kind == PERCENTAGE:
            if self.basis is None:
                return Term(self.percent_type, 0.0, token.number)
            return Term(self.percent_type, token.number * self.basis / 100)
        if kind == IDENT and self.names is not None and token.name in self.names:
            return Term(SCALAR, self.names[token.name])
        require(is_math(token))
        return self._function(token)

    def _dimension(self, token: Token) -> Term:
        unit = token.name
        if unit in ABSOLUTE_UNITS:
            return Term(LENGTH, token.number * ABSOLUTE_UNITS[unit] * self.context.zoom)
        if unit in RELATIVE_UNITS:
            return Term(LENGTH, token.number * self.context.relative_unit(unit))
        require(unit in _OTHER_UNITS)
        factor, type_ = _OTHER_UNITS[unit]
        return Term(type_, token.number * factor)

    def _operand(self, token: Token) -> Term:
        if token.kind == PARENTHESES:
            return self._sum(token.arguments)
        if token.kind == IDENT and token.name in _CONSTANTS:
            return Term(SCALAR, _CONSTANTS[token.name])
        return self.term(token)

    def _sum(self, tokens: list[Token]) -> Term:
        require(len(tokens) % 2 == 1 and len(tokens) < 500)
        total: Term | None = None
        product = self._operand(tokens[0])
        for index in range(1, len(tokens), 2):
            operator, following = tokens[index], tokens[index + 1]
            require(operator.kind == LITERAL)
            operand = self._operand(following)
            if operator.name == "*" or operator.name == "/":
                product = _multiply(product, operator.name, operand)
            else:
                require(operator.name in ("+", "-") and operator.follows_space and following.follows_space)
                total = product if total is None else _add(total, product)
                product = operand if operator.name == "+" else _multiply(operand, "*", Term(SCALAR, -1.0))
        return product if total is None else _add(total, product)

    def _function(self, token: Token) -> Term:
        name = token.name
        least, most, argument_type, result_type = _SIGNATURES[name]
        if most == 0:
            require(not token.arguments)
            index, count = self.context.sibling_position()
            return Term(SCALAR, float(index if name == "sibling-index" else count))
        parts = split(token.arguments)
        if name == "round":
            name = parts.pop(0)[0].name if sole_keyword(parts[0]) in _ROUNDINGS else "nearest"
            if len(parts) == 1:
                parts.append([Token(NUMBER, number=1.0)])
        require(least <= len(parts) <= most)
        operands = self._bounds(parts) if name == "clamp" else [self._sum(part) for part in parts]
        type_ = operands[0].type
        require(all(operand.type == type_ for operand in operands) and argument_type in (None, type_))
        if name == "calc" or name == "-webkit-calc":
            return operands[0]
        if name in ("sin", "cos", "tan"):
            require(type_ in (SCALAR, ANGLE))
            operands = [_multiply(operands[0], "*", Term(SCALAR, math.pi / 180 if type_ == ANGLE else 1.0))]
        return _operation(name, operands, type_ if result_type is None else result_type)

    def _bounds(self, parts: list[list[Token]]) -> list[Term]:
        value = self._sum(parts[1])
        low = Term(value.type, -math.inf) if sole_keyword(parts[0]) == "none" else self._sum(parts[0])
        high = Term(value.type, math.inf) if sole_keyword(parts[2]) == "none" else self._sum(parts[2])
        return [low, value, high]


def _operation(operator: str, operands: list[Term], type_: int) -> Term:
    if not any(operand.has_percent for operand in operands):
        return Term(type_, _apply(operator, [operand.value for operand in operands]))
    term = Term(type_, 0.0, 0.0)
    term.operator = operator
    term.operands = operands
    return term


def _add(left: Term, right: Term) -> Term:
    require(left.type == right.type)
    if left.operator or right.operator:
        return _operation("+", [*left.operands, right] if left.operator == "+" else [left, right], left.type)
    has_percent = left.has_percent or right.has_percent
    return Term(left.type, left.value + right.value, left.percent + right.percent if has_percent else None)


def _multiply(left: Term, operator: str, right: Term) -> Term:
    type_ = left.type + right.type if operator == "*" else left.type - right.type
    if operator == "*" and not left.has_percent:
        left, right = right, left
    if left.operator or right.has_percent or not left.has_percent:
        return _operation(operator, [left, right], type_)
    value = _apply(operator, [left.value, right.value]) if left.value else 0.0
    return Term(type_, value, _apply(operator, [left.percent, right.value]))


def _apply(operator: str, values: list[float]) -> float:
    if any(math.isnan(value) for value in values):
        return math.nan
    try:
        if operator in ("+", "min", "max", "hypot", "clamp", "progress"):
            return _apply_to_many(operator, values)
        return _apply_to_one(operator, values[0]) if len(values) == 1 else _apply_to_two(operator, values[0], values[1])
    except OverflowError:
        return math.inf
    except (ValueError, ZeroDivisionError):
        return math.nan


def _apply_to_many(operator: str, values: list[float]) -> float:
    if operator == "+":
        return math.fsum(values)
    if operator == "clamp":
        return max(values[0], min(values[1], values[2]))
    if operator == "progress":
        return max(0.0, min(_divide(values[0] - values[1], values[2] - values[1]), 1.0))
    if operator == "hypot":
        return math.hypot(*values)
    return min(values) if operator == "min" else max(values)


_UNARY: Final = {"sin": math.sin, "cos": math.cos, "tan": math.tan, "sqrt": math.sqrt, "exp": math.exp}
_INVERSE: Final = {"asin": math.asin, "acos": math.acos, "atan": math.atan}


def _apply_to_one(operator: str, value: float) -> float:
    if operator == "abs":
        return abs(value)
    if operator == "sign":
        return math.copysign(1.0, value) if value else value
    if operator == "log":
        return math.log(value) if value else -math.inf
    return math.degrees(_INVERSE[operator](value)) if operator in _INVERSE else _UNARY[operator](value)


def _apply_to_two(operator: str, left: float, right: float) -> float:
    if operator == "*":
        return left * right
    if operator == "/":
        return _divide(left, right)
    if operator == "mod":
        return left % right
    if operator == "rem":
        return math.fmod(left, right)
    if operator == "pow":
        return math.pow(left, right)
    if operator == "log":
        return math.log(left) / math.log(right)
    if operator == "atan2":
        return math.degrees(math.atan2(left, right))
    return _round(operator, left, abs(right))


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _round(strategy: str, value: float, step: float) -> float:
    if math.isinf(value):
        return value if step and math.isfinite(step) else math.nan
    remainder = math.fmod(value, step)
    if not remainder:
        return value
    inner = value - remainder
    outer = inner + math.copysign(step, value)
    lower, upper = min(inner, outer), max(inner, outer)
    if strategy == "nearest":
        return lower if value - lower < upper - value else upper
    if strategy == "to-zero":
        return inner
    return upper if strategy == "up" else lower


def calculate(token: Token, context: Context, type_: int, basis: float | None = None) -> float:
    """A value of that type, in px or degrees. Percentages are of `basis`, and invalid without one."""
    calculator = Calculator(context) if basis is None else Calculator(context, type_, basis)
    term = calculator.term(token)
    if term.type != type_:
        raise InvalidValueError
    return finite(term.value)
