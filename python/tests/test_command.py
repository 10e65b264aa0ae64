"""The command that the wheel installs."""

import re
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

import landgrab
from helpers import COMMAND, run


def test_it_has_the_packages_version():
    assert run("--version").stdout == f"landgrab {landgrab.__version__}\n"
    module = subprocess.run([sys.executable, "-m", "landgrab", "--help"], capture_output=True, text=True, check=True)
    assert "Usage: landgrab <COMMAND>" in module.stdout


def test_it_keeps_its_exit_statuses():
    assert run("solve").returncode == 2
    refused = run("solve", "missing.toml")
    assert (refused.returncode, refused.stderr.startswith("error: cannot read")) == (2, True)
    assert run("qbf", "-", input="p cnf 1 1\ne 1 0\n1 0\n").returncode == 10


def test_it_serves_the_workbench(tmp_path):
    arguments = [COMMAND, "serve", "--example", "starter", "--port", "0", "--no-open", "--folder", tmp_path]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address, timeout=60) as page:
                assert b"<script" in page.read()
        finally:
            server.terminate()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_prints_what_is_known(endless, tmp_path):
    (tmp_path / "m.toml").write_text(endless.to_toml())
    arguments = [COMMAND, "value", tmp_path / "m.toml", "--time-limit", "none"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as search:
        # Python catches no SIGTERM, so a handler for it is the command's.
        while search.poll() is None:
            caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{search.pid}/status").read_text())
            if int(caught[1], 16) >> (signal.SIGTERM - 1) & 1:
                break
            time.sleep(0.02)
        search.send_signal(signal.SIGINT)
        output, errors = search.communicate(timeout=60)
    assert (search.returncode, "guarantee" in output, "Traceback" in errors) == (0, True, False)
