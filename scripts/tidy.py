#!/usr/bin/env python3
"""Run clang-tidy over every C++ source file that git tracks, or over those named.

Nearly all of clang-tidy's time goes to the library headers, and it goes there again for each file. So the usual ones
are precompiled, and files of one folder that share their flags are joined and checked as one. A file that draws a
complaint there, be it a finding or only a private name that a neighbour has too, is checked again alone, and that
verdict is the one that counts.
"""

import argparse
import bisect
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Flags = tuple[str, ...]
USUAL_HEADERS = (
    "algorithm array chrono cmath filesystem fstream functional future map memory optional random set span sstream "
    "string variant vector fmt/format.h gtest/gtest.h"
)


def read_flags(build: Path) -> dict[Path, Flags]:
    """For each file that the build compiles, the flags that bear on what its text means."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        kept = (word for word in words if word.startswith(("-I", "-isystem", "-D", "-U", "-std=", "-m")))
        flags[Path(entry["file"]).resolve()] = tuple(kept)
    return flags


def precompile(build: Path) -> Flags:
    """The flags that stand for the usual headers."""
    header = build / "usual.hpp"
    header.write_text("".join(f"#include <{name}>\n" for name in USUAL_HEADERS.split()))
    subprocess.run(["clang++-22", "-std=c++20", "-fpch-instantiate-templates", header, f"-o{header}.pch"], check=True)
    return "-include-pch", f"{header}.pch"


def findings(file: Path, folder: Path, flags: Flags) -> str:
    """What clang-tidy has against a file that belongs in `folder`; empty if nothing."""
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(file), "--"]
    run = subprocess.run(
        [*command, *flags, f"-iquote{folder}", "-ferror-limit=0"], capture_output=True, text=True, check=False
    )
    return "" if run.returncode == 0 else run.stdout or f"{file}: clang-tidy failed ({run.returncode})\n{run.stderr}"


def suspects(files: list[Path], flags: Flags) -> list[Path]:
    """The files that are not shown to be clean by checking them together."""
    if not files:
        return []
    texts = [file.read_text() + "\n" for file in files]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.write("".join(texts))
        joined.flush()
        report = findings(Path(joined.name), files[0].parent, flags)
    if not report:
        return []
    last_lines = list(itertools.accumulate(text.count("\n") for text in texts))
    lines = re.findall(rf"^{re.escape(joined.name)}:(\d+):\d+: error", report, re.MULTILINE)
    blamed = {files[bisect.bisect_left(last_lines, int(line), hi=len(files) - 1)] for line in lines} or set(files)
    # An error can hide findings after it, so the rest are not cleared yet.
    return sorted(blamed) + suspects([file for file in files if file not in blamed], flags)


def tracked_sources() -> list[Path]:
    """Those for Windows are check_ports.py's."""
    names = subprocess.check_output(["git", "-C", ROOT, "ls-files", "*.cpp"], text=True).splitlines()
    return [ROOT / name for name in names if "windows" not in name]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build folder")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()

    if not (options.build / "compile_commands.json").exists():
        parser.error(f"{options.build} is not configured; run: cmake --preset release")
    flags = read_flags(options.build)
    files = [file.resolve() for file in options.files] or tracked_sources()
    if unknown := [str(file) for file in files if file not in flags]:
        parser.error(f"{options.build} does not compile {', '.join(unknown)}")

    groups: dict[tuple[Path, Flags], list[Path]] = {}
    for file in files:
        groups.setdefault((file.parent, flags[file]), []).append(file)
    usual = precompile(options.build)
    with ThreadPoolExecutor(options.jobs) as pool:
        largest_first = sorted(groups.values(), key=len, reverse=True)
        alone = list(itertools.chain(*pool.map(lambda group: suspects(group, flags[group[0]] + usual), largest_first)))
        reports = [report for report in pool.map(lambda f: findings(f, f.parent, flags[f]), alone) if report]
    print(*reports, sep="", end="")
    print(f"clang-tidy: {len(files)} files, {len(alone)} checked alone, {len(reports)} with findings")
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
