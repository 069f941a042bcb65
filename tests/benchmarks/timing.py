"""Measures the time of a function call, and the time and memory of a process."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    wall_seconds: float
    # User and system time of all threads and child processes.
    cpu_seconds: float

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.wall_seconds + other.wall_seconds, self.cpu_seconds + other.cpu_seconds)


@dataclass(frozen=True)
class ProcessResult(Timing):
    peak_gigabytes: float
    stdout: bytes


def get_cpu_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def time_call[Result](function: Callable[[], Result]) -> tuple[Result, Timing]:
    """Calls `function`, and returns its result and its timing."""
    wall_start, cpu_start = time.perf_counter(), get_cpu_seconds()
    result = function()
    return result, Timing(time.perf_counter() - wall_start, get_cpu_seconds() - cpu_start)


def time_process(*arguments: object, cwd: Path | None = None) -> ProcessResult:
    """Runs the command `arguments` under GNU `time`, with standard output redirected to a file.

    Exits with the command's standard error if the command fails.
    """
    command = [str(argument) for argument in arguments]
    with tempfile.TemporaryDirectory() as directory:
        memory_path, stdout_path = Path(directory, "memory"), Path(directory, "stdout")
        # The peak memory of a direct child would include the memory of this process.
        timed_command = ["time", "--format=%M", f"--output={memory_path}", *command]
        with stdout_path.open("wb") as stdout:
            process, timing = time_call(
                lambda: subprocess.run(
                    timed_command, cwd=cwd, stdout=stdout, stderr=subprocess.PIPE
                )
            )
        if process.returncode != 0:
            status = f"`{shlex.join(command)}` exited with status {process.returncode}"
            sys.exit(f"{status}:\n{process.stderr.decode()}")
        peak_gigabytes = int(memory_path.read_text()) * 1024 / 1e9
        return ProcessResult(
            timing.wall_seconds, timing.cpu_seconds, peak_gigabytes, stdout_path.read_bytes()
        )
