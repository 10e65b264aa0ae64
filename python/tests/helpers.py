import json
import subprocess
import sys
import sysconfig
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "landgrab")


def run(*arguments, **options):
    """The command that the wheel has installed."""
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def reference_games(name, step):
    """Seeded games with the answers of an independent brute force."""
    return [json.loads(line) for line in (CHECKOUT / "tests/data" / name).read_text().splitlines()[::step]]
