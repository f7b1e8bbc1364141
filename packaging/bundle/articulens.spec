# PyInstaller's recipe for Linux, macOS and Windows. Run it through build.py, which draws the icons first.

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from articulens.places import RESOURCES

HERE, WORK = Path(SPECPATH), Path(workpath).parent
sys.path.insert(0, str(HERE))
from licences import write_licences

analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(HERE.parents[1]), str(HERE.parents[1] / "app")],
    datas=[
        (str(RESOURCES), "articulens/resources"),
        *copy_metadata("articulens"),
        *collect_data_files("chardet"),
        *collect_data_files("librosa"),
    ],
    # Pages are imported by name.
    hiddenimports=collect_submodules("articulens.views") + collect_submodules("chardet") + collect_submodules("librosa.core"),
    # readline is under the GPL; the rest are optional imports of dependencies.
    excludes=[
        *("readline", "tkinter", "pytest", "_pytest", "hypothesis", "mypy", "setuptools", "psutil"),
        *("pyqtgraph.examples", "pyqtgraph.opengl"),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    # numba finds its cache by librosa's source.
    module_collection_mode={"librosa": "py"},
)
# ALSA must be the system's own, to find the system's plug-ins; so must the C++ library that graphics drivers load.
SYSTEM = {"libasound.so.2", "libstdc++.so.6", "libgcc_s.so.1"}
binaries = [entry for entry in analysis.binaries if Path(entry[0]).name not in SYSTEM]
sources = [Path(source) for _, source, kind in (*analysis.pure, *binaries) if kind != "SYMLINK" and source]
licences = write_licences(WORK / "THIRD-PARTY-LICENCES.txt", sources, RESOURCES)

modules = PYZ(analysis.pure)
icon = {"win32": str(WORK / "articulens.ico"), "darwin": str(WORK / "articulens.icns")}.get(sys.platform)
options = {"exclude_binaries": True, "icon": icon, "entitlements_file": str(HERE / "entitlements.plist")}
programs = [EXE(modules, analysis.scripts, name="articulens", console=sys.platform == "linux", **options)]
if sys.platform == "win32":
    # A Windows program with a window has no console to print to.
    programs.append(EXE(modules, analysis.scripts, name="articulens-cli", console=True, **options))
folder = COLLECT(*programs, binaries, analysis.datas, [(licences.name, str(licences), "DATA")], name="articulens")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Articulens.app",
        icon=icon,
        bundle_identifier="org.articulens.Articulens",
        version=version("articulens"),
        info_plist={
            "NSMicrophoneUsageDescription": (
                "Articulens listens while you practise, to show how your tongue and lips move. "
                "Your voice stays on this Mac."
            ),
            "NSHighResolutionCapable": True,
        },
    )
