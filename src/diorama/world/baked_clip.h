#pragma once

#include "diorama/world/rig.h"

namespace dio {

/// The records of a rig, sixty or more for each second of a clip. Blending two costs a thirtieth of
/// working one out, and so a crowd is drawn from these wherever the error cannot be seen.
class BakedClip {
public:
    /// Null if it would take too much memory.
    [[nodiscard]] static std::unique_ptr<BakedClip> make(const Rig& rig, const Clip& clip);

    /// Writes nothing, and returns false, if a vertex might be off by more than `allowed_error`.
    bool write_record(Moment moment, float allowed_error, std::span<Vec4> record) const;

private:
    void blend(std::size_t interval, float share, std::span<Vec4> record) const;

    std::vector<Vec4> records_;
    std::vector<float> errors_;  ///< Between each two records.
    float rate_ = 0;
    float wraps_from_ = 0;  ///< Seconds. From here on the records are those of a loop.
};

}  // namespace dio
