"""Lets `python -m supertrooper` run the command line."""

from supertrooper.cli import main

if __name__ == "__main__":
    main()
