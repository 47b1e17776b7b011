import numpy  # noqa: F401
from threadpoolctl import threadpool_limits

from fusedb import blas


def threads():
    return {library["num_threads"] for library in blas._libraries().select(user_api="blas").info()}


def test_queries_that_overlap_leave_the_users_threads_as_they_were():
    with threadpool_limits(2, "blas"):
        first, second = blas.one_thread(), blas.one_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}
