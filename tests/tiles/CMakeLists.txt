hitbox_add_tests()

# Bullets are the only part of a map with vector code.
add_test(NAME tiles-queries.scalar COMMAND test-tiles-queries)
set_tests_properties(tiles-queries.scalar PROPERTIES ENVIRONMENT HITBOX_ISA=scalar)
