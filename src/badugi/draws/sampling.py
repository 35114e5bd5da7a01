"""Sampling a spot. The tasks depend on the job alone, so one seed gives one answer anywhere."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate, count
from math import ceil
from operator import add
from typing import NamedTuple

import numpy as np

from .._arguments import stream_seed
from .._core.draws.planning import planned_keeps
from .._core.draws.sampling import sample_deals
from .._core.draws.setup import COLUMNS, Counted, Setup
from ..hands import WORST_RANK
from .dealing import cannot_be_dealt, plan_for
from .demand import most_by_draw
from .methods import Method
from .spots import Spot
from .tallies import Tally
from .workers import results_in_order

TARGET_ERROR = 0.0005

_FEWEST_BATCHES = 64  # for an error that can be trusted, where only whole batches are independent
_LEAST_SHARE = 3e-4  # that so many batches are sure to meet: about 40 times
# Sizes of a task, in steps of about a nanosecond: enough to be worth sending, and few enough
# for Ctrl-C to be felt.
_SHORT_TASK, _LONG_TASK = 1 << 21, 1 << 25
_LONG_JOB = 1 << 36  # a minute or two


@dataclass(frozen=True)
class Job:
    """What to count: each seat's SHARES, final RANKS, or the shares of all first KEEPS."""

    spot: Spot
    counted: Counted
    payoffs: bytes = b""  # for KEEPS: what each final rank is worth, to plan later draws by


class Task(NamedTuple):
    """A piece of a job, with all that another machine needs."""

    job: Job
    key: bytes
    deals: int
    batch: int


def sample(job: Job, method: Method) -> Tally:
    """Play `method.samples` deals or, with none given, until every error meets the target."""
    batch, per_task, most = _sizes(job, method.samples)
    if method.executor is None:
        _setup(job)  # once, and not in each thread
    done, expected = 0, method.samples or 2 * per_task

    def tasks_left() -> int:
        return ceil((expected - done) / per_task)

    tasks = (
        Task(job, stream_seed(method.key, number), min(per_task, most - start), batch)
        for number, start in enumerate(range(0, most, per_task))
    )
    results = results_in_order(run_task, tasks, tasks_left, method.threads, method.executor)
    with closing(results):
        for tally in accumulate(results):
            done, expected = tally.deals, method.samples or min(_deals_needed(tally), most)
            method.progress(done, expected)
            if done == expected:
                break
    if not tally.weight:
        raise cannot_be_dealt("deals that fit them all are too rare for so few samples")
    if plan_for(job.spot).least_share < _LEAST_SHARE:
        warnings.warn(
            "these ranges fit together only through holdings of tiny weight. Sampling can miss "
            "some such deals, and be off by more than its error. Raise the smallest weights.",
            RuntimeWarning,
            stacklevel=4,
        )
    elif method.samples is None and _deals_needed(tally) > tally.deals:
        warnings.warn(
            f"these ranges are slow to deal, so sampling stopped with an error of "
            f"{tally.std_errors().max():.2g}. Give samples to go on for longer.",
            RuntimeWarning,
            stacklevel=4,
        )
    return tally


def _deals_needed(tally: Tally) -> int:
    if tally.batches < _FEWEST_BATCHES:
        return tally.deals * _FEWEST_BATCHES // tally.batches + 1
    excess = float(tally.std_errors().max()) / TARGET_ERROR
    if not tally.weight or excess <= 1:
        return tally.deals
    return ceil(tally.deals * excess * excess) + 1


def _sizes(job: Job, samples: int | None) -> tuple[int, int, int]:
    """The deals in a batch, in a task, and at most in the job."""
    plan = plan_for(job.spot)
    batch = plan.batch
    if plan.stages and samples:
        batch = min(batch, ceil(samples / _FEWEST_BATCHES))
    batch_steps = batch * _steps_a_deal(job) + plan.steps(batch)
    all_steps = batch_steps * (samples or 0) / batch
    task_steps = min(max(all_steps / 256, _SHORT_TASK), _LONG_TASK)
    batches = ceil(task_steps / batch_steps)
    most_tasks = ceil(_LONG_JOB / (batches * batch_steps))
    return batch, batch * batches, samples or batch * batches * most_tasks


def _steps_a_deal(job: Job) -> int:
    """Two steps for each turn and showdown. A turn at a real stub takes ten."""
    seats, turns = len(job.spot.seats), job.spot.draws + 1
    keeps = 16 if job.counted == Counted.KEEPS else 0
    if _draw_limits(job) is None:  # everybody plays again for each keep
        return 10 * seats * turns * max(keeps, 1)
    return 2 * (seats + keeps) * turns


def run_task(task: Task) -> Tally:
    """Play one task's deals."""
    return reduce(add, _tallies(task))


def _tallies(task: Task) -> Iterator[Tally]:
    """One for each batch of deals that depend on each other, or one for all."""
    job, plan = task.job, plan_for(task.job.spot)
    rows = {Counted.RANKS: WORST_RANK + 1, Counted.KEEPS: 16}.get(job.counted, len(job.spot.seats))
    setup, limits = _setup(job), _draw_limits(job)
    seeds = (stream_seed(task.key, stream) for stream in count())
    counts = np.zeros((rows, COLUMNS))
    batch = task.batch if plan.seats else task.deals
    for start in range(0, task.deals, batch):
        deals = min(batch, task.deals - start)
        picked, weight = plan.deal(deals, seeds)
        if weight:
            sample_deals(setup, job.counted, picked, deals, next(seeds), limits, counts)
        if plan.stages:
            yield Tally.of_batch(counts, deals, weight)
            counts = np.zeros_like(counts)
    if not plan.stages:
        yield Tally.of_deals(counts, task.deals)


@lru_cache(maxsize=4)
def _draw_limits(job: Job) -> bytes | None:
    """The most cards that each seat takes at each draw, if the stub has that many."""
    limits = [most_by_draw(job.spot, seat) for seat in job.spot.seats]
    if job.counted != Counted.SHARES and len(limits) > 1:  # the first seat is advised
        limits[0] = [4 if job.counted == Counted.KEEPS else 0] * job.spot.draws
    flat = bytes(cards for seat in limits for cards in seat)
    return flat if sum(flat) <= job.spot.stub_size else None


@lru_cache(maxsize=4)
def _setup(job: Job) -> Setup:
    spot = job.spot
    if not job.payoffs:
        return spot.setup()
    payoffs = np.frombuffer(job.payoffs)
    plan, _ = planned_keeps(payoffs, spot.seats[0].held, spot.unseen, spot.draws - 1)
    return spot.setup(plan)
