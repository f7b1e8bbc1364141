#!/usr/bin/env bash
# Installs the system libraries, and the locked Python packages into .venv. Does nothing when all is in place.
# Usage: setup.sh [dev]
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(python3-venv libportaudio2 pulseaudio-utils libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0
  libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1
  fonts-dejavu-core)
lock=requirements.lock
if [[ ${1:-} == dev ]]; then
  packages+=(xvfb xauth pulseaudio libasound2-plugins poppler-utils strace)
  lock=requirements-dev.lock
fi

if command -v apt-get >/dev/null; then
  missing=()
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "Installing system libraries: ${missing[*]}"
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
fi

python3 packaging/environment.py "$@"
