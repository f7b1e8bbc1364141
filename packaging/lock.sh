#!/usr/bin/env bash
# Rewrites the lock files from pyproject.toml. Needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."
options=(--quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "bash packaging/lock.sh")
uv pip compile pyproject.toml "${options[@]}" --extra dev --prerelease disallow --output-file requirements-dev.lock
uv pip compile pyproject.toml "${options[@]}" --constraint requirements-dev.lock --output-file requirements.lock

# Every Python that each system has must install from wheels alone.
export MACOSX_DEPLOYMENT_TARGET=14.0
for system in x86_64-manylinux_2_34 aarch64-manylinux_2_39 aarch64-apple-darwin x86_64-apple-darwin x86_64-pc-windows-msvc; do
  for python in 3.11 3.12 3.13 3.14; do
    [[ $system/$python == x86_64-apple-darwin/3.14 ]] && continue
    for lock in requirements.lock requirements-dev.lock; do
      uv pip compile "$lock" --quiet --only-binary :all: --python-platform "$system" --python-version "$python" >/dev/null ||
        { echo "$lock does not install from wheels on $system with Python $python." >&2 && exit 1; }
    done
  done
done
echo "Both locks install from wheels on every system."
