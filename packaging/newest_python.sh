#!/usr/bin/env bash
# Prints the newest supported Python that can be had: one that is installed, or else conda-forge's, fetched into build/.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

for version in 3.14 3.13 3.12 3.11; do
  fetched=$root/build/python-$version
  for python in "python$version" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python "$fetched/bin/python"; do
    "$python" -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null && exit
  done
  if command -v micromamba >/dev/null &&
    timeout 180 micromamba create --quiet --yes --prefix "$fetched" --channel conda-forge "python=$version" >&2; then
    echo "$fetched/bin/python" && exit
  fi
done
echo "No Python from 3.11 to 3.14 was found." >&2
exit 1
