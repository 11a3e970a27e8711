#!/usr/bin/env python3
"""Check the direction of includes, and that what is particular to POSIX or x86 stays in its place."""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PUBLIC = "include/flambeau"
# Each may include those before it, and the public headers.
LAYERS = [
    "src/os",
    "src/expr",
    "src/flame",
    "src/variations",
    "src/format",
    "src/palette",
    "src/sound",
    "src/animate",
    "src/film",
    "src/program",
    "src/develop",
    "src/backend",
    "src/media",
    "src/render",
    "src/breed",
]
# Each may include the public headers, itself, and what is listed here.
FRONTS = {
    PUBLIC: [],
    "apps/studio": [],
    # It is a set of the command's subcommands, and reads and prints as the others do.
    "apps/flam3": ["apps/cli/console.hpp", "apps/cli/input.hpp", "apps/cli/stopwatch.hpp", "apps/cli/values.hpp"],
    "apps/cli": ["apps/flam3/tools.hpp", "apps/studio/studio.hpp"],
    "python": [],
}
# Headers from outside the project, and the only folders that may include them.
POSIX = (
    "(sys|linux|net|netinet|arpa)/.*|csignal|"
    "(dirent|dlfcn|fcntl|glob|io|netdb|poll|pthread|pwd|sched|semaphore|signal|spawn|strings|termios|unistd|uv|windows)[.]h"
)
CONFINED = {
    POSIX: ["src/os", "gpukit", "python/native/trap.cpp"],
    ".*intrin[.]h|cpuid[.]h|asmjit/.*|arm_.*": ["src/backend/cpu", "gpukit"],
    "gpukit/.*": ["gpukit", "src"],
}


def folder_among(folders: Iterable[str], file: str) -> str | None:
    return next((folder for folder in folders if f"{file}/".startswith(f"{folder}/")), None)


def allowed_for(file: str) -> list[str]:
    """The folders and files of the project that it may include."""
    if layer := folder_among(LAYERS, file):
        return [PUBLIC, *LAYERS[: LAYERS.index(layer) + 1]]
    if front := folder_among(FRONTS, file):
        return [PUBLIC, front, *FRONTS[front]]
    return ["gpukit"] if file.startswith("gpukit/") else []


def project_file(header: str, includer: str) -> str | None:
    places = [ROOT / includer / "..", ROOT / "include", ROOT / "src", ROOT / "apps"]
    found = (path for place in places if (path := (place / header).resolve()).is_file())
    return next((path.relative_to(ROOT).as_posix() for path in found), None)


def faults(file: str) -> Iterator[str]:
    for number, line in enumerate((ROOT / file).read_text().splitlines(), 1):
        if not (include := re.match(r'\s*#\s*include\s*[<"](.+?)[>"]', line)):
            continue
        header = include[1]
        if (target := project_file(header, file)) and not folder_among(allowed_for(file), target):
            yield f"{file}:{number}: {target} is out of its reach; see docs/internals/architecture.md"
        for pattern, homes in CONFINED.items():
            if not target and re.fullmatch(pattern, header) and not folder_among(homes, file):
                yield f"{file}:{number}: <{header}> belongs in {' or '.join(homes)}"


def main() -> int:
    listing = ["git", "-C", str(ROOT), "ls-files", "apps", "gpukit", "include", "python", "src"]
    files = subprocess.check_output(listing, text=True).splitlines()
    found = [fault for file in files if re.search(r"\.([ch]pp|cuh?|cl|h)$", file) for fault in faults(file)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
