import pytest

from badugi import _core


@pytest.fixture(params=["portable", "avx2"])
def each_kernel(request):
    if request.param == "avx2" and not _core.has_avx2():
        pytest.skip("this processor lacks AVX2")
    before = _core.uses_avx2()
    _core.use_avx2(request.param == "avx2")
    yield request.param
    _core.use_avx2(before)
