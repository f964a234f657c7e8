"""The list of commands, and the typer application that runs them.

A command is a module of `cli/commands/`. The module's docstring is its help, and its function
`run_command` declares its arguments.
"""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import exactrecall
from exactrecall.cli._guard import guard_command
from exactrecall.cli._latex_options import add_latex_options

COMMAND_GROUPS = {
    "Check a paper": ("verify", "explain", "check-equation", "check-table", "conjecture"),
    "Generate a paper's files": ("tabulate", "tables", "report"),
    "Combinatorics of the binary cube": (
        "coefficient",
        "shells",
        "krawtchouk",
        "hadamard",
        "walsh",
        "parity",
    ),
    "Activation rules and their inverses": (
        "kanerva",
        "inverses",
        "kanerva-theory",
        "cube-rule",
        "census",
        "scd",
        "radial",
        "bessel-zeros",
    ),
    "Memories": ("recall", "hopfield", "winner", "shift"),
}
COMMANDS = tuple(name for names in COMMAND_GROUPS.values() for name in names)


class _GroupedCommands(TyperGroup):
    """Lists the commands by purpose in `--help`, each with its whole summary."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, names in COMMAND_GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), _read_summary(name)) for name in names])


def create_app(command_name: str | None) -> typer.Typer:
    """Return the application in which `command_name` can be run. Only that command is imported."""
    app = typer.Typer(
        cls=_GroupedCommands,
        callback=_declare_global_options,
        help=(
            "Check the equations, tables and claims of a paper with exact and certified "
            "arithmetic, and compute with associative memories.\n\n"
            "Two papers are bundled: danforth1991, a report on sparse distributed memory, and "
            "cns187, a problem sheet on Hopfield networks. 'EQ 68' and 'Figure 8' refer to the "
            "report."
        ),
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in COMMANDS:
        if name == command_name:
            module = import_module(f"exactrecall.cli.commands.{_get_module_name(name)}")
            command = add_latex_options(name, guard_command(module.run_command))
            app.command(name, help=module.__doc__)(command)
        else:  # registered so that a misspelled name gets a suggestion
            app.command(name)(lambda: None)
    return app


def _get_module_name(command_name: str) -> str:
    return command_name.replace("-", "_")


def _read_summary(command_name: str) -> str:
    """Return the first line of a command's help, without importing its module."""
    import pydoc

    path = Path(__file__).with_name("commands") / f"{_get_module_name(command_name)}.py"
    return pydoc.synopsis(str(path)) or ""


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"exactrecall {exactrecall.__version__}")
        raise typer.Exit


def _declare_global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Declare the options that precede a command."""
