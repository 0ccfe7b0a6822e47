"""The names of a signal's variables. Imports no numerical library."""

from collections.abc import Sequence


def name_variables(variable_count: int) -> list[str]:
    return [f"x{i + 1}" if variable_count > 3 else "xyz"[i] for i in range(variable_count)]


def select_slice_variables(variables: Sequence[str] | None, variable_count: int) -> list[int]:
    """Return the indices of the two variables that span a slice of basins."""
    names = name_variables(variable_count)
    selected = list(variables or (names[0], names[-1]))
    if len(set(selected) & set(names)) < 2:
        raise ValueError(f"variables must be two of {', '.join(names):.60}, got {selected}")
    return list(map(names.index, selected))
