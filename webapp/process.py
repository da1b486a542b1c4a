"""Settings of the whole process, for a server that reads photos in some threads and answers in others."""

import ctypes
import platform
import sys
import threading

# Reading a photo fills a core and a few hundred megabytes, so the whole server reads one at a time.
ONE_PHOTO_AT_A_TIME = threading.Lock()

_M_ARENA_MAX = -8


def tune_process() -> None:
    """Call it before any thread starts."""
    # After each SQLite call a page waits this long for a thread that is reading a photo. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    # glibc gives each thread its own heap, and each would keep the memory of the photos that it has read.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
