"""A worker process: it takes pickled tasks on standard input and answers on standard output."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

lazy from figwright.build.worker import tasks


def main() -> None:
    # A worker is not in the terminal's foreground, where "stty tostop" would stop it at its first print.
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    # Looking for cycles among the modules as they load is a fifth of a worker's start.
    gc.set_threshold(100_000)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A kind may read and print as it likes without touching the channel.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.set_int_max_str_digits(0)
    # A process that a kind forks must not keep the build waiting for an answer.
    os.register_at_fork(after_in_child=lambda: os.dup2(2, answers.fileno(), inheritable=False))
    with suppress(EOFError, BrokenPipeError):
        while True:
            answer = tasks.perform(*pickle.load(requests))
            sys.stderr.flush()
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)  # The build has gone.


if __name__ == "__main__":
    main()
