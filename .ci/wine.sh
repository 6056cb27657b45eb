# shellcheck shell=bash
# Starts Wine in a fresh prefix, which lasts until the script that sources this exits.

WINEPREFIX=$(mktemp -d)
# Wine must not offer to install .NET and a browser, write menu entries, or wait in its debugger after a crash.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
wineserver --persistent
wine wineboot --init > /dev/null 2>&1
