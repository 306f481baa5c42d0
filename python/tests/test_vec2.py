"""Vec2 against pygame's Vector2."""

import operator
import pickle

import numpy as np
import pytest
from pygame import Vector2
from solid2d import Vec2

POINTS = [(3, -4), (0.5, 2), (-7, 0)]


@pytest.mark.parametrize("own", POINTS)
@pytest.mark.parametrize("kind", [Vec2._make, Vector2, tuple, list])
@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul])
def test_arithmetic_with_a_vector_on_either_side(own, kind, operation):
    other = kind((2, 5))
    assert operation(Vec2(*own), other) == operation(Vector2(own), Vector2(other))
    assert operation(other, Vec2(*own)) == operation(Vector2(other), Vector2(own))


@pytest.mark.parametrize("factor", [2, 0.5, np.float32(4), np.int64(3)])
def test_arithmetic_with_a_number(factor):
    for operation in (operator.mul, operator.truediv, operator.floordiv):
        assert operation(Vec2(3, -4), factor) == tuple(operation(Vector2(3, -4), float(factor)))
    assert 2 * Vec2(3, -4) == (6, -8) and +Vec2(1, 2) == (1, 2) and round(Vec2(1.26, 2.7), 1) == (1.3, 2.7)


@pytest.mark.parametrize("wrong", [(1, 2, 3), "ab", None])
@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_what_is_no_vector_is_refused(wrong, operation):
    with pytest.raises(TypeError):
        operation(Vec2(1, 2), wrong)


def test_only_zero_is_false(hero):
    assert not Vec2(0, 0) and not Vec2(-0.0, 0.0) and not hero.velocity
    assert Vec2(0, 1e-9) and Vec2(-1, 0) and hero.position


CALLS = [(name,) for name in ("length", "length_squared", "magnitude", "magnitude_squared", "normalize", "as_polar")]
CALLS += [(name, (2, 5)) for name in ("dot", "cross", "distance_to", "distance_squared_to", "angle_to")]
CALLS += [("reflect", (2, 5)), ("project", (2, 5)), ("lerp", (2, 5), 0.25), ("copy",)]
CALLS += [("move_towards", (2, 5), far) for far in (1, 99)] + [("rotate", angle) for angle in (30, 90, -135, 900)]
CALLS += [("clamp_magnitude", 3), ("clamp_magnitude", 3, 6)]


@pytest.mark.parametrize("own", POINTS)
@pytest.mark.parametrize("call", CALLS, ids=str)
def test_methods(own, call):
    ours, theirs = (operator.methodcaller(*call)(kind(*own)) for kind in (Vec2, Vector2))
    assert ours == pytest.approx(tuple(theirs) if isinstance(theirs, Vector2) else theirs)
    assert isinstance(ours, Vec2) == isinstance(theirs, Vector2)


def test_zero_has_no_direction():
    with pytest.raises(ValueError, match="zero vector"):
        Vec2(0, 0).normalize()
    assert Vec2(0, 0).normalized() == Vec2(0, 0).clamp_magnitude(5) == (0, 0)


def test_it_is_still_a_tuple():
    assert {(1, 2): "found"}[pickle.loads(pickle.dumps(Vec2(1, 2)))] == "found"
    assert Vec2(1, 2).rotate(90) == (-2, 1)
