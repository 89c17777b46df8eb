# The settings of the Wine that builds and tries the Windows program. Source it.
WINE_FOLDER=$(realpath -m "$(dirname "${BASH_SOURCE[0]}")/../../build/wine")
export WINEPREFIX=$WINE_FOLDER/prefix WINEDEBUG=-all LANG=${LANG:-C.UTF-8}
# No .NET, no browser, no entries in this machine's menus, no crash dialog; and our own mscms.
export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;mscms=n'
# Wine hides the QT_ variables, and passes these on without their prefix.
export WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu

# Python under Wine needs its output to be a pipe.
windows() { /usr/lib/wine/wine64 "$@" </dev/null 2>&1 | cat; }
