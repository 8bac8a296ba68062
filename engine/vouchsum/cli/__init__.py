"""The `vouchsum` command. Each module of `commands` is imported on demand."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from vouchsum.cli.errors import handle_cli_errors

if TYPE_CHECKING:
    import typer

# Each name is a module of `commands` whose `app` defines the command or group of that name.
COMMANDS = [
    "summarize",
    "verify",
    "inspect",
    "compress",
    "deidentify",
    "export",
    "insights",
    "promises",
    "search",
    "scenario",
    "rules",
    "eval",
    "tune",
    "calibrate",
    "reroute",
    "models",
    "monitor",
    "canary",
    "audit",
    "store",
    "serve",
    "worker",
    "mcp",
    "token",
]


def build_app(command_names: Sequence[str]) -> typer.Typer:
    import typer  # imported late, so that `main` handles a Ctrl-C during start-up

    app = typer.Typer(
        help="Verified, evidence-bound summaries of customer conversations.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in command_names:
        app.add_typer(import_module(f"vouchsum.cli.commands.{name}").app)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # print "?" for an unencodable character
        sys.stdout.reconfigure(errors="replace")
    # NumPy would start one thread per core of the host, whatever the container's CPU quota.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # the final collection of spaCy's objects would take 0.4 s
    invoked_commands = [name for name in sys.argv[1:2] if name in COMMANDS]
    with handle_cli_errors():
        build_app(invoked_commands or COMMANDS)(prog_name="vouchsum")
