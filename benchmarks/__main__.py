"""Times every command and Python interface as a whole process, on a large made-up input and on a tenth of it."""

import argparse
import tempfile
from contextlib import chdir
from pathlib import Path

from made_up import CONTRACT
from timing import compile_remit, print_heading, print_row, timed
from workloads import WORKLOADS


def measure(prepare, size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("remit.yaml").write_text(CONTRACT)
        return timed(prepare(size), folder)


def main():
    parser = argparse.ArgumentParser("python benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows whose title has one of these")
    parser.add_argument(
        "--once", type=int, metavar="SIZE", help="run each row at this size alone, to see that it works"
    )
    options = parser.parse_args()
    compile_remit()
    print_heading("Work", "Input", "A tenth, s", "All, s", "CPU, s", "MB")
    for title, unit, size, prepare in WORKLOADS:
        if options.words and not any(word in title for word in options.words):
            continue
        size = size and (options.once or size)
        small = f"{measure(prepare, size // 10).seconds:.2f}" if size and not options.once else ""
        large = measure(prepare, size)
        figures = f"{large.seconds:.2f}", f"{large.processor_seconds:.2f}", f"{large.megabytes:.0f}"
        print_row(title, f"{size:,} {unit}" if size else "", small, *figures)


if __name__ == "__main__":
    main()
