#!/bin/sh
# usage: install.sh CHECKOUT PROJECT
# Makes a new npm project, and installs the package that `make npm` has built.
set -eu
set -- "$1" "$2" "$1"/build/dist/hitbox-[0-9]*[0-9].tgz
[ -f "$3" ] || { echo "skipped: it needs make npm" && exit 77; }
rm -rf "$2"
mkdir -p "$2"
cd "$2"
echo '{ "private": true, "type": "module" }' >package.json
npm install --offline --no-audit --no-fund --loglevel=error "$3"
for peer in phaser pixi.js @types; do ln -s "$1/node_modules/$peer" node_modules; done
cp -R "$1/examples/art" .
npx --no hitbox bake art --origin center -o game.hbx
