#!/bin/sh
# Double-click this to start Foldwar. Any arguments go to `foldwar serve`.
cd "$(dirname "$0")" || exit 1

stop() {
  [ -z "$1" ] || printf '%s\n' "$@"
  if [ -t 0 ]; then
    printf 'Press Enter to close this window.'
    read -r _
  fi
  exit 1
}

# A Linux file manager gives a script no window, and the first run has progress to show.
if [ $# -eq 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$TERM" ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" > /dev/null && exec $terminal sh "$PWD/$(basename "$0")"
  done
fi

set_up=foldwar/install/set_up.py
[ -f "$set_up" ] || stop "This file must stay in Foldwar's folder. Put it back, and start it there."

find_python() {
  PATH="$PATH:/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin"
  for name in .venv/bin/python python3 python3.13 python3.14 python3.12 python3.11 python3.15 python; do
    found=$(command -v "$name") || continue
    # A Mac's own is too old, and running it offers a download of several gigabytes.
    [ "$found" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
    # An environment that was never finished may have failed because of its Python.
    [ "$name" = .venv/bin/python ] && [ ! -f .venv/ready-run ] && continue
    "$found" "$set_up" --check 2> /dev/null && echo "$found" && return
  done
  return 1
}

python=$(find_python) || stop "Foldwar needs Python 3.11 or later, which is free." \
  "On a Mac: get it from https://www.python.org/downloads/macos/ and open the installer." \
  "On Debian or Ubuntu: sudo apt install python3 python3-venv" \
  "Then start Foldwar again."
"$python" "$set_up" || stop
.venv/bin/python -m foldwar serve --reuse "$@" || stop
