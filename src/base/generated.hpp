// Generated from include/solid2d by `make generate`. Include base/description.hpp in its place.
#pragma once

// clang-format off
namespace solid2d::detail {

SOLID2D_ENUM(ErrorKind, "bad_argument", "stale_id", "missing_file", "bad_data");
SOLID2D_ENUM(Direction, "up", "down", "left", "right");
SOLID2D_ENUM(BodyType, "none", "static", "kinematic", "dynamic", "character", "trigger");
SOLID2D_ENUM(Response, "slide", "per_axis", "stop", "bounce");
SOLID2D_ENUM(RailMode, "ping_pong", "loop", "once");
SOLID2D_ENUM(ColliderKind, "none", "solid", "one_way", "ladder", "trigger");
SOLID2D_ENUM(JumpKind, "none", "ground", "wall", "air", "ladder", "ledge", "swim");
SOLID2D_ENUM(EventKind, "enter", "exit", "crush", "out_of_bounds");
SOLID2D_ENUM(RunnerMode, "slide", "rpg", "grounded", "platformer");
SOLID2D_ENUM(LayerKind, "tiles", "values", "objects", "image");
SOLID2D_ENUM(FindingKind, "ghost", "invisible_wall", "gap", "spawn_in_solid", "leak", "unreachable", "trap", "lip", "canopy", "no_floor", "spawn_in_hazard");
SOLID2D_ENUM(Severity, "warning", "error");
SOLID2D_ENUM(GoalStatus, "reached", "impossible", "unknown");
SOLID2D_ENUM(GhostReason, "no_collider", "only_trigger", "masked_out");
SOLID2D_ENUM(OverlayRole, "solid", "one_way", "ladder", "trigger", "kinematic", "dynamic", "character", "inactive", "contact", "velocity", "baseline", "ghost", "route");

template <> struct Description<Vec2> {
    SOLID2D_STRUCT(Vec2, false);
    SOLID2D_FIELD(x, "");
    SOLID2D_FIELD(y, "");
    using Fields = FieldList<x_field, y_field>;
};

template <> struct Description<WallJump> {
    SOLID2D_STRUCT(WallJump, false);
    SOLID2D_FIELD(away, "");
    SOLID2D_FIELD(up, "");
    using Fields = FieldList<away_field, up_field>;
};

template <> struct Description<Zone> {
    SOLID2D_STRUCT(Zone, true);
    SOLID2D_FIELD(current, "");
    SOLID2D_FIELD(gravity_scale, "");
    SOLID2D_FIELD(drag, "");
    SOLID2D_FIELD(swim, "");
    using Fields = FieldList<current_field, gravity_scale_field, drag_field, swim_field>;
};

template <> struct Description<Rail> {
    SOLID2D_STRUCT(Rail, true);
    SOLID2D_FIELD(points, "");
    SOLID2D_FIELD(speed, "");
    SOLID2D_FIELD(mode, "");
    SOLID2D_FIELD(wait, "");
    using Fields = FieldList<points_field, speed_field, mode_field, wait_field>;
};

template <> struct Description<BodyChange> {
    SOLID2D_STRUCT(BodyChange, true);
    SOLID2D_FIELD(type, "");
    SOLID2D_FIELD(name, "");
    SOLID2D_FIELD(user_data, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(mask, "");
    SOLID2D_FIELD(report_mask, "");
    SOLID2D_FIELD(one_way, "");
    SOLID2D_FIELD(one_way_direction, "");
    SOLID2D_FIELD(ladder, "");
    SOLID2D_FIELD(surface_velocity, "");
    SOLID2D_FIELD(pushable, "");
    SOLID2D_FIELD(gravity_scale, "");
    SOLID2D_FIELD(max_fall_speed, "");
    SOLID2D_FIELD(response, "");
    SOLID2D_FIELD(sort_offset, "");
    SOLID2D_FIELD(restitution, "");
    SOLID2D_FIELD(friction, "");
    SOLID2D_FIELD(drag, "");
    SOLID2D_FIELD(mass, "");
    SOLID2D_FIELD(carries, "");
    SOLID2D_FIELD(grip, "");
    SOLID2D_FIELD(spring, "");
    SOLID2D_FIELD(zone, "");
    SOLID2D_FIELD(angle, "");
    SOLID2D_FIELD(angular_velocity, "");
    SOLID2D_FIELD(path, "");
    using Fields = FieldList<type_field, name_field, user_data_field, layer_field, mask_field, report_mask_field, one_way_field, one_way_direction_field, ladder_field, surface_velocity_field, pushable_field, gravity_scale_field, max_fall_speed_field, response_field, sort_offset_field, restitution_field, friction_field, drag_field, mass_field, carries_field, grip_field, spring_field, zone_field, angle_field, angular_velocity_field, path_field>;
};

template <> struct Description<BodyDef> {
    SOLID2D_STRUCT(BodyDef, true);
    SOLID2D_FIELD(type, "What moves it, and what it blocks.");
    SOLID2D_FIELD(position, "px: in the world, or from the `parent` if there is one.");
    SOLID2D_FIELD(shape, "Relative to its position.");
    SOLID2D_FIELD(velocity, "px/s");
    SOLID2D_FIELD(name, "Names it in errors and events.");
    SOLID2D_FIELD(user_data, "");
    SOLID2D_FIELD(layer, "Bits. Two things interact when each one's `mask` has one of the other's.");
    SOLID2D_FIELD(mask, "The layers that it interacts with.");
    SOLID2D_FIELD(report_mask, "Layers that this body passes through and hears of, as if they were triggers, whatever the masks say.");
    SOLID2D_FIELD(one_way, "Static and kinematic bodies: blocks only what comes from the side that `one_way_direction` points to.");
    SOLID2D_FIELD(one_way_direction, "The world's `up` if None.");
    SOLID2D_FIELD(ladder, "Static and kinematic bodies: blocks nothing, and runners can climb it.");
    SOLID2D_FIELD(surface_velocity, "px/s. Carries what stands on it: a conveyor.");
    SOLID2D_FIELD(pushable, "Dynamic bodies: characters shove it.");
    SOLID2D_FIELD(gravity_scale, "Dynamic bodies: multiplies the world's gravity.");
    SOLID2D_FIELD(max_fall_speed, "Dynamic bodies: px/s along their gravity.");
    SOLID2D_FIELD(response, "Dynamic bodies: what a hit on a solid does.");
    SOLID2D_FIELD(parent, "For a trigger, a body to follow and be removed with. For a dynamic body, a character that holds it.");
    SOLID2D_FIELD(sort_offset, "px from the bottom of the shape down to the baseline that y-sorting uses.");
    SOLID2D_FIELD(restitution, "Dynamic bodies: the share of its closing speed that a bounce gives back. If None, 1 with the response\n`bounce`, and else 0.");
    SOLID2D_FIELD(friction, "Dynamic bodies: it slows by this times gravity on a floor, and holds on a slope of this tangent.");
    SOLID2D_FIELD(drag, "Dynamic bodies: per second. It coasts speed / drag px.");
    SOLID2D_FIELD(mass, "Dynamic bodies: two that both have one knock each other away.");
    SOLID2D_FIELD(carries, "Characters and dynamic bodies: what stands on it goes with it.");
    SOLID2D_FIELD(grip, "Static and kinematic bodies: multiplies the friction and acceleration of what stands on it.");
    SOLID2D_FIELD(spring, "Static and kinematic bodies: px/s with which whatever lands on it leaves.");
    SOLID2D_FIELD(zone, "Triggers: wind, water or a belt.");
    SOLID2D_FIELD(angle, "Solids and triggers: degrees that the shape is turned, clockwise about the position.");
    SOLID2D_FIELD(angular_velocity, "Kinematic bodies and triggers: degrees a second.");
    SOLID2D_FIELD(path, "Kinematic bodies and triggers: step() takes it along this.");
    using Fields = FieldList<type_field, position_field, shape_field, velocity_field, name_field, user_data_field, layer_field, mask_field, report_mask_field, one_way_field, one_way_direction_field, ladder_field, surface_velocity_field, pushable_field, gravity_scale_field, max_fall_speed_field, response_field, parent_field, sort_offset_field, restitution_field, friction_field, drag_field, mass_field, carries_field, grip_field, spring_field, zone_field, angle_field, angular_velocity_field, path_field>;
};

template <> struct Description<TileDef> {
    SOLID2D_STRUCT(TileDef, true);
    SOLID2D_FIELD(id, "");
    SOLID2D_FIELD(kind, "");
    SOLID2D_FIELD(shape, "");
    SOLID2D_FIELD(one_way_direction, "");
    SOLID2D_FIELD(trigger_per_cell, "");
    SOLID2D_FIELD(properties, "");
    SOLID2D_FIELD(grip, "");
    SOLID2D_FIELD(spring, "");
    SOLID2D_FIELD(surface_velocity, "");
    SOLID2D_FIELD(zone, "");
    using Fields = FieldList<id_field, kind_field, shape_field, one_way_direction_field, trigger_per_cell_field, properties_field, grip_field, spring_field, surface_velocity_field, zone_field>;
};

template <> struct Description<Filter> {
    SOLID2D_STRUCT(Filter, true);
    SOLID2D_FIELD(mask, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(ignore, "");
    SOLID2D_FIELD(triggers, "");
    SOLID2D_FIELD(bodies, "");
    SOLID2D_FIELD(tiles, "");
    using Fields = FieldList<mask_field, layer_field, ignore_field, triggers_field, bodies_field, tiles_field>;
};

template <> struct Description<OverlayOptions> {
    SOLID2D_STRUCT(OverlayOptions, true);
    SOLID2D_FIELD(view, "");
    SOLID2D_FIELD(scale, "");
    SOLID2D_FIELD(colliders, "");
    SOLID2D_FIELD(contacts, "");
    SOLID2D_FIELD(velocities, "");
    SOLID2D_FIELD(baselines, "");
    SOLID2D_FIELD(velocity_time, "");
    SOLID2D_FIELD(ghosts, "");
    SOLID2D_FIELD(routes, "");
    using Fields = FieldList<view_field, scale_field, colliders_field, contacts_field, velocities_field, baselines_field, velocity_time_field, ghosts_field, routes_field>;
};

template <> struct Description<RunnerInput> {
    SOLID2D_STRUCT(RunnerInput, true);
    SOLID2D_FIELD(input_x, "-1 to 1. Right, or down the screen if the world's `up` is left or right.");
    SOLID2D_FIELD(input_y, "-1 (up) to 1 (down). Walks in the top-down modes and climbs ladders in `platformer`.");
    SOLID2D_FIELD(jump, "Whether the button is down.");
    SOLID2D_FIELD(displacement, "px. In the top-down modes, the move to make in place of input.");
    SOLID2D_FIELD(velocity, "px/s. Taken as it is, in place of gravity, input and jump.");
    SOLID2D_FIELD(dash, "Whether the button is down. A press starts a dash.");
    SOLID2D_FIELD(grab, "Whether the button is down. It holds on to a wall.");
    SOLID2D_FIELD(drop, "Falls through the one-way underfoot.");
    SOLID2D_FIELD(acceleration, "px/s² of the game's own: a jetpack or a magnet.");
    SOLID2D_FIELD(gravity_scale, "Multiplies the runner's gravity.");
    SOLID2D_FIELD(control, "0 to 1. Multiplies `input_x` and `input_y`, and at 0 the buttons do nothing: a stun.");
    using Fields = FieldList<input_x_field, input_y_field, jump_field, displacement_field, velocity_field, dash_field, grab_field, drop_field, acceleration_field, gravity_scale_field, control_field>;
};

template <> struct Description<Runner> {
    SOLID2D_STRUCT(Runner, true);
    SOLID2D_FIELD(mode, "How it moves: `slide` and `rpg` are top-down.");
    SOLID2D_FIELD(gravity, "px/s²");
    SOLID2D_FIELD(max_fall_speed, "px/s");
    SOLID2D_FIELD(jump_strength, "px/s at take-off; negative is up.");
    SOLID2D_FIELD(horizontal_speed, "px/s at full input, in any direction when top-down.");
    SOLID2D_FIELD(step_height, "px of ledge that a walker steps up.");
    SOLID2D_FIELD(ground_snap_tolerance, "px of drop that a walker follows without leaving the ground.");
    SOLID2D_FIELD(max_walk_angle, "Degrees. Steeper faces are walls.");
    SOLID2D_FIELD(slope_slide, "In `slide` mode; false moves along x and then y.");
    SOLID2D_FIELD(auto_jump, "A held button jumps again on landing.");
    SOLID2D_FIELD(coyote_time, "Seconds after leaving the ground in which a fresh press still jumps.");
    SOLID2D_FIELD(jump_buffer, "Seconds before landing in which a press still counts.");
    SOLID2D_FIELD(jump_cut, "Share of upward speed lost on release, 0 to 1.");
    SOLID2D_FIELD(air_jumps, "Extra jumps, refilled by the ground.");
    SOLID2D_FIELD(corner_correction, "Most px of nudge round a ceiling's corner or into a doorway or a shaft.");
    SOLID2D_FIELD(wall_slide_speed, "px/s of fall while pressing a wall; 0 is off.");
    SOLID2D_FIELD(wall_jump, "px/s away from the wall and up; zero for both is off.");
    SOLID2D_FIELD(acceleration, "px/s² on the ground and top-down; 0 is instant.");
    SOLID2D_FIELD(air_acceleration, "px/s²; 0 is instant.");
    SOLID2D_FIELD(climb_speed, "px/s on ladders; 0 ignores them.");
    SOLID2D_FIELD(platform_momentum, "Keeps a platform's velocity from leaving it until landing.");
    SOLID2D_FIELD(exact_arcs, "Makes a jump's height the same at any frame rate.");
    SOLID2D_FIELD(deceleration, "px/s² of slowing down, if not `acceleration`; 0 is instant.");
    SOLID2D_FIELD(fall_gravity_scale, "Multiplies gravity on the way down.");
    SOLID2D_FIELD(wall_coyote_time, "Seconds after leaving a wall in which a press still jumps off it.");
    SOLID2D_FIELD(wall_jump_lock, "Seconds after a wall jump in which input cannot cancel the speed away.");
    SOLID2D_FIELD(wall_mask, "The layers that count as walls to slide down, jump off and hold.");
    SOLID2D_FIELD(wall_climb_speed, "px/s on a wall while `grab` is held; 0 is off.");
    SOLID2D_FIELD(ledge_grab, "A falling body that presses toward a wall hangs from its top.");
    SOLID2D_FIELD(dash_speed, "px/s; 0 is off.");
    SOLID2D_FIELD(dash_time, "Seconds that a dash lasts.");
    SOLID2D_FIELD(air_dashes, "Dashes that may start in the air, refilled by the ground.");
    SOLID2D_FIELD(impulse_drag, "Per second: a knock carries its speed divided by this.");
    SOLID2D_FIELD(strict, "Makes warnings errors.");
    SOLID2D_FIELD(preset_mode, "Set by the presets, so that validate() can warn of a changed mode.");
    using Fields = FieldList<mode_field, gravity_field, max_fall_speed_field, jump_strength_field, horizontal_speed_field, step_height_field, ground_snap_tolerance_field, max_walk_angle_field, slope_slide_field, auto_jump_field, coyote_time_field, jump_buffer_field, jump_cut_field, air_jumps_field, corner_correction_field, wall_slide_speed_field, wall_jump_field, acceleration_field, air_acceleration_field, climb_speed_field, platform_momentum_field, exact_arcs_field, deceleration_field, fall_gravity_scale_field, wall_coyote_time_field, wall_jump_lock_field, wall_mask_field, wall_climb_speed_field, ledge_grab_field, dash_speed_field, dash_time_field, air_dashes_field, impulse_drag_field, strict_field, preset_mode_field>;
};

template <> struct Description<Hazards> {
    SOLID2D_STRUCT(Hazards, true);
    SOLID2D_FIELD(mask, "");
    SOLID2D_FIELD(tiles, "");
    SOLID2D_FIELD(of_levels, "");
    using Fields = FieldList<mask_field, tiles_field, of_levels_field>;
};

template <> struct Description<PathOptions> {
    SOLID2D_STRUCT(PathOptions, true);
    SOLID2D_FIELD(budget, "");
    using Fields = FieldList<budget_field>;
};

template <> struct Description<Piece> {
    SOLID2D_STRUCT(Piece, false);
    SOLID2D_FIELD(points, "");
    SOLID2D_FIELD(radius, "");
    using Fields = FieldList<points_field, radius_field>;
};

template <> struct Description<Penetration> {
    SOLID2D_STRUCT(Penetration, false);
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(depth, "");
    using Fields = FieldList<normal_field, depth_field>;
};

template <> struct Description<Impact> {
    SOLID2D_STRUCT(Impact, false);
    SOLID2D_FIELD(time, "");
    SOLID2D_FIELD(point, "");
    SOLID2D_FIELD(normal, "");
    using Fields = FieldList<time_field, point_field, normal_field>;
};

template <> struct Description<MoveFlags> {
    SOLID2D_STRUCT(MoveFlags, false);
    SOLID2D_FIELD(collided, "Something was hit. Standing on the ground is not a hit.");
    SOLID2D_FIELD(hit_wall_x, "Motion across the world's `up` was blocked.");
    SOLID2D_FIELD(hit_wall_y, "Motion along `up` was blocked. With gravity: the body landed.");
    SOLID2D_FIELD(hit_ceiling, "Upward motion was blocked.");
    SOLID2D_FIELD(on_ground, "The body ends on a walkable surface, and is not leaving it.");
    SOLID2D_FIELD(stuck, "It is inside a solid with no free place within its own size, and did not move.");
    SOLID2D_FIELD(jumped, "A jump began.");
    SOLID2D_FIELD(landed, "It came to the ground from the air or from a climb.");
    SOLID2D_FIELD(wall_sliding, "It is falling, and a wall that it presses limits the fall.");
    SOLID2D_FIELD(wall_climbing, "It clings to a wall.");
    SOLID2D_FIELD(on_ladder, "It holds a ladder.");
    SOLID2D_FIELD(on_ledge, "It hangs from a ledge.");
    SOLID2D_FIELD(dashing, "It dashed in this frame.");
    using Fields = FieldList<collided_field, hit_wall_x_field, hit_wall_y_field, hit_ceiling_field, on_ground_field, stuck_field, jumped_field, landed_field, wall_sliding_field, wall_climbing_field, on_ladder_field, on_ledge_field, dashing_field>;
};

template <> struct Description<Ground> {
    SOLID2D_STRUCT(Ground, false);
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(collider, "");
    using Fields = FieldList<normal_field, collider_field>;
};

template <> struct Description<Hit> {
    SOLID2D_STRUCT(Hit, false);
    SOLID2D_FIELD(time, "");
    SOLID2D_FIELD(point, "");
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(collider, "");
    using Fields = FieldList<time_field, point_field, normal_field, collider_field>;
};

template <> struct Description<MoveResult> {
    SOLID2D_STRUCT(MoveResult, false);
    SOLID2D_FIELD(position, "px: where the body ends.");
    SOLID2D_FIELD(slide_vector, "px: the part of the whole move that lay along the last surface slid on.");
    SOLID2D_FIELD(remainder, "px: what was left of the move when it was stopped.");
    SOLID2D_FIELD(ground, "What the body stands on.");
    SOLID2D_FIELD(jump_kind, "Of the jump that began.");
    SOLID2D_FIELD(wall, "The side on which a runner with gravity touches a wall: -1, 1, or 0 for none.");
    SOLID2D_FIELD(landing_speed, "px/s of fall with which it landed.");
    SOLID2D_FIELD(hits, "What was hit, earliest first.");
    using Fields = FieldList<position_field, slide_vector_field, remainder_field, ground_field, jump_kind_field, wall_field, landing_speed_field, hits_field>;
};

template <> struct Description<Overlap> {
    SOLID2D_STRUCT(Overlap, false);
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(depth, "");
    SOLID2D_FIELD(collider, "");
    using Fields = FieldList<normal_field, depth_field, collider_field>;
};

template <> struct Description<PlacedShape> {
    SOLID2D_STRUCT(PlacedShape, false);
    SOLID2D_FIELD(shape, "");
    SOLID2D_FIELD(position, "");
    SOLID2D_FIELD(collider, "");
    SOLID2D_FIELD(one_way_direction, "");
    using Fields = FieldList<shape_field, position_field, collider_field, one_way_direction_field>;
};

template <> struct Description<Collision> {
    SOLID2D_STRUCT(Collision, false);
    SOLID2D_FIELD(a, "");
    SOLID2D_FIELD(b, "");
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(point, "");
    SOLID2D_FIELD(time, "");
    SOLID2D_FIELD(speed, "");
    using Fields = FieldList<a_field, b_field, normal_field, point_field, time_field, speed_field>;
};

template <> struct Description<Event> {
    SOLID2D_STRUCT(Event, false);
    SOLID2D_FIELD(kind, "");
    SOLID2D_FIELD(a, "");
    SOLID2D_FIELD(b, "");
    SOLID2D_FIELD(a_name, "");
    SOLID2D_FIELD(b_name, "");
    SOLID2D_FIELD(normal, "");
    SOLID2D_FIELD(point, "");
    SOLID2D_FIELD(time, "");
    SOLID2D_FIELD(speed, "");
    using Fields = FieldList<kind_field, a_field, b_field, a_name_field, b_name_field, normal_field, point_field, time_field, speed_field>;
};

template <> struct Description<Ghost> {
    SOLID2D_STRUCT(Ghost, false);
    SOLID2D_FIELD(index, "");
    SOLID2D_FIELD(picture, "");
    SOLID2D_FIELD(reason, "");
    using Fields = FieldList<index_field, picture_field, reason_field>;
};

template <> struct Description<SortedBody> {
    SOLID2D_STRUCT(SortedBody, false);
    SOLID2D_FIELD(body, "");
    SOLID2D_FIELD(index, "");
    SOLID2D_FIELD(baseline, "");
    using Fields = FieldList<body_field, index_field, baseline_field>;
};

template <> struct Description<LevelObject> {
    SOLID2D_STRUCT(LevelObject, false);
    SOLID2D_FIELD(id, "");
    SOLID2D_FIELD(name, "");
    SOLID2D_FIELD(class_name, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(position, "");
    SOLID2D_FIELD(bounds, "");
    SOLID2D_FIELD(properties, "");
    SOLID2D_FIELD(references, "");
    SOLID2D_FIELD(path, "");
    SOLID2D_FIELD(tile, "");
    SOLID2D_FIELD(angle, "");
    using Fields = FieldList<id_field, name_field, class_name_field, layer_field, position_field, bounds_field, properties_field, references_field, path_field, tile_field, angle_field>;
};

template <> struct Description<LevelLayer> {
    SOLID2D_STRUCT(LevelLayer, false);
    SOLID2D_FIELD(name, "");
    SOLID2D_FIELD(class_name, "");
    SOLID2D_FIELD(kind, "");
    SOLID2D_FIELD(visible, "");
    SOLID2D_FIELD(opacity, "");
    SOLID2D_FIELD(parallax, "");
    SOLID2D_FIELD(properties, "");
    using Fields = FieldList<name_field, class_name_field, kind_field, visible_field, opacity_field, parallax_field, properties_field>;
};

template <> struct Description<LevelImage> {
    SOLID2D_STRUCT(LevelImage, false);
    SOLID2D_FIELD(path, "");
    SOLID2D_FIELD(transparent_color, "");
    using Fields = FieldList<path_field, transparent_color_field>;
};

template <> struct Description<LevelAdvice> {
    SOLID2D_STRUCT(LevelAdvice, false);
    SOLID2D_FIELD(problem, "");
    SOLID2D_FIELD(option, "");
    SOLID2D_FIELD(selector, "");
    using Fields = FieldList<problem_field, option_field, selector_field>;
};

template <> struct Description<Sprite> {
    SOLID2D_STRUCT(Sprite, false);
    SOLID2D_FIELD(image, "");
    SOLID2D_FIELD(source, "");
    SOLID2D_FIELD(origin, "");
    SOLID2D_FIELD(x_edge, "");
    SOLID2D_FIELD(y_edge, "");
    SOLID2D_FIELD(opacity, "");
    SOLID2D_FIELD(color, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(object, "");
    SOLID2D_FIELD(tile, "");
    SOLID2D_FIELD(cell, "");
    SOLID2D_FIELD(baseline, "");
    using Fields = FieldList<image_field, source_field, origin_field, x_edge_field, y_edge_field, opacity_field, color_field, layer_field, object_field, tile_field, cell_field, baseline_field>;
};

template <> struct Description<TileFlips> {
    SOLID2D_STRUCT(TileFlips, false);
    SOLID2D_FIELD(horizontal, "");
    SOLID2D_FIELD(vertical, "");
    SOLID2D_FIELD(diagonal, "");
    using Fields = FieldList<horizontal_field, vertical_field, diagonal_field>;
};

template <> struct Description<Unmatched> {
    SOLID2D_STRUCT(Unmatched, false);
    SOLID2D_FIELD(level, "");
    SOLID2D_FIELD(object, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(cell, "");
    SOLID2D_FIELD(message, "");
    using Fields = FieldList<level_field, object_field, layer_field, cell_field, message_field>;
};

template <> struct Description<Path> {
    SOLID2D_STRUCT(Path, false);
    SOLID2D_FIELD(points, "");
    SOLID2D_FIELD(length, "");
    SOLID2D_FIELD(reached, "");
    SOLID2D_FIELD(out_of_budget, "");
    using Fields = FieldList<points_field, length_field, reached_field, out_of_budget_field>;
};

template <> struct Description<Finding> {
    SOLID2D_STRUCT(Finding, false);
    SOLID2D_FIELD(kind, "");
    SOLID2D_FIELD(severity, "");
    SOLID2D_FIELD(at, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(cell, "");
    SOLID2D_FIELD(object, "");
    SOLID2D_FIELD(message, "");
    SOLID2D_FIELD(fix, "");
    using Fields = FieldList<kind_field, severity_field, at_field, layer_field, cell_field, object_field, message_field, fix_field>;
};

template <> struct Description<CheckedGoal> {
    SOLID2D_STRUCT(CheckedGoal, false);
    SOLID2D_FIELD(name, "");
    SOLID2D_FIELD(status, "");
    SOLID2D_FIELD(at, "");
    SOLID2D_FIELD(layer, "");
    SOLID2D_FIELD(cell, "");
    SOLID2D_FIELD(object, "");
    SOLID2D_FIELD(route, "");
    using Fields = FieldList<name_field, status_field, at_field, layer_field, cell_field, object_field, route_field>;
};

template <> struct Description<CheckReport> {
    SOLID2D_STRUCT(CheckReport, false);
    SOLID2D_FIELD(level, "");
    SOLID2D_FIELD(findings, "");
    SOLID2D_FIELD(goals, "");
    SOLID2D_FIELD(notes, "");
    SOLID2D_FIELD(states, "");
    using Fields = FieldList<level_field, findings_field, goals_field, notes_field, states_field>;
};

} // namespace solid2d::detail
