"""How the studio hands its address to the browser."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def opened(tmp_path, request):
    """A studio, its address, and the argument of the xdg-open that it ran."""
    (tmp_path / "xdg-open").write_text('#!/bin/sh\nprintf %s "$*" >half; env >environment; mv half given\n')
    (tmp_path / "xdg-open").chmod(0o755)
    (tmp_path / "my home").mkdir()
    home = tmp_path / getattr(request, "param", "my home")
    process = subprocess.Popen(
        [PROGRAM, "studio", "--device", "cpu", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"DISPLAY": "none", "HOME": str(home), "PATH": f"{tmp_path}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        text=True,
        umask=0,
        start_new_session=True,
    )
    try:
        address = process.stdout.readline().strip()
        wait_until((tmp_path / "given").exists)
        yield process, address, Path((tmp_path / "given").read_text())
    finally:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("opened", ["my home", "missing"], indirect=True)
def test_the_token_is_only_in_a_private_page_that_leads_to_the_studio(opened, browser, tmp_path):
    _, address, given = opened
    token = address.split("/")[-2]
    assert token not in str(given) + (tmp_path / "environment").read_text()
    assert given.stat().st_mode & 0o777 == 0o600
    tab = browser.new_page()
    tab.goto(given.as_uri(), wait_until="commit")
    tab.wait_for_url(address)
    assert tab.evaluate("fetch('icon.svg').then((reply) => reply.status)") == 200
    tab.close()


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_the_page_is_where_a_snap_can_read_it_and_goes_with_the_studio(opened, tmp_path, send, number):
    process, _, given = opened
    assert given.parent == tmp_path / "my home"
    assert not given.name.startswith(".")
    send(process.pid, number)
    wait_until(lambda: not given.exists())
