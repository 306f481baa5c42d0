// A shape as bytes: the number of its convex pieces, and for each its radius, its number of points and the points.
#pragma once

#include "base/records.hpp"
#include "geometry/convex.hpp"

namespace solid2d::detail {

template <> struct Codec<Shape> {
    /// A shape with no outline is two points and a radius, which its owner stores itself.
    static bool is_default(const RecordWriter& /*out*/, const Shape& shape, const Shape& /*usual*/) {
        return ShapeAccess::view(shape).outline == nullptr;
    }
    static void write(RecordWriter& out, const Shape& shape);
    static void read(RecordReader& in, Shape& shape, Range range);
};

} // namespace solid2d::detail
