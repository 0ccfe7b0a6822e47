"""The matrices M and W_in, which the reservoirs of a sweep share."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mirrorlake.checks import Array

if TYPE_CHECKING:
    import netCDF4

    from mirrorlake.config.specs import ReservoirSpec
    from mirrorlake.kernels.sparse import SlicedEllpack


@dataclass(frozen=True, eq=False)
class Network:
    """M at spectral radius 1, as the three arrays of CSR, and W_in. All are read-only."""

    indptr: NDArray[np.integer]
    indices: NDArray[np.integer]
    data: Array
    input_weights: Array
    # M and W_in in the kernels' format, by lane count and precision.
    ellpack_cache: dict[tuple[int, type], tuple["SlicedEllpack", "SlicedEllpack"]] = field(
        default_factory=dict, repr=False
    )
    radius: float = 1.0  # Of a user's M, before it was scaled.

    def __post_init__(self) -> None:
        for part in (self.indptr, self.indices, self.data, self.input_weights):
            part.flags.writeable = False
        # The kernels have no bounds checks, so the indices of a corrupt file must be rejected here.
        size = len(self.input_weights)
        if not (
            len(self.indptr) == size + 1
            and self.indptr[0] == 0
            and self.indptr[-1] == len(self.indices) == len(self.data)
            and (np.diff(self.indptr) >= 0).all()
            and ((self.indices >= 0) & (self.indices < size)).all()
        ):
            raise ValueError(f"the adjacency is not a valid CSR matrix of size {size}")

    @cached_property
    def kernel_indices(self) -> NDArray[np.intp]:
        """Each neuron's index in the kernels. Sorting the rows by length minimises the padding."""
        return np.argsort(np.argsort(np.diff(self.indptr), kind="stable"))

    def to_variables(self) -> dict[str, tuple[tuple[str, ...], np.ndarray]]:
        """The matrices as variables of a netCDF file."""
        return {
            "adjacency_indptr": (("row_boundary",), self.indptr),
            "adjacency_indices": (("connection",), self.indices),
            "adjacency_data": (("connection",), self.data),
            "input_weights": (("neuron", "variable"), self.input_weights),
        }

    @classmethod
    def from_variables(cls, file: "netCDF4.Dataset | Mapping[Hashable, np.ndarray]") -> "Network":
        indptr, indices, data = (file[f"adjacency_{part}"][:] for part in ("indptr", "indices", "data"))
        has_radius = "adjacency_radius" in getattr(file, "variables", file)
        radius = float(file["adjacency_radius"][...]) if has_radius else 1.0
        return cls(indptr, indices, data, file["input_weights"][:], radius=radius)


def resolve_rho(spec: "ReservoirSpec", network: Network) -> dict[str, Any]:
    """Return the settings of `spec`. If ρ is left out, a user's M keeps its own spectral radius."""
    return vars(spec) | ({"rho": network.radius} if spec.rho is None else {})
