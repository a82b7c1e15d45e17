#include "diorama/scene/tween_ease.h"

#include <cmath>
#include <numbers>

namespace dio {
namespace {

/// A ball that falls from 1 and loses half its speed in each of three bounces, run backward.
double bounce_in(double share) {
    const double time = 2.75 * (1 - share);  // In units of the first fall.
    if (time < 1) return 1 - time * time;
    const double half = time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
    const double from_top = time - (3 - 3 * half);
    return half * half - from_top * from_top;
}

double ease_in(Ease curve, double share) {
    const auto doubling = [&] { return (std::exp2(10 * share) - 1) / 1023; };
    switch (curve) {
        case Ease::cubic_in: return share * share * share;
        case Ease::sine_in: return 1 - std::cos(share * std::numbers::pi / 2);
        case Ease::exponential_in: return doubling();
        case Ease::back_in: return share * share * (share + 1.70158 * (share - 1));
        case Ease::elastic_in: return doubling() * std::cos((1 - share) * 2 * std::numbers::pi / 0.3);
        case Ease::bounce_in: return bounce_in(share);
        default: return share * share;
    }
}

}  // namespace

double ease(Ease curve, double share) {
    if (share >= 1) return 1;
    if (share <= 0 || curve == Ease::step) return 0;
    if (curve == Ease::linear) return share;
    // The rest come in threes, of which the other two are mirror images of the first.
    const int variant = (static_cast<int>(curve) - static_cast<int>(Ease::in)) % 3;
    const auto first = static_cast<Ease>(static_cast<int>(curve) - variant);
    if (variant == 0) return ease_in(first, share);
    if (variant == 1) return 1 - ease_in(first, 1 - share);
    return share < 0.5 ? ease_in(first, 2 * share) / 2 : 1 - ease_in(first, 2 - 2 * share) / 2;
}

}  // namespace dio
