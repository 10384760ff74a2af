#!/bin/sh
# What `make dist` gives: the two-file library, the .deb and the source archive.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
command -v dpkg-deb >/dev/null || exit 77

"$source_folder/packaging/make-dist" "$build" dist >/dev/null

# The same kernel set as the real library shows that the vector code came along.
cc -std=c11 -Wall -Wextra -Werror -DTWO_FILES -Idist "$user/hit.c" dist/hitbox.c -o two-files
cc -I"$source_folder/include" "$user/hit.c" "$build/libhitbox.a" -o real
expect "$(./real)" ./two-files
c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -x c++ dist/hitbox.h

expect libspng dpkg-deb --field dist/*.deb Depends
dpkg-deb --extract dist/*.deb root
expect '"rock"' root/usr/bin/hitbox bake "$source_folder/examples/art"
cc -Iroot/usr/include "$user/hit.c" "$(find root -name libhitbox.a)" -o from-deb
expect "hit=1 miss=0" ./from-deb

tar -xzf dist/*.tar.gz
cmake -S hitbox-*/ -B out -G Ninja -DCMAKE_BUILD_TYPE=None -DHITBOX_EXTRAS=OFF >/dev/null
cmake --build out --target hitbox >/dev/null
cc -I"$(echo hitbox-*/)include" "$user/hit.c" out/libhitbox.a -o from-archive
expect "hit=1 miss=0" ./from-archive
