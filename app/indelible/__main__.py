import sys

from indelible.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        # The bundle has no Python to start a second process with, so it starts itself.
        multiprocessing.freeze_support()
    sys.exit(main())
