// The stored fields of each struct, with the range that a sound one lies in.
//
// To store another, add a line at the END of its list. Older snapshots then give it the default that the struct
// declares. Never remove a line, move one, or change the type or the default of a field that has been released.
#pragma once

#include "base/description.hpp"
#include "geometry/shape_codec.hpp"
#include "snapshot/snapshot.hpp"
#include "store/stored_settings.hpp"

namespace solid2d::detail {

inline constexpr Range any_place = plus_or_minus(max_coordinate);
inline constexpr Range any_speed = plus_or_minus(max_speed);
inline constexpr Range any_duration = up_to(max_dt);
template <class Enum> inline constexpr Range any_value_of = up_to(static_cast<Enum>(words_of<Enum>.size() - 1));

template <> struct Codec<std::optional<Property>> {
    /// The bindings keep a user data of 0 here, to tell it from none. In C++ they are one, so they hash alike.
    static bool is_default(const RecordWriter& out, const std::optional<Property>& value, const auto& /*usual*/) {
        return !value || (out.is_hashing() && value == Property(0.0));
    }
    static void write(RecordWriter& out, const std::optional<Property>& value) {
        out.write(static_cast<std::uint8_t>(value->index()));
        std::visit([&out](const auto& held) { out.write(held); }, *value);
    }
    static void read(RecordReader& in, std::optional<Property>& value, Range /*range*/) {
        if (const auto index = in.read_raw<std::uint8_t>(); !value || value->index() != index) {
            in.require_known(index < std::variant_size_v<Property>);
            value = index == 0 ? Property(false) : index == 1 ? Property(0.0) : Property(std::string());
        }
        std::visit([&in](auto& held) { in.read(held); }, *value);
    }
};

template <> struct Stored<WalkLimits> {
    SOLID2D_HOT static void fields(auto& field) {
        field(&WalkLimits::walk_cosine, {0.01, 1});
        field(&WalkLimits::step_height, up_to(max_coordinate));
    }
};

template <> struct Stored<RunnerState> {
    using T = RunnerState;
    SOLID2D_HOT static void fields(auto& field) {
        field(&T::walk_limits);
        field(&T::walk_angle, up_to(90));
        field(&T::uses_ladders);
        field(&T::has_gravity);
        field(&T::top_down);
        field(&T::jump_was_down);
        field(&T::can_cut);
        field(&T::climbing);
        field(&T::supported);
        field(&T::air_jumps_used, {0, infinity});
        field(&T::coyote_left, any_duration);
        field(&T::buffer_left, any_duration);
        field(&T::wall_jump_left, any_duration);
        field(&T::momentum, plus_or_minus(2 * max_speed));
        field(&T::ground_velocity, plus_or_minus(2 * max_speed));
        field(&T::faces_back);
        field(&T::air_dashes_used, {0, infinity});
        field(&T::busy);
        field(&T::dash_was_down);
        field(&T::press_waiting);
        field(&T::launched);
        field(&T::dropping);
        field(&T::hold, up_to(WallHold::ledge));
        field(&T::wall, plus_or_minus(1));
        field(&T::wall_coyote_left, any_duration);
        field(&T::dash_left, any_duration);
        field(&T::ladder_lead, up_to(4 * max_coordinate));
        field(&T::impulse, any_speed);
        field(&T::heading, plus_or_minus(1000 * max_speed * max_dt));
    }
};

template <> struct Stored<RailProgress> {
    static void fields(auto& field) {
        field(&RailProgress::leg, any_number);
        field(&RailProgress::wait_left, any_duration);
    }
};

template <> struct Stored<RouteStep> {
    using T = RouteStep;
    static void fields(auto& field) {
        field(&T::kind, up_to(T::Kind::scale));
        field(&T::end, up_to(T::End::wall));
        field(&T::run, plus_or_minus(1));
        field(&T::x, plus_or_minus(1));
        field(&T::then_x, plus_or_minus(1));
        field(&T::y, plus_or_minus(1));
        field(&T::turn, up_to(T::never));
        field(&T::release, up_to(T::never));
        field(&T::duration, up_to(T::never));
        field(&T::cue, {-1, infinity});
        field(&T::from_lift, any_number);
        field(&T::lift, any_number);
        field(&T::mark, plus_or_minus(4 * max_coordinate));
        field(&T::to, plus_or_minus(4 * max_coordinate));
    }
};

template <> struct Stored<StepProgress> {
    static void fields(auto& field) {
        field(&StepProgress::elapsed, {0, infinity});
        field(&StepProgress::begun);
        field(&StepProgress::pressed);
        field(&StepProgress::flown);
    }
};

template <> struct Stored<Follower> {
    using T = Follower;
    static void fields(auto& field) {
        field(&T::route);
        field(&T::progress);
        field(&T::proved);
        field(&T::wary);
        field(&T::reaches);
        field(&T::irregular);
        field(&T::waited, {0, infinity});
        field(&T::review_left, any_duration);
        field(&T::time_left, {0, infinity});
        field(&T::goal, plus_or_minus(4 * max_coordinate));
        field(&T::goal_lift, any_number);
        field(&T::avoided, any_number);
    }
};

template <> struct Stored<BodyExtras> {
    using T = BodyExtras;
    SOLID2D_HOT static void fields(auto& field) {
        field(&T::name);
        field(&T::outline);
        field(&T::level, any_number);
        field(&T::level_object, any_number);
        field(&T::parent, any_number);
        field(&T::anchor, plus_or_minus(2 * max_coordinate));
        field(&T::has_target);
        field(&T::one_way);
        field(&T::one_way_direction, any_value_of<Direction>);
        field(&T::ladder);
        field(&T::surface_velocity, any_speed);
        field(&T::gravity_scale, any_speed);
        field(&T::max_fall_speed, up_to(max_speed));
        field(&T::sort_offset, any_place);
        field(&T::user_value);
        field(&T::restitution, up_to(1));
        field(&T::friction, up_to(1000));
        field(&T::drag, up_to(1e6));
        field(&T::mass, {1e-9, 1e9});
        field(&T::carries);
        field(&T::grip, up_to(1000));
        field(&T::spring, up_to(max_speed));
        field(&T::zone);
        field(&T::path);
        field(&T::progress);
        field(&T::angle, plus_or_minus(max_angle));
        field(&T::angular_velocity, plus_or_minus(max_angular_velocity));
        field(&T::outline_angle, plus_or_minus(max_angle));
        field(&T::follower);
    }
    static bool is_sound(const T& extras) { return !extras.has_target || within(extras.anchor, max_coordinate); }
};

template <> struct Stored<Collider> {
    static void fields(auto& field) {
        field(&Collider::body);
        field(&Collider::tile_layer);
        field(&Collider::cell);
        field(&Collider::tile, any_number);
        field(&Collider::kind, any_value_of<ColliderKind>);
        field(&Collider::user_data, any_number);
    }
};

template <> struct Stored<Event> {
    static void fields(auto& field) {
        field(&Event::kind, any_value_of<EventKind>);
        field(&Event::a);
        field(&Event::b);
        field(&Event::a_name);
        field(&Event::b_name);
        field(&Event::normal, plus_or_minus(2));
        field(&Event::point, plus_or_minus(4 * max_coordinate));
        field(&Event::time, up_to(1));
        field(&Event::speed, plus_or_minus(2 * max_delta));
    }
};

template <> struct Stored<Collision> {
    static void fields(auto& field) {
        field(&Collision::a);
        field(&Collision::b);
        field(&Collision::normal, plus_or_minus(2));
        field(&Collision::point, plus_or_minus(4 * max_coordinate));
        field(&Collision::time, up_to(1));
        field(&Collision::speed, plus_or_minus(2 * max_delta));
    }
    static bool is_sound(const Collision& collision) { return collision.a.body.generation != 0; }
};

template <> struct Stored<DepartedValue> {
    static void fields(auto& field) {
        field(&DepartedValue::body);
        field(&DepartedValue::value);
    }
};

template <> struct Stored<OverlapKey> {
    static void fields(auto& field) {
        field(&OverlapKey::a, any_number);
        field(&OverlapKey::sort, up_to(OverlapKey::Sort::layer));
        field(&OverlapKey::owner, any_number);
        field(&OverlapKey::row, any_number);
        field(&OverlapKey::column, any_number);
    }
};

template <> struct Stored<TriggerPairs::Pair> {
    static void fields(auto& field) {
        field(&TriggerPairs::Pair::key);
        field(&TriggerPairs::Pair::entered);
    }
};

template <> struct Stored<SavedSettings> {
    static void fields(auto& field) {
        field(&SavedSettings::gravity, any_speed);
        field(&SavedSettings::up, any_value_of<Direction>);
        field(&SavedSettings::bounds);
    }
};

template <> struct Stored<SlotCounts> {
    static void fields(auto& field) {
        field(&SlotCounts::slots, up_to(BodyStore::max_bodies));
        field(&SlotCounts::next_creation_order, any_number);
    }
};

template <> struct Codec<SlotRun> : RawCodec<SlotRun> {};

template <> struct Stored<NamedBits> {
    static void fields(auto& field) {
        field(&NamedBits::name);
        field(&NamedBits::bits, any_number);
    }
};

template <> struct Stored<LayerRecord> {
    static void fields(auto& field) {
        field(&LayerRecord::id);
        field(&LayerRecord::name);
        field(&LayerRecord::content, any_number);
    }
};

template <> struct Stored<LevelRecord> {
    using T = LevelRecord;
    static void fields(auto& field) {
        field(&T::slot, any_number);
        field(&T::content, any_number);
        field.unhashed(&T::name);
        field(&T::offset, plus_or_minus(2 * max_coordinate));
        field(&T::layer, any_number);
        field(&T::mask, any_number);
        field(&T::layer_by_name);
        field(&T::first_creation_order, any_number);
        field(&T::bodies);
        field(&T::layers);
        field(&T::object_ids, any_number);
    }
};

template <> struct Stored<ObjectNote> {
    static void fields(auto& field) {
        field(&ObjectNote::level, any_number);
        field(&ObjectNote::object, any_number);
        field(&ObjectNote::kind, any_value_of<ColliderKind>);
        field(&ObjectNote::id);
        field(&ObjectNote::name);
    }
};

} // namespace solid2d::detail
