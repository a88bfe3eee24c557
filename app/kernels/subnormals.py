"""Counting results below 2.2e-308 as zero.

An x86 processor takes many times longer over such numbers, and the work limit cannot see that.
"""

import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.extending import intrinsic

from app.kernels.compiled import compiled

FLUSH_TO_ZERO = 1 << 15  # in the thread's MXCSR register
CAN_FLUSH = platform.machine().lower() in ("x86_64", "amd64") and not vars(config)["DISABLE_JIT"]


def _exchange_typed(context: Any, flag: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        slot = builder.alloca(word)
        address = builder.bitcast(slot, pointer)
        shape = ir.FunctionType(ir.VoidType(), [pointer])
        read, write = (
            builder.module.declare_intrinsic(f"llvm.x86.sse.{name}", fnty=shape)
            for name in ("stmxcsr", "ldmxcsr")
        )
        builder.call(read, [address])
        before = builder.load(slot)
        builder.store(builder.or_(builder.and_(before, word(~FLUSH_TO_ZERO)), arguments[0]), slot)
        builder.call(write, [address])
        return builder.and_(before, word(FLUSH_TO_ZERO))

    return types.int32(types.int32), generate


_exchange = intrinsic(_exchange_typed)


@compiled
def _set_flag(flag: int) -> int:
    """Set or clear the flag, and return what it was."""
    return int(_exchange(flag))


@contextmanager
def flushed() -> Iterator[None]:
    """Only results are flushed: a number that is given stays as it is until it is multiplied."""
    before = _set_flag(FLUSH_TO_ZERO) if CAN_FLUSH else None
    try:
        yield
    finally:
        if before is not None:
            _set_flag(before)
