hitbox_add_tests()
