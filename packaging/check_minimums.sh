#!/usr/bin/env bash
# Runs the tests with each dependency at the lowest version that pyproject.toml allows. Needs uv. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
work=build/minimums
uv venv --quiet --clear --python 3.11 $work
install=(uv pip install --quiet --python $work/bin/python)
"${install[@]}" --resolution lowest-direct --editable .
uv pip freeze --quiet --python $work/bin/python --exclude-editable >$work/lowest.txt
"${install[@]}" --constraint $work/lowest.txt --editable '.[dev]'
OPENBLAS_NUM_THREADS=1 exec $work/bin/pytest --numprocesses 2 --dist loadfile "$@"
