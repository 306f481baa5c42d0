"""A platformer on the demo level. Arrows walk and climb, space jumps, down and space drops, Tab shows the colliders."""

import sys
from pathlib import Path

import pygame
import solid2d
from solid2d.pygame import draw_level, draw_overlay

DEMO_LEVEL = Path(__file__).resolve().parents[2] / "demo/cliffs.tmx"
VIEW, ZOOM = (400, 256), 2
JUMP = 1


class Game:
    def __init__(self, path: Path) -> None:
        self.level = solid2d.load_level(
            path,
            lift=["class:lift", "class:saw"],
            dynamic=["class:crate"],
            trigger=["class:coin", "class:goal", "class:saw"],
        )
        self.world = solid2d.World(self.level, gravity=(0, 900), bounds=self.level.bounds)
        self.world.find("crate").pushable = True
        self.hero = self.world.add(type="character", position=self.level.spawn, shape=solid2d.Shape.footprint(10, 22))
        self.runner = solid2d.Runner.precision()
        self.stepper = solid2d.FixedStep()
        self.coins = 0
        self.won = self.show_colliders = False

    def update(self, dt: float, buttons: int) -> None:
        self.obey_events()
        keys = pygame.key.get_pressed()
        across, down = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        jump = bool(buttons & JUMP)
        if jump and down > 0:
            self.hero.drop()
        self.runner.move(self.world, self.hero, dt, input_x=across, input_y=down, jump=jump)

    def obey_events(self) -> None:
        for event in self.world.events:
            if (event.kind == "out_of_bounds" or event.b_name == "saw") and event.a.body is self.hero:
                self.hero.teleport(self.level.spawn, velocity=(0, 0))
            elif event.kind == "enter" and event.a.body is self.hero and event.b.body:
                self.coins += event.b_name == "coin"
                self.won |= event.b_name == "flag"
                self.world.remove(event.b.body)

    def draw(self, screen: pygame.Surface) -> None:
        feet = self.stepper.position(self.world, self.hero)
        view = pygame.Rect((0, 0), VIEW)
        view.center = round(feet.x), round(feet.y)
        view.clamp_ip(self.level.bounds)
        picture = pygame.Surface(VIEW)
        draw_level(picture, self.level, view.topleft, world=self.world, stepper=self.stepper)
        pygame.draw.rect(picture, "gold" if self.won else "tomato", (feet - view.topleft - (5, 22), (10, 22)))
        pygame.transform.scale(picture, screen.get_size(), screen)
        if self.show_colliders:
            draw_overlay(screen, self.world, view.topleft, scale=ZOOM)


def main(level: Path = DEMO_LEVEL) -> Game:
    pygame.display.init()
    screen = pygame.display.set_mode((VIEW[0] * ZOOM, VIEW[1] * ZOOM))
    game, clock = Game(level), pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return game
            if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
                game.show_colliders = not game.show_colliders
        buttons = JUMP if pygame.key.get_pressed()[pygame.K_SPACE] else 0
        game.stepper.advance(game.world, clock.tick(60) / 1000, buttons, game.update)
        game.draw(screen)
        pygame.display.set_caption(f"{game.coins} coins" + (", and the flag!" if game.won else ""))
        pygame.display.flip()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
