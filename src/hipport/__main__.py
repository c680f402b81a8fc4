"""The program. What is set here is right for a process of our own, but not for a caller of the API."""

import gc
import sys


def run() -> None:
    # A run makes millions of objects and few cycles, so the collector's default pace only costs time.
    gc.set_threshold(200_000, 5, 5)
    if sys.argv[1:2] == ["check"]:
        from hipport.cli.replay import replay_or_watch

        replay_or_watch()
    from hipport.cli.main import main  # Only now, since that holds for imports too.

    try:
        main(prog_name="hipport")
    finally:
        gc.freeze()  # Spares a last collection on the way out.


if __name__ == "__main__":
    run()
