"""The built-in examples, each worked once for all the tests that only read it."""

from functools import cache

import tracer

loaded = cache(tracer.load)
