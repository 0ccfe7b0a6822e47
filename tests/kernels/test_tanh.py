import numpy as np
import pytest

from mirrorlake.kernels.compiler import compile_kernel
from mirrorlake.kernels.tanh import tanh
from mirrorlake.kernels.vector import WIDTH, load_vector, store_vector


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_tanh_is_accurate_and_odd_everywhere(dtype):
    @compile_kernel
    def apply_tanh(x):
        for i in range(0, x.size, WIDTH):
            store_vector(x, i, tanh(load_vector(x, i)))

    magnitudes = np.geomspace(float(np.finfo(dtype).tiny) * 1e4, float(np.finfo(dtype).max) / 2, 3998)
    x = np.concatenate([magnitudes, np.linspace(-21, 21, 40_000), [np.inf, np.nan]]).astype(dtype)
    y, mirrored = x.copy(), -x
    apply_tanh(y)
    apply_tanh(mirrored)
    np.testing.assert_allclose(y, np.tanh(x.astype(float)), rtol=4 * np.finfo(dtype).eps)
    np.testing.assert_array_equal(y, -mirrored)
    assert np.nanmax(np.abs(y)) == 1
