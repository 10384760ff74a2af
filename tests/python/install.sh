#!/bin/sh
# usage: install.sh CHECKOUT BUILD SITE
# Installs the package into SITE with pip, by way of a source distribution, and leaves no litter.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"
site=$3
python=/usr/bin/python3
export CFLAGS="-O0 -g0" # The answers are the same, and it builds in half the time.

mkdir checkout unpacked
for item in pyproject.toml setup.py MANIFEST.in CMakeLists.txt LICENSE art cli cmake docs editor include src; do
    cp -R "$source_folder/$item" checkout
done
mkdir checkout/bindings
cp -R "$source_folder/bindings/python" checkout/bindings
(cd checkout && $python -c 'import setuptools.build_meta as m; m.build_sdist("..")' >../log 2>&1) ||
    fail "cannot make a source distribution: $(cat log)"
tar -xzf hitbox-*.tar.gz --strip-components=1 -C unpacked

rm -rf "$site"
find unpacked | sort >before
expect "Successfully installed hitbox" $python -m pip install --no-build-isolation --no-index \
    --no-cache-dir --disable-pip-version-check --target "$site" ./unpacked
find unpacked | sort | diff before - || fail "pip left files in the source"

[ -f "$site/hitbox/py.typed" ] || fail "the package is not marked as typed"
version=$("$build/hitbox" --version | cut -d ' ' -f 2)
[ -d "$site/hitbox-$version.dist-info" ] || fail "the package's version is not $version"
