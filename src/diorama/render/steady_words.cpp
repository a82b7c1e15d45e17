#include "diorama/render/steady_words.h"

#include <fmt/format.h>

#include <bit>

namespace dio {

void SteadyWords::observe(const LightingUniforms& lighting) {
    const auto words = std::bit_cast<decltype(words_)>(lighting);
    if (source_.empty()) words_ = words;
    const std::bitset<count> before = changed_;
    for (std::size_t at = 0; at < count; ++at) {
        if (words[at] != words_[at] || !is_finite(words[at])) changed_.set(at);
    }
    if (!source_.empty() && changed_ == before) return;

    source_ = "#define STEADY_WORDS(word)";
    for (std::size_t at = 0; at < count; ++at) {
        if (!changed_[at])
            source_ += fmt::format(" word == {} ? vec4({:.8e}) :", at, fmt::join(std::span(&words_[at].x, 4), ", "));
    }
    source_ += '\n';
    hash_ = std::hash<std::string>{}(source_);
}

}  // namespace dio
