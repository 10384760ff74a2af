"""Arrows fly, Space fires, and H shows the hitboxes. Only the ship's cockpit can be hit."""

import random
from dataclasses import dataclass
from pathlib import Path

import pygame

import hitbox

ART = Path(__file__).parent.parent / "art"
PLAYER, ENEMY = 1, 2
SHOT, CRASH = hitbox.Rule("body", "body"), hitbox.Rule("body", "hurt")


@dataclass
class Thing:
    kind: str
    speed: float
    spin: float = 0


class Game:
    def __init__(self, boxes: hitbox.Table) -> None:
        self.world = hitbox.World(boxes, [SHOT, CRASH])
        self.things: dict[hitbox.Actor, Thing] = {}
        self.ticks = self.score = 0
        self.ship = self.add(Thing("ship", 0), (160, 210), PLAYER)
        self.add(Thing("rock", 1, spin=1), (160, -20), ENEMY)

    def add(self, thing: Thing, at: tuple[float, float], team: int) -> hitbox.Actor:
        actor = self.world.add(thing.kind, at, team=team, sweep=thing.kind == "shot")
        self.things[actor] = thing
        return actor

    def fire(self) -> None:
        self.add(Thing("shot", -8), (self.ship.at[0], self.ship.at[1] - 12), PLAYER)

    def step(self, steering: int) -> bool:
        """Returns whether the ship lives."""
        self.ticks += 1
        if self.ticks % 40 == 0:
            self.add(Thing("rock", 1, spin=1), (random.randint(20, 300), -20), ENEMY)
        self.ship.at = (max(10, min(310, self.ship.at[0] + 2 * steering)), 210)
        for actor, thing in self.things.items():
            actor.at = (actor.at[0], actor.at[1] + thing.speed)
            actor.pose = hitbox.Pose(angle=actor.pose.angle + thing.spin)

        gone = {actor for actor in self.things if abs(actor.at[1] - 120) > 150}
        for event in self.world.step():
            if event.type == "begin" and event.rule is CRASH:
                return False
            if event.type == "begin" and self.ship not in (event.a, event.b):
                gone |= self.things.keys() & {event.a, event.b}
                self.score += 1
        for actor in gone:
            actor.remove()
            del self.things[actor]
        return True


def main() -> None:
    pygame.display.init()
    screen, clock = pygame.display.set_mode((320, 240), pygame.SCALED), pygame.time.Clock()
    images = {kind: pygame.image.load(ART / f"{kind}.png") for kind in ("ship", "shot", "rock")}
    boxes = hitbox.bake(ART, origin="center")
    game, shows_boxes = Game(boxes), False
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                game.fire()
            shows_boxes ^= event.type == pygame.KEYDOWN and event.key == pygame.K_h
        held = pygame.key.get_pressed()
        if not game.step(held[pygame.K_RIGHT] - held[pygame.K_LEFT]):
            game = Game(boxes)

        screen.fill((11, 10, 28))
        for actor, thing in game.things.items():
            image = pygame.transform.rotate(images[thing.kind], -actor.pose.angle)
            screen.blit(image, image.get_rect(center=actor.at))
        if shows_boxes:
            game.world.draw(screen)
        pygame.display.set_caption(f"Score {game.score}")
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
