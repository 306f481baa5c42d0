// The general path. Two pieces overlap where the mover's position lies in their Minkowski difference, a convex
// polygon with a radius, so every question about a pair becomes one about the origin and that polygon.
#include "geometry/cast.hpp"

namespace solid2d::detail {
namespace {

/// Plain doubles, so that an array of them costs nothing to create.
struct Face {
    double x, y;
    double normal_x, normal_y;
    bool of_obstacle;

    [[nodiscard]] SOLID2D_HOT Vec2 start() const { return {x, y}; }
    [[nodiscard]] SOLID2D_HOT Vec2 normal() const { return {normal_x, normal_y}; }
    /// How far the origin is outside this face's line.
    [[nodiscard]] SOLID2D_HOT double height() const { return -dot(normal(), start()); }
};

class Difference {
public:
    SOLID2D_FLAT Difference(Placed mover, Placed obstacle) : radius_(mover.shape.radius + obstacle.shape.radius) {
        const Ring own(mover.shape);
        const Ring other(obstacle.shape);
        const Vec2 offset = obstacle.position - mover.position;
        has_area_ = own.points.size() + other.points.size() > 3;

        // Both rings are in order of their normals, so they merge. The mover's is turned half way round.
        auto i = static_cast<std::size_t>(std::ranges::count_if(own.normals, in_first_half));
        std::size_t own_left = own.normals.size();
        std::size_t j = 0;
        while (own_left > 0 || j < other.normals.size()) {
            const Vec2 start = offset + (other.points[j == other.points.size() ? 0 : j] - own.points[i]);
            const bool of_obstacle =
                own_left == 0 || (j < other.normals.size() && !comes_before(-own.normals[i], other.normals[j]));
            const Vec2 normal = of_obstacle ? other.normals[j++] : -own.normals[i];
            if (!of_obstacle || (own_left > 0 && -own.normals[i] == normal)) {
                i = i + 1 == own.points.size() ? 0 : i + 1;
                --own_left;
            }
            faces_[count_++] = {start.x, start.y, normal.x, normal.y, of_obstacle};
        }
        const Vec2 first = offset + (other.points[0] - own.points[i]);
        faces_[count_] = {first.x, first.y, 0, -1, false};
    }

    [[nodiscard]] Separation separation() const {
        if (count_ == 0) {
            return separation_from_box({faces_[0].start(), faces_[0].start()}, radius_);
        }
        const Face& highest = highest_face();
        if (has_area_ && highest.height() < -ray_growth) {
            return {highest.height() - radius_, highest.normal()};
        }
        Separation nearest;
        for (std::size_t i = 0; i < count_; ++i) {
            if (faces_[i].height() >= -ray_growth) {
                const Separation candidate = separation_from_face(i);
                nearest = candidate.distance < nearest.distance ? candidate : nearest;
            }
        }
        return {nearest.distance - radius_, nearest.normal};
    }

    [[nodiscard]] CastHit cast(Vec2 delta, double shrink) const {
        return radius_ == 0 && has_area_ ? cast_sharp(delta, shrink) : cast_rounded(delta, shrink);
    }

private:
    static bool comes_before(Vec2 a, Vec2 b) {
        return in_first_half(a) != in_first_half(b) ? in_first_half(a) : cross(a, b) > 0;
    }

    [[nodiscard]] std::span<const Face> faces() const { return std::span(faces_).first(count_); }
    [[nodiscard]] const Face& highest_face() const {
        return *std::ranges::max_element(faces(), {}, [](const Face& face) { return face.height(); });
    }

    /// Whether `point` lies before the start of face i (-1), beside it (0) or past its end (1).
    [[nodiscard]] int place_along(std::size_t i, Vec2 point) const {
        const Vec2 tangent = perpendicular(faces_[i].normal());
        if (dot(point - faces_[i].start(), tangent) < 0) {
            return -1;
        }
        return dot(point - faces_[i + 1].start(), tangent) > 0 ? 1 : 0;
    }

    [[nodiscard]] Separation separation_from_face(std::size_t i) const {
        if (const int place = place_along(i, {}); place != 0) {
            const Vec2 corner = faces_[place < 0 ? i : i + 1].start();
            if (const double distance = length(corner); distance > ray_growth) {
                return {distance, -corner / distance};
            }
        }
        return {faces_[i].height(), faces_[i].normal()};
    }

    static CastHit cast_at(const Face& face, double gap, Vec2 delta, double shrink) {
        const double closing = -dot(face.normal(), delta);
        return {larger(gap + shrink, 0.0) / closing, larger(gap, 0.0) / closing, face.normal(), 0, face.of_obstacle};
    }

    [[nodiscard]] CastHit cast_sharp(Vec2 delta, double shrink) const {
        const Face* entered = nullptr;
        double enter = -1;
        double runner_up = -1;
        double exit = 1;
        for (const Face& face : faces()) {
            const double height = face.height() + shrink;
            const double closing = -dot(face.normal(), delta);
            if (height >= 0) {
                if (closing <= height) {
                    return {};
                }
                runner_up = larger(runner_up, smaller(height / closing, enter));
                if (height > enter * closing) {
                    enter = height / closing;
                    entered = &face;
                }
            } else if (closing < 0) {
                exit = smaller(exit, height / closing);
            }
        }
        if (entered == nullptr) {
            const Face& nearest = highest_face();
            CastHit cast = cast_from_inside({nearest.height(), nearest.normal()}, delta);
            cast.on_face = nearest.of_obstacle;
            return cast;
        }
        if (enter >= exit) {
            return {};
        }
        const Face& face = *(entered->of_obstacle ? entered : face_at_corner(entered, delta, enter));
        CastHit cast = cast_at(face, face.height(), delta, shrink);
        const double delay = corner_delay / -dot(entered->normal(), delta);
        cast.order = &face != entered || enter - runner_up < delay ? enter + delay : enter;
        cast.time = shrink > 0 ? smaller(cast.time, enter) : cast.time;
        return cast;
    }

    /// Where corner meets corner the obstacle's face gives the normal, if it opposes the move. With the mover's, a
    /// pointed shape would snag on seams, and a box at the top of a ramp.
    [[nodiscard]] const Face* face_at_corner(const Face* own, Vec2 delta, double enter) const {
        // A sharp point has sunk well past the corner by the time that it reaches the shrunk obstacle.
        const double touch = larger(own->height(), 0.0) / -dot(own->normal(), delta);
        for (const Face& face : faces()) {
            const auto height_at = [&](double time) { return face.height() + dot(face.normal(), delta) * time; };
            if (face.of_obstacle && opposes(face.normal(), delta) &&
                (height_at(enter) >= -2 * eps || std::abs(height_at(touch)) <= 2 * eps)) {
                return &face;
            }
        }
        return own;
    }

    [[nodiscard]] CastHit cast_rounded(Vec2 delta, double shrink) const {
        const double shrunk = radius_ - shrink;
        bool may_start_inside = true;
        for (const Face& face : faces()) {
            if (face.height() >= shrunk) {
                if (face.height() + dot(face.normal(), delta) >= shrunk) {
                    return {};
                }
                may_start_inside = false;
            }
        }
        if (may_start_inside) {
            if (const Separation start = separation(); start.distance < -shrink) {
                CastHit cast = cast_from_inside(start, delta);
                cast.on_face = std::ranges::any_of(
                    faces(), [&](const Face& face) { return face.of_obstacle && face.normal() == start.normal; });
                return cast;
            }
        }
        // A convex shape is entered once, so a hit beside a face is the hit.
        for (std::size_t i = 0; i < count_; ++i) {
            if (faces_[i].height() >= 0 && opposes(faces_[i].normal(), delta)) {
                const CastHit cast = cast_at(faces_[i], faces_[i].height() - radius_, delta, shrink);
                if (place_along(i, delta * cast.order) == 0) {
                    return cast;
                }
            }
        }
        CastHit earliest;
        for (std::size_t i = 0; i < larger(count_, std::size_t{1}); ++i) {
            if (extent(faces_[i].start()) > radius_ + extent(delta) + inside_depth) {
                continue;
            }
            const CastHit cast = cast_at_circle(faces_[i].start(), radius_, delta, shrink);
            earliest = cast.order < earliest.order ? cast : earliest;
        }
        return earliest;
    }

    std::array<Face, 2 * max_piece_points + 1> faces_; ///< The first's start is repeated after the last.
    std::size_t count_ = 0;
    double radius_;
    bool has_area_ = false;
};

} // namespace

CastHit cast_general(Placed mover, Vec2 delta, Placed obstacle, double shrink) {
    if (stays_outside_a_face(mover, delta, obstacle, shrink)) {
        return {};
    }
    return Difference(mover, obstacle).cast(delta, shrink);
}

Separation separation_general(Placed mover, Placed obstacle) {
    return Difference(mover, obstacle).separation();
}

} // namespace solid2d::detail
