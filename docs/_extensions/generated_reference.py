"""Write docs/generated/: a page for each public module and for each command."""

import inspect
import re
import shutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

import typer
from sphinx.application import Sphinx

import exactrecall
from exactrecall.cli._registry import COMMAND_GROUPS, COMMANDS, create_app


def setup(app: Sphinx) -> None:
    """Register the extension."""
    app.connect("builder-inited", write_pages)


def write_pages(app: Sphinx) -> None:
    """Replace the generated pages."""
    modules = list(iter_public_modules(exactrecall))
    pages = {
        "api.rst": format_api_index(modules),
        "commands.rst": format_command_index(),
        **{f"api/{module.__name__}.rst": format_module(module) for module in modules},
        **{f"commands/{name}.rst": format_command(name, app.srcdir) for name in COMMANDS},
    }
    output_directory = app.srcdir / "generated"
    shutil.rmtree(output_directory, ignore_errors=True)
    for name, text in pages.items():
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (output_directory / name).write_text(text, encoding="utf-8")


def iter_public_modules(package: ModuleType) -> Iterator[ModuleType]:
    """Yield the modules under `package` that export functions or classes."""
    for name in package.__all__:
        module = import_module(f"{package.__name__}.{name}")
        if all(inspect.ismodule(getattr(module, member)) for member in module.__all__):
            yield from iter_public_modules(module)
        else:
            yield module


def format_api_index(modules: list[ModuleType]) -> str:
    """Return the page that lists `modules`."""
    names = [module.__name__ for module in modules]
    return (
        format_heading("Python API", "=")
        + "Import a module from the package, as in ``from exactrecall import kanerva``. The "
        "examples on a module's page use its names without a prefix.\n\n"
        + format_directive("autosummary::", names)
        + format_directive("toctree::", [":hidden:", "", *(f"api/{name}" for name in names)])
    )


def format_module(module: ModuleType) -> str:
    """Return the page of `module`: a table of its exports, then the docstring of each."""
    names = sorted(module.__all__, key=str.lower)
    page = format_heading(module.__name__.removeprefix("exactrecall."), "=")
    page += format_directive(f"automodule:: {module.__name__}", [])
    page += format_directive("autosummary::", [":signatures: none", "", *names])
    for name in names:
        value = getattr(module, name)
        if inspect.isclass(value):
            # Inherited methods are listed unless they come from a built-in type.
            builtins = [base.__name__ for base in value.__mro__ if not is_defined_here(base)]
            options = [":members:", f":inherited-members: {', '.join(builtins)}"]
            page += format_directive(f"autoclass:: {name}", options)
        elif callable(value):
            page += format_directive(f"autofunction:: {name}", [])
        else:
            page += format_directive(f"py:data:: {name}", [f":value: {value!r}"])
    return page


def is_defined_here(cls: type) -> bool:
    """Return whether exactrecall defines `cls`."""
    return cls.__module__.startswith("exactrecall.")


def format_command_index() -> str:
    """Return the page that lists the commands, grouped as in `exactrecall --help`."""
    page = format_heading("Commands", "=")
    page += (
        "Each page has the text of ``exactrecall COMMAND --help``. :doc:`/reference` gives the "
        "exit statuses and the rules for output files.\n\n"
    )
    for title, names in COMMAND_GROUPS.items():
        rows = [":widths: 1 4", ""]
        for name in names:
            summary = load_context(name).command.help.partition("\n")[0]
            rows += [f"* - :doc:`commands/{name}`", f"  - {escape_help(summary)}"]
        page += format_heading(title, "-") + format_directive("list-table::", rows)
        page += format_directive("toctree::", [":hidden:", "", *(f"commands/{n}" for n in names)])
    return page


def load_context(name: str) -> typer.Context:
    """Return the context in which typer formats the help of the command `name`."""
    return typer.Context(typer.main.get_command(create_app(name)).commands[name])


def find_example_pages(name: str, source_directory: Path) -> list[str]:
    """Return the manual's pages that run the command `name`, by decreasing number of examples."""
    pattern = re.compile(rf"^(?:\$ )?exactrecall {name}(?![\w-])", re.MULTILINE)
    example_counts = {
        path.stem: len(pattern.findall(path.read_text(encoding="utf-8")))
        for path in sorted(source_directory.glob("*.md"))
        if path.stem not in ("index", "benchmarks")
    }
    pages = [page for page, count in example_counts.items() if count]
    return sorted(pages, key=lambda page: -example_counts[page])


def format_command(name: str, source_directory: Path) -> str:
    """Return the page of the command `name`: its help, and links to examples."""
    context = load_context(name)
    usage = " ".join(["exactrecall", name, *context.command.collect_usage_pieces(context)])
    page = format_heading(name, "=") + format_directive("code-block:: text", ["", usage])
    page += f"{escape_help(context.command.help)}\n\n"
    if links := [f":doc:`/{stem}`" for stem in find_example_pages(name, source_directory)]:
        page += f"Examples: {'; '.join(links)}.\n\n"
    for kind in ("argument", "option"):
        parameters = (item for item in context.command.params if item.param_type_name == kind)
        if records := list(filter(None, (item.get_help_record(context) for item in parameters))):
            page += format_heading(f"{kind.capitalize()}s", "-")
            page += "".join(f"``{term}``\n   \\ {escape_help(text)}\n\n" for term, text in records)
    return page


def escape_help(text: str) -> str:
    """Return plain `text` as reStructuredText. Options and `quoted spans` become code."""
    parts = re.split(r"(`[^`]+`|(?<![\w-])--[a-z][\w-]*)", inspect.cleandoc(text))
    parts[::2] = [re.sub(r"[\\*|_`]", r"\\\g<0>", part) for part in parts[::2]]
    parts[1::2] = [rf"\ ``{part.strip('`')}``\ " for part in parts[1::2]]
    return "".join(parts)


def format_heading(title: str, underline: str) -> str:
    """Return a reStructuredText heading."""
    return f"{title}\n{underline * len(title)}\n\n"


def format_directive(head: str, lines: list[str]) -> str:
    """Return the directive `head`, with `lines` as its options and content."""
    separator = "" if lines and lines[0].startswith(":") else "\n"
    return f".. {head}\n{separator}" + "".join(f"   {line}\n" for line in lines) + "\n"
