"""Packs built functions as scripts/build-functions lays them out: pack.py PROGRAMS_FOLDER ZIPS_FOLDER."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

programs, zips = map(Path, sys.argv[1:])
for function in ["api", "socket", "worker"]:
    bootstrap = zips / function / "bootstrap"
    bootstrap.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "-o", bootstrap, programs / function], check=True)
    with ZipFile(bootstrap.with_suffix(".zip"), "w", ZIP_DEFLATED, compresslevel=1) as package:
        package.write(bootstrap, bootstrap.name)
    bootstrap.unlink()
