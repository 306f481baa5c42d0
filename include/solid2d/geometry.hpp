// Points, rectangles and shapes. Lengths are in pixels; x grows right and y grows down.
#pragma once

#include <solid2d/result.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace solid2d {

/// No position, and no point of a shape, lies farther than this from the origin on either axis (px).
inline constexpr double max_coordinate = 8388608;
/// No velocity or acceleration is greater than this on either axis (px/s, px/s²).
inline constexpr double max_speed = 1e9;

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
    constexpr Vec2& operator*=(double k) { return *this = *this * k; }
    constexpr Vec2& operator/=(double k) { return *this = *this / k; }

    // Unlike std::hypot, these give the same bits on every platform and with any compiler flags.
    [[nodiscard]] double dot(Vec2 other) const;
    [[nodiscard]] double length() const;
    /// Of length 1, or zero if this is.
    [[nodiscard]] Vec2 normalized() const;
};

/// An upright rectangle, by its top left corner and its size.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    friend constexpr bool operator==(Rect, Rect) = default;

    [[nodiscard]] constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
    /// Touching is not overlapping.
    [[nodiscard]] constexpr bool overlaps(Rect other) const {
        return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
    }
};

/// A direction on the screen.
enum class Direction : std::uint8_t { up, down, left, right };

/// A convex part of a shape: all that lies within `radius` of one point, of a line or of a convex polygon.
struct Piece {
    std::vector<Vec2> points{};
    double radius = 0;
};

namespace detail {
struct Outline;
struct ShapeAccess;
} // namespace detail

/// An outline, relative to the position of whatever has it. Shapes are immutable and cheap to copy.
/// One made from bad numbers holds its error, which validate() and every call that takes the shape return.
class Shape {
public:
    /// No shape yet: using it is an error.
    Shape() = default;

    [[nodiscard]] static Shape box(double x, double y, double width, double height);
    /// A box whose bottom centre is the position: where a character's feet are.
    [[nodiscard]] static Shape footprint(double width, double height);
    /// The footprint of a top-down sprite: a box at its foot, with these shares of its width and height.
    [[nodiscard]] static Shape sprite_footprint(Vec2 sprite_size, Vec2 share = {0.625, 0.25});
    [[nodiscard]] static Shape circle(double radius, Vec2 center = {});
    [[nodiscard]] static Shape capsule(Vec2 from, Vec2 to, double radius);
    [[nodiscard]] static Shape segment(Vec2 from, Vec2 to);
    /// A filled outline: convex or concave, of either winding. Repeated and collinear points are dropped, and
    /// one that crosses itself is filled by the even-odd rule.
    [[nodiscard]] static Shape polygon(std::span<const Vec2> points);
    [[nodiscard]] static Shape polygon(std::initializer_list<Vec2> points);
    /// An open chain of segments.
    [[nodiscard]] static Shape polyline(std::span<const Vec2> points);
    [[nodiscard]] static Shape polyline(std::initializer_list<Vec2> points);
    /// Several shapes as one.
    [[nodiscard]] static Shape compound(std::span<const Shape> parts);
    [[nodiscard]] static Shape compound(std::initializer_list<Shape> parts);

    [[nodiscard]] Result<> validate() const;
    /// Empty for a shape that is not valid, as are its pieces.
    [[nodiscard]] Rect bounds() const;
    [[nodiscard]] std::vector<Piece> pieces() const;

private:
    friend struct detail::ShapeAccess;

    Vec2 a_;
    Vec2 b_;
    double radius_ = 0;
    std::shared_ptr<const detail::Outline> outline_;
    std::uint8_t form_ = 0;
};

/// Moving the first shape by `normal * depth` takes it out of the second; for shapes of several pieces, out of the
/// piece that it is deepest in.
struct Penetration {
    Vec2 normal{};
    double depth = 0; ///< px
};

/// Where a moving shape first touches another.
struct Impact {
    double time = 0; ///< The share of the move that was free, from 0 to 1.
    Vec2 point{};
    Vec2 normal{}; ///< Of unit length, from what was hit toward the mover.
};

/// Empty if the shapes are apart or only touch.
[[nodiscard]] Result<std::optional<Penetration>> overlap(const Shape& a, Vec2 a_position, const Shape& b,
                                                         Vec2 b_position);

/// Moves `a` by `delta`. Empty if it misses or only grazes `b`. If it starts inside, it hits at time 0.
[[nodiscard]] Result<std::optional<Impact>> sweep(const Shape& a, Vec2 a_position, Vec2 delta, const Shape& b,
                                                  Vec2 b_position);

} // namespace solid2d
