# shellcheck shell=bash
# Sourced by the checks that need a running service. It gives them $work, a scratch folder, and
# at their exit stops every job that they started and removes the folder.

set -euo pipefail

binary=${YOSHIS_COOKIE_BIN:-target/debug/yoshis-cookie}
work=$(mktemp -d)

clean_up() {
  local job
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "error: $*" >&2
  exit 1
}

# Runs a command until it succeeds, for a minute at most.
eventually() {
  for _ in $(seq 600); do
    "$@" && return
    sleep 0.1
  done
  fail "gave up waiting for: $*"
}

# Runs a command that starts the service, in the background, and sets $address once it listens.
# $! is then its process, and $log its log.
launch() {
  log=$(mktemp -p "$work")
  "$@" 2>"$log" &
  (eventually grep -q 'listening on' "$log") || fail "the service did not start: $(cat "$log")"
  # shellcheck disable=SC2034 # The caller reads it.
  address=$(sed -n 's|.*listening on http://||p' "$log")
}

# Starts the service on a free port. Its settings come from the environment.
serve() {
  launch "$binary" --bind 127.0.0.1:0 --log-level warn
}

# Installs PyPI packages for this check alone, and puts their commands on the PATH.
install_python_tools() {
  python3 -m venv --without-pip "$work/venv"
  PATH="$work/venv/bin:$PATH"
  pip --python "$work/venv" install --quiet --no-compile "$@"
}
