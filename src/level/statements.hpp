// What an author's names and properties say of one layer, tile, value, object or shape.
#pragma once

#include "level/selector.hpp"
#include "level/vocabulary.hpp"

namespace solid2d::detail {

/// What one property says, about the kind of collider that it means.
struct Statement {
    Meaning meaning = Meaning::nothing;
    bool truth = false;
    std::string rule{};
    std::optional<Direction> direction{};
};

struct MeaningfulName {
    Sense sense{};
    std::string rule{}; ///< "tile class Wall"
};

struct Statements {
    Statements() = default;
    explicit Statements(const Subject& subject);

    std::vector<Statement> properties{};
    std::vector<MeaningfulName> names{}; ///< Its classes, and then its name.

    /// The first, or null.
    [[nodiscard]] const Statement* property(Meaning meaning, bool truth) const;
    /// The first plain one, or else the first, or null.
    [[nodiscard]] const MeaningfulName* name(Meaning meaning) const;
    [[nodiscard]] const MeaningfulName* name(std::initializer_list<Meaning> meanings) const;
};

} // namespace solid2d::detail
