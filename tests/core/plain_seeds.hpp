// For a build that has no RapidCheck: each property is tried with the seeds 1 to SOLID2D_PLAIN_SEEDS.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <iostream>
#include <stdexcept>

namespace plain_seeds {

struct Discarded {};

bool check(const auto& property) {
    int passed = 0;
    for (std::uint64_t seed = 1; passed < SOLID2D_PLAIN_SEEDS && seed <= 10 * SOLID2D_PLAIN_SEEDS; ++seed) {
        try {
            property(seed);
            ++passed;
        } catch (const Discarded&) {
            continue;
        } catch (const std::exception& failure) {
            ADD_FAILURE() << "seed " << seed << ": " << failure.what();
            return false;
        }
    }
    return passed == SOLID2D_PLAIN_SEEDS;
}

} // namespace plain_seeds

#define RC_FAIL(message) throw std::runtime_error(message)
#define RC_ASSERT(condition) ((condition) ? void() : RC_FAIL(#condition))
#define RC_PRE(condition) ((condition) ? void() : throw plain_seeds::Discarded())
#define RC_LOG() std::ostream(nullptr)
