# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, auto_pickle=False, autotestdict=False
"""The compiled core. It reports where input is bad; the Python layer owns the messages."""

cimport cython
from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit, count_bits, highest_bit, lowest_bit

include "table.pxi"
include "text.pxi"
include "one_hand.pxi"
include "kernels.pxi"
include "random.pxi"
include "keeps.pxi"
include "planning.pxi"
include "setup.pxi"
include "picking.pxi"
include "lanes.pxi"
include "stub.pxi"
include "sampling.pxi"
include "enumeration.pxi"
include "pairs.pxi"
include "files.pxi"
include "pokerkit.pxi"
