#!/usr/bin/env bash
# Installs the app away from the checkout, read-only, then runs the demo, enrol, invert and compare from there.
# Usage: check_install.sh [wheel|git] [PYTHON]. With PYTHON it is a plain install for that interpreter, of the latest
# wheels that pyproject.toml allows. Without, the dependencies are borrowed from .venv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
cd "$work"

source=$root
[[ ${1:-wheel} == git ]] && source=git+file://$root
"$root/.venv/bin/pip" wheel --quiet --no-deps --wheel-dir wheel "$source"
if [[ -n ${2:-} ]]; then
  "$2" -m venv env
  env/bin/pip install --quiet --only-binary :all: wheel/*.whl
  site=$(env/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
else
  "$root/.venv/bin/python" -m venv --without-pip env
  "$root/.venv/bin/pip" --python env/bin/python install --quiet --no-deps wheel/*.whl
  site=$(echo "$work"/env/lib/python*/site-packages)
  # A plain path does not bring in that folder's own .pth files, so the checkout stays out of reach.
  echo "$root"/.venv/lib/python*/site-packages >"$site/dependencies.pth"
fi
chmod -R a-w env
[[ ! -e $site/app && ! -e $site/resources ]]

export ARTICULENS_HOME="$work/données privées"
demo=$site/articulens/resources/demo
env/bin/articulens enrol Demo "$demo/enrol"
env/bin/articulens invert "$demo"/practice/*.opus --profile Demo --out inverted
env/bin/articulens compare "$demo"/practice/*.opus --profile Demo --out compared
takes=("$demo"/practice/*.opus) tables=(inverted/*.csv)
((${#takes[@]} == ${#tables[@]}))
QT_QPA_PLATFORM=offscreen env/bin/python "$root/packaging/run_demo.py"
echo "The installed app works on $(env/bin/python --version)."
