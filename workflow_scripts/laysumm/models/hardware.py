"""Which device and number format to compute in."""

import ctypes
import os
import platform

import torch

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def reuse_freed_memory() -> None:
    """glibc hands each large tensor's pages back to the system, and faulting them in again slows every step."""
    # oneDNN keeps a kernel for each of 1,024 shapes. Packed batches seldom repeat one, so that only fills the heap.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "64")
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, -1)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def cache_budget() -> int:
    """The bytes that one batch's attention caches may take."""
    return torch.cuda.get_device_properties().total_memory // 4 if torch.cuda.is_available() else 2 << 30


def compute_dtype(precision: str) -> torch.dtype:
    """`auto` is bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if precision != "auto":
        return {"float32": torch.float32, "bfloat16": torch.bfloat16}[precision]
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def autocast(precision: str) -> torch.autocast:
    return torch.autocast(best_device().type, torch.bfloat16, enabled=compute_dtype(precision) == torch.bfloat16)
