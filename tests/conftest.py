import pytest


@pytest.fixture(autouse=True, scope="session")
def single_blas_thread():
    """The references' dense algebra is small, and a second thread only busy-waits."""
    from mirrorlake.threads import limit_blas_threads

    with limit_blas_threads():
        yield
