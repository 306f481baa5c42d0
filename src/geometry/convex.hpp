// Shapes as the algorithms see them: a convex core plus a radius, or a list of those.
#pragma once

#include "geometry/math.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace solid2d::detail {

inline constexpr std::size_t max_piece_points = 64;
inline constexpr std::size_t max_outline_points = 20000;

enum class PieceForm : std::uint8_t {
    invalid,
    upright, ///< The core is the box from `a` to `b`: a box, a circle, or a capsule or segment along an axis.
    slanted, ///< The core is the line from `a` to `b`, which is to its right.
    polygon, ///< `a` and `b` bound it.
    many,    ///< Not convex: `a` and `b` bound the pieces of `outline`.
};

/// A view: polygons point into an Outline, which some Shape must keep alive.
struct Convex {
    Vec2 a;
    Vec2 b;
    double radius = 0;
    const Outline* outline = nullptr;
    std::uint32_t first = 0; ///< A polygon's place in Outline::rings.
    std::uint8_t count = 0;  ///< A polygon's number of points.
    PieceForm form = PieceForm::upright;

    [[nodiscard]] static Convex of(const Aabb& box) { return {box.min, box.max}; }
    [[nodiscard]] SOLID2D_HOT Aabb bounds() const {
        return Aabb{{a.x, smaller(a.y, b.y)}, {b.x, larger(a.y, b.y)}}.grown(radius);
    }
    [[nodiscard]] SOLID2D_HOT bool is_circle() const { return form == PieceForm::upright && a == b; }
    [[nodiscard]] SOLID2D_HOT bool is_box() const { return form == PieceForm::upright && a.x < b.x && a.y < b.y; }
    [[nodiscard]] SOLID2D_HOT bool is_segment() const { return radius == 0 && form <= PieceForm::slanted && !is_box(); }
};

/// A circle, a capsule or a segment.
[[nodiscard]] Convex line_piece(Vec2 from, Vec2 to, double radius);

/// What a shape holds when it is more than two points and a radius.
struct Outline {
    std::vector<Convex> pieces;
    /// For each polygon its points and then its normals, in the order that Ring describes.
    std::vector<Vec2> rings;
    /// Bounds of halves of halves of `pieces`; node i has children 2i + 1 and 2i + 2.
    std::vector<Aabb> tree;
    Error error; ///< Of an invalid shape.

    static constexpr std::size_t leaf_size = 4;

    /// From a Piece's points.
    void add_piece(std::span<const Vec2> points, double radius);
    /// Once all the pieces are there. Returns the view of the whole.
    Convex finish();
};

/// A core's corners, clockwise on the screen; normal i is that of the edge from point i. The normals start at
/// straight up or the first after it. A line has two edges, and a point none.
class Ring {
public:
    explicit Ring(const Convex& piece);
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;

    std::span<const Vec2> points;
    std::span<const Vec2> normals;

private:
    std::array<Vec2, 4> own_points_;
    std::array<Vec2, 2> own_normals_;
};

/// Whether a normal is in the first half of a Ring's order.
inline bool in_first_half(Vec2 normal) {
    return normal.x > 0 || (normal.x == 0 && normal.y < 0);
}

struct ShapeAccess {
    [[nodiscard]] static bool valid(const Shape& shape) { return shape.form_ != 0; }
    [[nodiscard]] static Convex view(const Shape& shape) {
        const auto form = static_cast<PieceForm>(shape.form_);
        return form == PieceForm::polygon ? shape.outline_->pieces[0]
                                          : Convex{shape.a_, shape.b_, shape.radius_, shape.outline_.get(), 0, 0, form};
    }
    /// For a piece that needs no outline.
    [[nodiscard]] static Shape simple(const Convex& piece);
    /// For a view into this outline.
    [[nodiscard]] static Shape sharing(const Convex& whole, std::shared_ptr<const Outline> outline);
    /// The inverse of Shape::pieces(), bit for bit. Each piece is checked.
    [[nodiscard]] static Shape from_pieces(std::span<const Piece> pieces);
    [[nodiscard]] static Shape invalid(Error error);
};

inline void visit_tree(const Outline& outline, std::size_t node, std::span<const Convex> pieces, const Aabb& area,
                       auto&& visit) {
    if (pieces.size() <= Outline::leaf_size) {
        for (const Convex& piece : pieces) {
            if (piece.bounds().meets(area)) {
                visit(piece);
            }
        }
    } else if (outline.tree[node].meets(area)) {
        visit_tree(outline, 2 * node + 1, pieces.first(pieces.size() / 2), area, visit);
        visit_tree(outline, 2 * node + 2, pieces.subspan(pieces.size() / 2), area, visit);
    }
}

/// Visits at least the convex pieces of `shape` that meet `area`, which is in the shape's own coordinates.
template <class Visit> void for_each_piece(const Convex& shape, const Aabb& area, Visit&& visit) {
    if (shape.form == PieceForm::many) [[unlikely]] {
        visit_tree(*shape.outline, 0, shape.outline->pieces, area, visit);
    } else {
        visit(shape);
    }
}

/// The convex pieces of any shape.
inline std::span<const Convex> pieces_of(const Convex& shape) {
    return shape.form == PieceForm::many ? std::span<const Convex>(shape.outline->pieces) : std::span(&shape, 1);
}

} // namespace solid2d::detail
