"""The functions' packages."""

import subprocess
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from stack import ROOT, Refusal

FUNCTIONS = ["api", "socket", "worker"]
ELF_MACHINES = {b"\x3e\x00": "x86_64", b"\xb7\x00": "arm64"}


def build(arch: str | None) -> Path:
    folder = ROOT / "target/lambda"
    subprocess.run([ROOT / "scripts/build-functions", folder, arch or ""], check=True)
    return folder


def architecture(folder: Path) -> str:
    """Read from the programs, because Lambda accepts a mismatch and then fails every request."""
    found = {machine_of(folder / function / "bootstrap.zip") for function in FUNCTIONS}
    if len(found) > 1:
        raise Refusal(f"The zips in {folder} are for different processors. Build them again.")
    return found.pop()


def machine_of(package: Path) -> str:
    try:
        with ZipFile(package) as archive, archive.open("bootstrap") as program:
            return ELF_MACHINES[program.read(20)[18:]]
    except (OSError, BadZipFile, KeyError) as cause:
        raise Refusal(f"{package} is missing, or is not a zip from scripts/build-functions.") from cause
