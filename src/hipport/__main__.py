"""The program. What is set here is right for a process of our own, but not for a caller of the API."""

import gc
import sys


def run() -> None:
    # A short `with-rocm` comes here for each file that it compiles, so this waits for no other import.
    if sys.argv[1:2] == ["with-rocm"] and sys.argv[2:]:
        from hipport.buildsys.installed_glue import with_rocm

        sys.exit(with_rocm(sys.argv[2], sys.argv[3:]))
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
