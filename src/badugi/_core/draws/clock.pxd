# Counting the steps of a long job, and reporting them now and then.

from cpython.object cimport PyObject
from libc.stdint cimport int64_t


cdef enum:
    STEPS_A_TICK = 1 << 20


cdef struct Clock:
    int64_t steps
    PyObject* tick


cdef inline int call_tick(Clock* clock) except -1 with gil:
    """Report progress, which also gives Python its chance to act on Ctrl-C."""
    (<object>clock.tick)(clock.steps)
    return 0


cdef inline int step(Clock* clock) except -1 nogil:
    clock.steps += 1
    return call_tick(clock) if clock.steps % STEPS_A_TICK == 0 else 0
