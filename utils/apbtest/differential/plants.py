"""Bugs to plant in APB's output, to show that the test catches them."""

import re
from collections.abc import Callable

# The `<=` of an alias test, with the element width in the next buffer's name.
ALIAS_TEST = re.compile(r"<=(?=[\s\\]*\(long long\)[\s(&]*(?:s->)?[fiu](\d+)_\d)")
MAP = re.compile(r"\bmap\(")


def loosen_guards(text: str) -> str:
    """Lets ranges that share one element pass as disjoint."""
    return ALIAS_TEST.sub(lambda test: f"- {int(test[1]) // 8} <=", text)


def _shorten_clause(rest: str) -> str:
    """Shortens the sections of the clause whose arguments start `rest`."""
    result = ""
    depth = open_ternaries = 0
    in_first_dimension = in_length = False
    for position, character in enumerate(rest):
        if character in "([":
            if depth == 0:
                in_first_dimension = character == "[" and not result.endswith("]")
            depth += 1
        elif character in ")]":
            depth -= 1
            if depth < 0:
                return result + rest[position:]
            if depth == 0 and in_length:
                result += ") - 1"
                in_length = False
        result += character
        if depth == 1 and in_first_dimension:
            if character == "?":
                open_ternaries += 1
            elif character == ":" and open_ternaries:
                open_ternaries -= 1
            elif character == ":":
                result += "("
                in_length = True
    return result


def shorten_maps(text: str) -> str:
    """Makes each mapped section one shorter in its first dimension."""
    before, *clauses = MAP.split(text)
    return "map(".join([before, *map(_shorten_clause, clauses)])


PLANTS: dict[str, Callable[[str], str]] = {"guard": loosen_guards, "map": shorten_maps}
