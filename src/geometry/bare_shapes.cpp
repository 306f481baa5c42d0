// overlap() and sweep(), for shapes that are in no world.
#include "base/errors.hpp"
#include "geometry/cast.hpp"

namespace solid2d {

using namespace detail;

namespace {

Result<> check(const char* name, const Shape& shape, Vec2 position) {
    if (!ShapeAccess::valid(shape)) {
        return at(name, shape.validate().error());
    }
    if (!within(position, max_coordinate)) {
        return out_of_range(format_text("{}_position", name), position, max_coordinate);
    }
    return {};
}

Result<> check_both(const Shape& a, Vec2 a_position, const Shape& b, Vec2 b_position) {
    Result<> first = check("a", a, a_position);
    return first ? check("b", b, b_position) : std::move(first);
}

} // namespace

Result<std::optional<Penetration>> overlap(const Shape& a, Vec2 a_position, const Shape& b, Vec2 b_position) {
    if (const Result<> checked = check_both(a, a_position, b, b_position); !checked) {
        return checked.error();
    }
    const Separation separation =
        separation_of_shapes({ShapeAccess::view(a), a_position}, {ShapeAccess::view(b), b_position});
    if (separation.distance >= -eps) {
        return {std::nullopt};
    }
    return {Penetration{separation.normal, -separation.distance}};
}

Result<std::optional<Impact>> sweep(const Shape& a, Vec2 a_position, Vec2 delta, const Shape& b, Vec2 b_position) {
    if (const Result<> checked = check_both(a, a_position, b, b_position); !checked) {
        return checked.error();
    }
    if (!within(delta, max_delta)) {
        return out_of_range("delta", delta, max_delta);
    }
    std::optional<Impact> impact;
    double earliest = 1;
    const auto try_pair = [&](Placed own, Placed other) {
        const CastHit cast = cast_piece(own, delta, other);
        const double order = cast.start_depth > inside_depth ? -cast.start_depth : cast.order;
        if (order < earliest) {
            earliest = order;
            const Vec2 point = contact_point({own.shape, own.position + delta * cast.time}, other, cast.normal);
            impact = Impact{cast.time, point, cast.normal};
        }
    };
    for_each_piece_pair({ShapeAccess::view(a), a_position}, delta, {ShapeAccess::view(b), b_position}, try_pair);
    return impact;
}

} // namespace solid2d
