#include "geometry/shape_codec.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

/// Whether the next pieces are those of this shape. Moves past them if they are.
bool skip_pieces_of(RecordReader& in, const Convex& shape) {
    RecordReader ahead = in;
    const auto same = [&ahead](const Convex& piece) {
        const Ring ring(piece);
        return ahead.read_raw<double>() == piece.radius && ahead.read_raw<std::uint64_t>() == ring.points.size() &&
               std::ranges::equal(std::as_bytes(ahead.read_bytes(ring.points.size_bytes())),
                                  std::as_bytes(ring.points));
    };
    if (shape.outline == nullptr || ahead.read_count() != pieces_of(shape).size() ||
        !std::ranges::all_of(pieces_of(shape), same)) {
        return false;
    }
    in = ahead;
    return true;
}

} // namespace

void Codec<Shape>::write(RecordWriter& out, const Shape& shape) {
    const Convex whole = ShapeAccess::view(shape);
    out.write(static_cast<std::uint32_t>(pieces_of(whole).size()));
    for (const Convex& piece : pieces_of(whole)) {
        const Ring ring(piece);
        out.write_raw(piece.radius, std::uint64_t{ring.points.size()});
        out.write_bytes(std::as_bytes(ring.points));
    }
}

void Codec<Shape>::read(RecordReader& in, Shape& shape, Range /*range*/) {
    if (ShapeAccess::valid(shape) && skip_pieces_of(in, ShapeAccess::view(shape))) {
        return;
    }
    std::vector<Piece> pieces;
    for (std::uint32_t count = in.read_count(); count > 0 && !in.failed(); --count) {
        const auto radius = in.read_raw<double>();
        const auto points = in.read_raw<std::uint64_t>();
        in.require(points > 0 && points <= max_piece_points);
        pieces.push_back({std::vector<Vec2>(in.failed() ? 0 : static_cast<std::size_t>(points)), radius});
        std::ranges::generate(pieces.back().points, [&in] { return in.read_raw<Vec2>(); });
    }
    shape = in.failed() ? Shape() : ShapeAccess::from_pieces(pieces);
    in.require(ShapeAccess::valid(shape));
}

} // namespace solid2d::detail
