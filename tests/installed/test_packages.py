"""What `cmake --install` and CPack give."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest


def output_of(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def options(prefix):
    """For each subcommand, the options that its help lists."""
    program = prefix / "bin/flambeau"
    names = re.findall(r"^  (\w+)  ", output_of(program, "--help").partition("Subcommands:")[2], re.MULTILINE)
    assert "render" in names
    return {
        name: set(",".join(re.findall(r"^  (-\S+)", output_of(program, name, "--help"), re.MULTILINE)).split(","))
        for name in names
    }


def test_the_command_needs_no_library_of_ours(prefix):
    assert not re.search("libflambeau|libmpi", output_of("ldd", prefix / "bin/flambeau"))


def test_the_library_exports_only_its_namespace(prefix):
    symbols = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", next(prefix.glob("lib*/libflambeau.so")))
    assert {symbol for symbol in symbols.split() if not re.match("_Z(|T.)NK?8flambeau", symbol)} == set()


def test_flam3s_names_are_kept_off_the_path(prefix):
    assert os.listdir(prefix / "bin") == ["flambeau"]
    for tool in ("render", "animate", "genome", "convert"):
        assert output_of(prefix / f"lib/flambeau/flam3/flam3-{tool}", "--version").startswith("FLAM3-")


def test_the_man_page_has_every_option(prefix, options):
    page = prefix / "share/man/man1/flambeau.1"
    shown = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, text=True, check=True)
    assert shown.stderr == ""
    for name, listed in options.items():
        section = re.search(rf"^   {name}\n(.*?)Examples:", shown.stdout, re.MULTILINE | re.DOTALL)[1]
        assert listed - {"-h", "--help"} <= set(re.findall(r"-[\w-]+", section))


def test_bash_completes(prefix, options):
    def offered(*words):
        script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _flambeau flambeau "${@: -1}" "${@: -2:1}"'
        source = prefix / "share/bash-completion/completions/flambeau"
        return set(output_of("bash", "-c", script + '; echo "${COMPREPLY[@]}"', source, "flambeau", *words).split())

    assert offered("") == {*options, "--help", "--version"}
    assert {name: offered(name, "-") for name in options} == options
    assert offered("render", "--device", "c") == {"cpu", "cuda"}
    assert offered("render", "em") == set(), "file names are left to the shell"


@pytest.mark.parametrize(
    ("shell", "file"),
    [("zsh", "zsh/vendor-completions/_flambeau"), ("fish", "fish/vendor_completions.d/flambeau.fish")],
)
def test_other_shells_read_their_completions(prefix, options, shell, file):
    assert all(name in (prefix / "share" / file).read_text() for name in options)
    if not shutil.which(shell):
        pytest.skip(f"there is no {shell}")
    output_of(shell, "-n", prefix / "share" / file)


def test_the_debian_packages_hold_the_installation_and_name_their_needs(prefix, tmp_path):
    packages = {path.name.partition("_")[0]: path for path in Path(os.environ["FLAMBEAU_DEBS"]).glob("*.deb")}
    for package in packages.values():
        output_of("dpkg-deb", "--extract", package, tmp_path)

    def files_in(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    assert files_in(tmp_path / "usr") == files_in(prefix)
    output_of(tmp_path / "usr/bin/flambeau", "render", prefix / "share/doc/flambeau/examples/ember.flame",
              "--size", "16x16", "--quality", "1", cwd=tmp_path)  # fmt: skip
    assert (tmp_path / "ember.png").read_bytes().startswith(b"\x89PNG")
    needs = {name: output_of("dpkg-deb", "--field", path, "Depends") for name, path in packages.items()}
    linked = ("libc6", "libhwy", "libfmt", "libopenexr", "libzstd", "libisal")
    assert all(library in needs["flambeau"] for library in linked)
    assert "mpi" not in needs["flambeau"]
    assert "flambeau (= " in needs["flambeau-mpi"] and "libopenmpi" in needs["flambeau-mpi"]
