// A saw is any hazard on a rail. The graph knows nothing of them, so a pilot asks here where it may stop and how to get
// out of the way.
#pragma once

#include "navigation/routes/trials.hpp"

namespace solid2d::detail::routes {

class Saws {
public:
    Saws(Simulator& simulator, const Lattice& lattice) : simulator_(simulator), lattice_(lattice) {}

    /// Whether the body stands on firm ground where a saw comes by.
    [[nodiscard]] bool threaten(const Pose& pose) const;
    /// Whether a body that stops here will be able to keep out of them.
    [[nodiscard]] bool let_stop(const Pose& pose) { return !threaten(pose) || escape_from(pose); }
    /// What a body that would rather stand must do, once it can put that off no longer.
    [[nodiscard]] std::optional<Step> dodge(const Pose& pose);
    /// The jumps that land beyond the place at which this walk meets a saw.
    [[nodiscard]] std::vector<Step> leaps(const Pose& pose, const Step& walk);

private:
    struct Escape {
        Step step;
        bool is_due = true; ///< If not, the body is to stand for a while first.
    };

    [[nodiscard]] std::optional<Escape> escape_from(const Pose& pose);
    [[nodiscard]] std::optional<Step> walk_clear(const Pose& pose, int way);
    /// False if the body comes to harm.
    [[nodiscard]] bool stand(Pose& pose, double seconds, std::vector<Pose>* frames = nullptr);
    /// Plays the jump and sets its `to`. False unless it lands at about the height that it left.
    [[nodiscard]] bool land(Step& jump, Pose& pose);
    /// Of the frames that end in harm, the one that is so many of a jump's rises before that.
    [[nodiscard]] std::size_t frame_before(std::span<const Pose> frames, double rises) const;

    Simulator& simulator_;
    const Lattice& lattice_;
};

} // namespace solid2d::detail::routes
