"""Lets `python -m modbot` stand in for the console script."""

from modbot.cli import main

raise SystemExit(main())
