#include "diorama/actor/frame_list.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/posing.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

constexpr std::size_t most_listed_keys = std::size_t{1} << 25U;

/// Splits at commas outside double quotes.
std::vector<std::string> fields_of(std::string_view line) {
    std::vector<std::string> fields(1);
    bool quoted = false;
    for (const char letter : line) {
        if (letter == '"') {
            quoted = !quoted;
        } else if (letter == ',' && !quoted) {
            fields.emplace_back();
        } else {
            fields.back() += letter;
        }
    }
    for (std::string& field : fields) field = std::string(trimmed(field));
    return fields;
}

void add_key(Track& cut, float time, const Track& track, Moment moment) {
    if (track.kind == TrackKind::rotation) {
        cut.add(time, rotation_at(track, moment));
    } else if (track.kind == TrackKind::position || track.kind == TrackKind::scale) {
        cut.add(time, vector_at(track, moment));
    } else {
        std::vector<TargetWeight> weights;
        add_weights_at(track, moment, 1, weights);
        std::vector<float> value(cut.times.empty() ? track.width() : cut.width());
        if (track.kind == TrackKind::frame) {
            value[0] = static_cast<float>(std::ranges::max(weights, {}, &TargetWeight::weight).target);
        } else {
            for (const auto& [target, weight] : weights) {
                if (target < value.size()) value[target] = weight;
            }
        }
        cut.add(time, value);
    }
}

Clip cut_frames(const ModelData& model, const std::string& name, std::size_t first, std::size_t last) {
    Clip cut;
    std::map<std::pair<std::uint32_t, TrackKind>, Track> tracks;
    std::size_t start = 0;
    for (const Clip& clip : model.clips) {
        for (std::size_t frame = std::max(first, start); frame <= last && frame < start + clip.frames; ++frame) {
            const double interval = clip.seconds > 0 ? clip.frame_seconds() : 0.1;
            if (frame == first) cut = framed_clip(name, last - first + 1, static_cast<float>(1 / interval), true);
            const auto time = static_cast<float>(static_cast<double>(frame - first) * cut.frame_seconds());
            const Moment moment{static_cast<float>(static_cast<double>(frame - start) * clip.frame_seconds())};
            for (const Track& track : clip.tracks)
                add_key(tracks.try_emplace({track.node, track.kind}, Track{track.node, track.kind}).first->second, time,
                        track, moment);
        }
        start += clip.frames;
    }
    for (auto& entry : tracks) cut.tracks.push_back(std::move(entry.second));
    return cut;
}

}  // namespace

std::vector<Clip> read_frame_list(const Source& source, const ModelData& model) {
    std::int64_t frames = 0;
    std::size_t most_tracks = 1;
    for (const Clip& clip : model.clips) {
        frames += clip.frames;
        most_tracks = std::max(most_tracks, clip.tracks.size());
    }
    TextReader text(source);
    if (const std::string_view word = text.any_word(); !same_ignoring_case(word, "AAF"))
        text.fail_expected("AAF", word);
    const std::int64_t count = text.to_integer(text.any_word());
    std::vector<Clip> clips;
    std::size_t keys = 0;
    while (std::ssize(clips) < count) {
        if (!text.next_line()) text.fail_here(fmt::format("it ends after {} of {} clips", clips.size(), count));
        const std::string_view line = text.rest();
        if (line.empty()) continue;
        const std::vector<std::string> fields = fields_of(line);
        if (fields.size() < 3) text.fail_expected("a name, a first and a last frame, with commas between them", line);
        const std::int64_t first = text.to_integer(fields[1]);
        const std::int64_t last = text.to_integer(fields[2]);
        if (first < 0 || last < first) text.fail_here(fmt::format("frames {} to {} are no range", first, last));
        // One list serves a figure and its weapon, which lacks the last frames.
        const std::int64_t end = std::min(last, frames - 1);
        if (frames == 0) text.fail_here("the model has no frames");
        if (end < last) warn("{}:{}: the model has only {} frames", source.name, text.line(), frames);
        keys += static_cast<std::size_t>(end - std::min(first, end) + 1) * most_tracks;
        if (keys > most_listed_keys)
            text.fail_here(fmt::format("its clips may have {} keys at most", most_listed_keys));
        clips.push_back(cut_frames(model, fields[0], static_cast<std::size_t>(std::min(first, end)),
                                   static_cast<std::size_t>(end)));
    }
    return clips;
}

}  // namespace dio
