"""A first game: the arrow keys run, Space jumps, and there are three coins to take."""

import pygame
from solid2d import FixedStep, Runner, Shape, TileDef, World
from solid2d.pygame import draw_overlay

# A tile's id is its letter's code. One that has no TileDef, such as #, is a solid square.
MAP = [
    "####################",
    "#..................#",
    "#...............o..#",
    "#..................#",
    "#..........o..====.#",
    "#..................#",
    "#......o./###......#",
    "#......./####......#",
    "####################",
]
TILES = [
    TileDef(ord("/"), shape=Shape.polygon([(0, 16), (16, 0), (16, 16)])),
    TileDef(ord("="), "one_way", shape=Shape.box(0, 0, 16, 4)),
    TileDef(ord("o"), "trigger", shape=Shape.circle(4, (8, 8)), trigger_per_cell=True),
]
world = World()
layer = world.add_tile_layer([[0 if letter == "." else ord(letter) for letter in row] for row in MAP], tiles=TILES)
hero = world.add(type="character", position=(40, 128), shape=Shape.footprint(12, 24))
runner = Runner.precision()
coins = 0


def update(dt: float, jump: int) -> None:
    global coins
    for event in world.events:
        if event.kind == "enter" and event.b.cell and event.b.tile == ord("o"):
            layer.set_tile(event.b.cell, 0)
            coins += 1
    keys = pygame.key.get_pressed()
    runner.move(world, hero, dt, input_x=keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], jump=bool(jump))


pygame.init()
screen, timer, clock = pygame.display.set_mode((960, 432)), pygame.time.Clock(), FixedStep()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    clock.advance(world, timer.tick(60) / 1000, pygame.key.get_pressed()[pygame.K_SPACE], update)
    pygame.display.set_caption(f"{coins} of 3 coins")
    screen.fill((20, 18, 31))
    draw_overlay(screen, world, scale=3)
    pygame.display.flip()
