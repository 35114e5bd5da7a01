import pytest

from badugi._core.dispatch import all_kernels, kernel, kernels, use_kernel


@pytest.fixture(params=all_kernels())
def each_kernel(request):
    if request.param not in kernels():
        pytest.skip(f"this processor lacks the {request.param} kernel")
    before = kernel()
    use_kernel(request.param)
    yield request.param
    use_kernel(before)
