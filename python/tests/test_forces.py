"""Materials, zones, holding and contact points, as Python spells them."""

import pytest
from solid2d import Shape, TileDef, World, Zone


def test_a_crate_skids_on_ice_tiles_and_drifts_in_a_zone():
    world = World(gravity=(0, 1000))
    world.add_tile_layer([[2] * 40], tiles=[TileDef(2, grip=0.5)])
    crate = world.add(type="dynamic", position=(8, 0), shape=Shape.footprint(8, 8), velocity=(200, 0), friction=0.4)
    for _ in range(90):
        world.step(1 / 60)
    assert tuple(crate.position) == pytest.approx((108, 0))
    wind = world.add(type="trigger", shape=Shape.box(0, -50, 600, 50), zone=Zone(current=(30, 0)))
    world.step(1)
    assert crate.position.x == pytest.approx(138)
    wind.zone = None
    world.step(1)
    assert crate.position.x == pytest.approx(138)


def test_a_setting_on_the_wrong_body_says_where_it_belongs():
    with pytest.raises(ValueError, match="mass is for bodies of type dynamic"):
        World().add(shape=Shape.circle(1), mass=2)


def test_a_hero_holds_a_crate_and_lets_go():
    world = World()
    hero = world.add(type="character", shape=Shape.footprint(8, 8))
    crate = world.add(type="dynamic", position=(0, -8), shape=Shape.footprint(8, 8))
    crate.parent = hero
    world.move(hero, (5, 0))
    assert (crate.parent, tuple(crate.position)) == (hero, (5, -8))
    world.remove(hero)
    assert (crate.parent, tuple(crate.position)) == (None, (5, -8))


def test_an_enter_and_a_collision_say_where_and_how_hard():
    world = World()
    world.add(type="dynamic", shape=Shape.circle(2), velocity=(100, 0))
    world.add(type="trigger", shape=Shape.box(27, -5, 500, 10))
    world.step(1)
    for report in (world.events[0], world.collisions[0]):
        assert (*report.point, *report.normal, report.time, report.speed) == pytest.approx((27, 0, -1, 0, 0.25, 100))


def test_a_lift_follows_its_path_and_a_blade_turns():
    world = World()
    lift = world.add(type="kinematic", shape=Shape.box(0, 0, 8, 8), path={"points": [(0, 0), (50, 0)], "speed": 40})
    blade = world.add(type="trigger", shape=Shape.box(0, -1, 20, 2), angular_velocity=60)
    for _ in range(3):
        world.step(0.5)
    assert (lift.position, blade.angle, blade.bounds.height) == ((40, 0), 90, 20)
    assert world.add(**lift.describe()).path == lift.path
