"""Measure workloads beside their peers, and print Markdown tables.

The exit status is 1 if a result differs from the peer's. Progress goes to stderr.
"""

import argparse
import compileall
import importlib
import multiprocessing
import random
import sys
import time
from dataclasses import replace
from pathlib import Path

from harness import MAX_REPEATS, measure_row
from published import SECTIONS

ROOT = Path(__file__).parents[2]
TOPICS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))
HEADER = (
    "| Work | Size | Ours | Peer | Peer's time | Ratio | Peak MB | Time at 10x size |\n"
    "|---|---|--:|---|--:|--:|--:|--:|"
)


def format_duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def format_ratio(ratio):
    return f"{ratio:,.0f}x" if ratio >= 9.95 else f"{ratio:#.2g}x"


def format_row(row, measurement):
    peer_cells = ["", "", ""]
    if row.peer:
        ratio = measurement.peer_seconds / measurement.seconds
        peer_cells = [row.peer_name, format_duration(measurement.peer_seconds), format_ratio(ratio)]
    if not measurement.is_correct:
        peer_cells[-1] = "RESULTS DIFFER"
    cells = [
        row.name,
        row.size,
        format_duration(measurement.seconds),
        *peer_cells,
        f"{measurement.megabytes:.0f}",
        format_ratio(measurement.growth) if measurement.growth else "",
    ]
    return f"| {' | '.join(cells)} |"


def load_topic_rows(topic):
    return importlib.import_module(f"bench_{topic}").ROWS


def load_published_rows(heading):
    """Return the rows of the page's section `heading`, under their names on the page."""
    rows = []
    for title, topic, name, size in SECTIONS[heading]:
        matches = [row for row in load_topic_rows(topic) if row.name == name and size in row.size]
        if len(matches) != 1:
            raise LookupError(f"{len(matches)} rows of {topic} match {name!r} and {size!r}")
        rows.append(replace(matches[0], name=title))
    return rows


def run_section(heading, options):
    """Print one table, and exit with status 1 if a result differs from the peer's."""
    rows = load_published_rows(heading) if options.published else load_topic_rows(heading)
    if rows := [row for row in rows if options.match in row.name]:
        print(f"\n## {heading}\n\n{HEADER}", flush=True)
    are_all_correct = True
    for row in rows:
        start = time.perf_counter()
        measurement = measure_row(row, options.seed, options.repeats)
        are_all_correct &= measurement.is_correct
        print(format_row(row, measurement), flush=True)
        if not sys.stdout.isatty():
            print(f"{row.name}: measured in {time.perf_counter() - start:.0f} s", file=sys.stderr)
    sys.exit(not are_all_correct)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    parser.add_argument("--published", action="store_true", help="the rows of docs/benchmarks.md")
    parser.add_argument("--match", default="", help="only rows whose name contains this")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--repeats", type=int, default=MAX_REPEATS, help="the most calls per side")
    options = parser.parse_args()
    if unknown := set(options.topics) - set(TOPICS):
        parser.error(f"no such topic: {', '.join(sorted(unknown))}")
    if options.published and options.topics:
        parser.error("--published takes no TOPIC; select its rows with --match")
    if options.repeats < 1:
        parser.error(f"--repeats must be at least 1, not {options.repeats}")
    for directory in ("src", "proofs"):  # as pip does for an installed package
        compileall.compile_dir(ROOT / directory, quiet=1)
    print(f"Inputs were drawn with seed {options.seed}.", flush=True)
    has_failed = False
    for heading in SECTIONS if options.published else options.topics or TOPICS:
        # One process for each table, so that its imports do not slow the next table's forks.
        process = multiprocessing.get_context("fork").Process(
            target=run_section, args=(heading, options)
        )
        process.start()
        process.join()
        has_failed |= process.exitcode != 0
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
