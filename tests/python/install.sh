#!/bin/sh
# usage: install.sh CHECKOUT BUILD SITE
# Installs the package into SITE with pip, from a git URL, and leaves no litter. The repository
# holds only what a source distribution does, so that one build tries both.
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

git -C unpacked init --quiet --initial-branch=main
git -C unpacked add --all --force
git -C unpacked -c user.name=test -c user.email=test@example.com commit --quiet --message=test

rm -rf "$site"
mkdir temporary
expect "Successfully installed hitbox" env TMPDIR="$scratch/temporary" $python -m pip install \
    --no-build-isolation --no-index --no-cache-dir --disable-pip-version-check --no-clean \
    --target "$site" "git+file://$scratch/unpacked"
litter=$(git -C temporary/pip-req-build-* status --porcelain --ignored)
[ -z "$litter" ] || fail "pip left files in the source: $litter"

[ -f "$site/hitbox/py.typed" ] || fail "the package is not marked as typed"
version=$("$build/hitbox" --version | cut -d ' ' -f 2)
[ -d "$site/hitbox-$version.dist-info" ] || fail "the package's version is not $version"
