"""BLAS on one thread while a query runs. Its matrices are small, and idle BLAS threads spin on DuckDB's cores."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)
_lock, _limit = Lock(), ExitStack()
_queries: list[object] = []


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit is the whole process's, so the first of several queries sets it and the last one lifts it."""
    with _lock:
        if not _queries:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _queries.append(None)
    try:
        yield
    finally:
        with _lock:
            _queries.pop()
            if not _queries:
                _limit.close()
