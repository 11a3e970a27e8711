"""Runs the examples of the README and the manual against the installed packages."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import EXAMPLES, ROOT

import flambeau

# One that is saved to a file is built by its own page's commands.
PROGRAMS = [each for each in EXAMPLES if each.language == "cpp" and "int main()" in each.text and not each.file]
ENVIRONMENT = {
    # Small pictures from flam3's commands.
    "ss": "0.05",
    "qs": "0.01",
    # Any number of ranks, on this machine alone.
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
}


def run(command, what, **options):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=300, **options)
    assert done.returncode == 0, f"{what} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-4000:]}"
    return done.stdout


def library_of(example):
    return "gpukit" if "<gpukit/" in example.text else "flambeau"


def joined(programs):
    """One source file, since the headers take most of the time. Its argument says which example to run."""
    includes, bodies, calls = set(), "", ""
    for number, example in enumerate(programs):
        head = re.match(r"(#include.*\n|\n)*", example.text)[0]
        includes.update(head.splitlines())
        before, main, after = example.text[len(head) :].partition("int main()")
        # Only the real main may end without a return.
        after = re.sub(r"^}", "return 0; }", after, flags=re.MULTILINE)
        bodies += f'namespace example{number} {{\n#line {example.line + head.count(chr(10))} "{example.page}"\n'
        bodies += f"{before}{main}{after}}}\n"
        calls += f'  if (std::string(argv[1]) == "{example}") return example{number}::main();\n'
    return "\n".join(
        [*sorted(includes), "#include <string>", bodies, "int main(int, char** argv) {", calls, "return 9; }"]
    )


@pytest.fixture(scope="module")
def programs(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    project = "cmake_minimum_required(VERSION 3.22)\nproject(examples LANGUAGES CXX)\n"
    for name in "flambeau", "gpukit":
        (folder / f"{name}.cpp").write_text(joined([each for each in PROGRAMS if library_of(each) == name]))
        project += f"find_package({name} REQUIRED)\nadd_executable({name} {name}.cpp)\n"
        project += f"target_link_libraries({name} PRIVATE {name}::{name})\n"
    (folder / "CMakeLists.txt").write_text(project)
    run(["cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}"], "configuring", cwd=folder)
    run(["cmake", "--build", "build"], "compiling", cwd=folder)
    return folder / "build"


@pytest.fixture
def scratch(prefix, tmp_path):
    """A folder with the files that the examples name."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    for folder in "build", "previews", "frames":
        (tmp_path / folder).mkdir()
    (tmp_path / "build/flambeau").symlink_to(Path(__file__).with_name("small.sh"))
    (tmp_path / "build/flam3").symlink_to(prefix / "lib/flambeau/flam3")
    ember, tide, loom = (flambeau.load(tmp_path / f"{name}.flame")[0] for name in ("ember", "tide", "loom"))
    flambeau.save([ember, tide, loom], tmp_path / "pack.flame")
    flambeau.save(ember, tmp_path / "poster.flame")
    flambeau.save_image(ember.render(size=(8, 8), quality=1), tmp_path / "picture.png", flame=ember)
    tide.time = 200
    flambeau.save([ember, tide], tmp_path / "keys.flame")
    return tmp_path


@pytest.mark.parametrize("page", sorted({each.page for each in EXAMPLES if not each.not_run}))
def test_the_examples_of_a_page_run(page, prefix, programs, scratch):
    path = f"{scratch / 'build'}:{os.environ['PATH']}"
    place = {"cwd": scratch, "env": os.environ | ENVIRONMENT | {"PATH": path, "CMAKE_PREFIX_PATH": str(prefix)}}
    script = ""
    for example in (each for each in EXAMPLES if each.page == page and not each.not_run):
        if example.file:
            (scratch / example.file).write_text(example.text)
        elif example.language == "sh":
            run(["bash", "-e", "-o", "pipefail", "-c", example.text], example, **place)
        elif example.language == "cpp":
            assert example in PROGRAMS, f"{example} must be a whole program, or say why it is not run"
            run([programs / library_of(example), str(example)], example, **place)
        elif example.language == "python":
            # With the page's own line numbers.
            script = script.ljust(len(script) + example.line - 1 - script.count("\n"), "\n") + example.text
        else:
            described = run([prefix / "bin/flambeau", example.text.split()[1], "--help"], example).decode()
            assert set(re.findall(r"--[\w-]+", example.text)) <= set(re.findall(r"--[\w-]+", described)), example
    if script:
        (scratch / "page.py").write_text(script)
        run([sys.executable, "-W", "error", "page.py"], page, **place)
