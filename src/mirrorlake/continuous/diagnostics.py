"""The warnings of training, which the API and the workflow share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

MAX_DECAY_TIMES = 100  # The check for forgetting ends after this many 1/γ, which bounds its cost.


class Fit(NamedTuple):
    size: int
    rho: float
    t_listen: float
    row_count: int
    forgets_start: bool


def iterate_warnings(fits: Sequence[Fit]) -> Iterator[str]:
    """Yield one message for each kind of problem, however many fits have it."""

    def describe_share(affected: list[Fit]) -> str:
        return f" (the first of {len(affected)} such fits in {len(fits)})" * (len(fits) > 1)

    if affected := [x for x in fits if x.row_count < x.size]:
        yield (
            f"only {affected[0].row_count} rows after t_listen = {affected[0].t_listen:g} are fitted, fewer than the "
            f"{affected[0].size} neurons{describe_share(affected)}. Train for longer, or lower size."
        )
    if affected := [x for x in fits if not x.forgets_start]:
        yield (
            f"the reservoir with rho = {affected[0].rho:g} does not forget its start within t_listen = "
            f"{affected[0].t_listen:g}, or {MAX_DECAY_TIMES}/gamma if that is less{describe_share(affected)}. "
            "Lower rho, or raise sigma or t_listen."
        )
