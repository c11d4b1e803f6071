"""A cap on the memory of a forked command, counted from what it has inherited."""

import psutil

ROOM_MIB = 96


def leave_little_room():
    process = psutil.Process()
    most = process.memory_info().data + ROOM_MIB * 2**20
    process.rlimit(psutil.RLIMIT_DATA, (most, most))
