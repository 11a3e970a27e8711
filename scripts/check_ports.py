#!/usr/bin/env python3
"""Check that the source compiles for other systems, and lint the files that are only for Windows.

It makes no code, so it needs none of their libraries: the flags are those of the configured build, and the system's
headers are Zig's. Run packaging/ports/fetch first.
"""

import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import ROOT, Flags, findings, read_flags

PORTS = ROOT / ".cache/ports"
# Zig's name, Clang's, and the compiled files that differ there. On Windows that is all that use paths.
TARGETS = [
    (
        "x86_64-windows-gnu",
        "x86_64-w64-windows-gnu",
        r"_(catalog|cli|film|flam3|format|jobs|media|opencl|palette|render|sound|studio)\.dir/Unity",
    ),
    ("aarch64-linux-gnu", "aarch64-linux-gnu", r"/src/backend/cpu/(machine|pages|sorter|walk)|/gpukit.dir/"),
    ("aarch64-macos", "arm64-apple-macos13", r"/src/os/|/gpukit.dir/"),
]
ON_WINDOWS = ("-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN")
HOSTS_HEADERS = ("-idirafter/usr/include", f"-idirafter{PORTS}/include")
WARNINGS = ("-Wall", "-Wextra", "-Werror")


def system_flags(for_zig: str, for_clang: str) -> Flags:
    """Where Zig has a target's headers, and how it configures libc++."""
    (zig,) = PORTS.glob("python/lib/*/site-packages/ziglang/zig")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "empty.cpp").write_text(f"// {scratch}\n")
        command = [str(zig), "c++", "-target", for_zig, "-O2", "-c", "empty.cpp"]
        environment = os.environ | {"ZIG_VERBOSE_CC": "1"}
        run = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True, check=True)
    words = shlex.split(run.stderr.replace(" -isystem ", " -isystem").replace(" -D ", " -D"))
    own = [word for word in words if word.startswith(("-isystem", "-D"))]
    return f"--target={for_clang}", "-nostdinc", *own, f"-isystem{PORTS}/sources/libuv1/include", *HOSTS_HEADERS


def portable(flags: Flags) -> Flags:
    return tuple(flag for flag in flags if not flag.startswith(("-DCPPHTTPLIB", "-DFMT_SHARED")))


def compile_errors(file: Path, flags: Flags) -> str:
    command = ["clang++-22", "-fsyntax-only", *WARNINGS, *flags, str(file)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr


def main() -> int:
    # Its folder also has headers of glibc's that libc++ would take up.
    (PORTS / "include").mkdir(exist_ok=True)
    shutil.copy(next(Path("/usr/include").glob("*/jconfig.h")), PORTS / "include")
    built = {file: portable(flags) for file, flags in read_flags(ROOT / "build").items() if "/tests/" not in str(file)}
    systems = [system_flags(*target[:2]) for target in TARGETS]
    systems[0] += ON_WINDOWS
    compiled = [
        (file, system + flags)
        for (_, _, pattern), system in zip(TARGETS, systems, strict=True)
        for file, flags in built.items()
        if re.search(pattern, str(file).removeprefix(str(ROOT)))
    ]
    usual = (*systems[0], "-std=c++20", *(f"-I{ROOT / folder}" for folder in ("include", "src", "gpukit/include")))
    usual += ("-DFLAMBEAU_FONTS", f"-isystem{PORTS}/sources/freetype/include")
    shared = [
        *ROOT.glob("src/os/*.cpp"),
        *(ROOT / f"gpukit/src/{name}.cpp" for name in ("driver", "kernel_cache", "memory", "nvrtc_search")),
    ]
    compiled += [(file, usual) for file in shared]
    linted = [
        *ROOT.glob("src/os/windows/*.cpp"),
        *ROOT.glob("src/**/*_windows.cpp"),
        *ROOT.glob("gpukit/src/*_windows.cpp"),
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        errors = pool.map(lambda job: compile_errors(*job), compiled)
        lint = pool.map(lambda file: findings(file, file.parent, usual + WARNINGS), linted)
        reports = [report for report in itertools.chain(errors, lint) if report]
    print(*reports, sep="", end="")
    print(f"ports: {len(compiled)} files compiled, {len(linted)} linted, {len(reports)} with findings")
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
