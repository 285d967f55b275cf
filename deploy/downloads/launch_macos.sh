#!/bin/sh
# Starts the Python inside the app.
python="${0%/*}/../Resources/runtime/bin/potion-rush"
if [ $# -gt 0 ] || [ -t 2 ]; then
    exec "$python" -B -X utf8 -m potion_server.desktop "$@"
fi

# A double click. Finder sets no language, and would not start the app again while this script ran.
LANGUAGE=$(/usr/bin/defaults read -g AppleLanguages 2>/dev/null | /usr/bin/tr -d '()" \n')
export LANGUAGE
set -m # in a process group of its own, it outlives the script
"$python" -B -X utf8 -m potion_server.desktop </dev/null >/dev/null 2>&1 &
