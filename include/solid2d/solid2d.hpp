// solid2d: collision and movement for 2D games. This header brings in all the others.
#pragma once

#include <solid2d/check.hpp>
#include <solid2d/collider.hpp>
#include <solid2d/contact.hpp>
#include <solid2d/draw.hpp>
#include <solid2d/fixed_step.hpp>
#include <solid2d/geometry.hpp>
#include <solid2d/level.hpp>
#include <solid2d/load.hpp>
#include <solid2d/navigator.hpp>
#include <solid2d/result.hpp>
#include <solid2d/runner.hpp>
#include <solid2d/scene.hpp>
#include <solid2d/world.hpp>

namespace solid2d {

/// The library's version, such as "1.2.3".
[[nodiscard]] const char* version();

} // namespace solid2d
