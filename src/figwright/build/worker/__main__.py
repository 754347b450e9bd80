"""A worker process: it takes pickled tasks on standard input and answers on standard output."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
from typing import Any, BinaryIO


def main() -> None:
    # Ctrl-C is for the build, which then ends its workers. The slow import comes after, for that reason.
    signal.signal(signal.SIGINT, lambda *_: None)
    # Looking for cycles among the modules as they load is a fifth of a worker's start.
    gc.set_threshold(100_000)
    from figwright.build.worker import tasks

    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A kind may read and print as it likes without touching the channel.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.set_int_max_str_digits(0)
    os.register_at_fork(after_in_child=lambda: _leave_channel(answers))
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    while True:
        task, job, arguments = waiting.get()
        answer = tasks.perform(task, job, arguments)
        sys.stderr.flush()
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # The build was killed just now.


def _leave_channel(answers: BinaryIO) -> None:
    """A process that a kind forks must end on Ctrl-C, and must not keep the build waiting for an answer."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.dup2(2, answers.fileno(), inheritable=False)


def _listen(requests: BinaryIO, waiting: queue.SimpleQueue[Any]) -> None:
    """The channel closes if the build is killed, and the worker then ends, even in mid-task."""
    try:
        while True:
            waiting.put(pickle.load(requests))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
