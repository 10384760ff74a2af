#!/bin/sh
# usage: install.sh CHECKOUT PROJECT
# Makes a new npm project, and installs the package that `make npm` has built. With
# HITBOX_NPM_URL, such as git+file://CHECKOUT, npm builds it from that instead, which takes minutes.
set -eu
set -- "$1" "$2" "$1"/build/dist/hitbox-[0-9]*[0-9].tgz
[ -f "$3" ] || [ -n "${HITBOX_NPM_URL-}" ] || { echo "skipped: it needs make npm" && exit 77; }
rm -rf "$2"
mkdir -p "$2"
cd "$2"
echo '{ "private": true, "type": "module" }' >package.json
npm install --prefer-offline --no-audit --no-fund --loglevel=error "${HITBOX_NPM_URL:-$3}"
for peer in phaser pixi.js @types; do ln -s "$1/node_modules/$peer" node_modules; done
cp -R "$1/examples/art" .
npx --no hitbox bake art --origin center -o game.hbx
