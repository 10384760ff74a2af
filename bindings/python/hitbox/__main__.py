"""`python -m hitbox` is the command."""

from ._art import main

main()
