"""Running tasks here, on threads or on an executor, with the results always in task order."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from itertools import chain, islice
from typing import TypeVar

from ..errors import BadugiError

Task = TypeVar("Task")
Result = TypeVar("Result")

# An executor does not say how many workers it has. This many tasks keep a large cluster busy.
_IN_FLIGHT = 256


def results_in_order(
    work: Callable[[Task], Result],
    tasks: Iterator[Task],
    tasks_left: Callable[[], int],
    threads: int,
    executor: Executor | None,
) -> Generator[Result, None, None]:
    """The result of each task. Work runs ahead by no more than `tasks_left` expects to need."""
    if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
        raise BadugiError(
            "executor cannot be an InterpreterPoolExecutor, since NumPy does not load in a "
            "subinterpreter. Use a ProcessPoolExecutor, or threads: they run side by side."
        )
    if executor is not None:
        yield from _on_executor(work, tasks, lambda: min(tasks_left(), _IN_FLIGHT), executor)
    elif threads == 1 or tasks_left() == 1:
        yield from map(work, tasks)
    else:
        # The threads live for this call alone, which makes `fork` safe.
        with ThreadPoolExecutor(threads) as pool:
            yield from _on_executor(work, tasks, lambda: min(tasks_left(), 2 * threads), pool)


def _on_executor(
    work: Callable[[Task], Result],
    tasks: Iterator[Task],
    ahead: Callable[[], int],
    executor: Executor,
) -> Generator[Result, None, None]:
    unfinished: deque[Task] = deque()
    futures: deque[Future[Result]] = deque()
    try:
        while True:
            for task in islice(tasks, max(0, max(1, ahead()) - len(futures))):
                unfinished.append(task)
                futures.append(executor.submit(work, task))
            if not futures:
                return
            while not wait([futures[0]], timeout=0.2).done and not futures[0].cancelled():
                pass  # on Windows, Ctrl-C is felt only between waits
            result = futures.popleft().result()
            unfinished.popleft()
            yield result
    except BrokenExecutor as error:
        # A process pool that has lost a worker takes no more tasks. The answer is the same here.
        warnings.warn(
            f"the executor broke, so the rest of the work is done in this process: {error}",
            RuntimeWarning,
            stacklevel=2,
        )
        yield from map(work, chain(unfinished, tasks))
    finally:
        for future in futures:
            future.cancel()
