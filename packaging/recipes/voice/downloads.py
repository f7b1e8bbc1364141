"""What the recipe fetches, kept with its renderings in a folder that git ignores."""

import shutil
import subprocess
from pathlib import Path

CACHE = Path(__file__).parents[3] / "build/voice"


def npm_package(name: str, version: str) -> Path:
    """The folder of an unpacked npm package. None of its code is run."""
    folder = CACHE / f"{name.lstrip('@').replace('/', '-')}-{version}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=CACHE, check=True)
        shutil.unpack_archive(f"{folder}.tgz", folder, filter="data")
    return folder / "package"
