#include "diorama/actor/repertoire.h"

#include <algorithm>
#include <mutex>

#include "diorama/actor/clip_tools.h"
#include "diorama/actor/frame_list.h"
#include "diorama/actor/retarget.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/model_files.h"
#include "diorama/scene/model.h"

namespace dio {
namespace {

using ClipSources = decltype(Repertoire::clip_sources);

/// A made model is checked only when its repertoire is, since a crowd has a thousand of one.
SharedModel unchecked_model(const Actor& actor) {
    static const SharedModel nothing = std::make_shared<const ModelData>();
    if (actor.file.empty()) return actor.model ? actor.model : nothing;
    return model_of("Actor", actor.file, actor.variant, actor.model);
}

ClipSources read_clip_sources(const Actor& actor) {
    ClipSources sources;
    for (const ClipFile& entry : actor.clip_files) {
        const bool listed = extension_of(entry.file) == frame_list_extension;
        SharedModel model = listed ? nullptr : or_throw(load_model(entry.file));
        sources.emplace_back(std::move(model), listed ? or_throw(read_file(entry.file)) : "");
    }
    return sources;
}

std::vector<Clip> borrowed_clips(const ClipFile& entry, const ModelData& source, const ModelData& target,
                                 std::vector<std::string>& unmatched) {
    std::string name = on_one_line(entry.file.string());
    if (source.clips.empty()) fail("{}: it has no clips", name);
    Retargeted result = at_place([&] { return name; }, [&] { return retarget(source, target, entry.bones); });
    unmatched = std::move(result.unmatched_bones);
    if (!unmatched.empty()) warn("{}: its clips move bones that the actor lacks: {}", name, listed_names(unmatched));
    return std::move(result.clips);
}

std::shared_ptr<const Repertoire> make_repertoire(const Actor& actor, const SharedModel& model, ClipSources sources) {
    if (actor.model) static_cast<void>(model_of("Actor", actor.file, actor.variant, actor.model));
    auto made = std::make_shared<Repertoire>(Repertoire{Skeleton(*model)});
    std::vector<SharedClip> clips;
    for (const Clip& clip : model->clips) clips.emplace_back(model, &clip);
    // One that is added takes the place of any of its name.
    const auto add = [&](Clip clip) {
        const auto place =
            std::ranges::find_if(clips, [&](const SharedClip& other) { return other->name == clip.name; });
        (place == clips.end() ? clips.emplace_back() : *place) = std::make_shared<const Clip>(std::move(clip));
    };

    std::vector<std::filesystem::path> files;
    for (std::size_t at = 0; at < sources.size(); ++at) {
        const ClipFile& entry = actor.clip_files[at];
        const auto& [source, text] = sources[at];
        made->unmatched_bones.clear();
        files.push_back(or_throw(locate_file(entry.file)));
        std::vector<Clip> more = source
                                     ? borrowed_clips(entry, *source, *model, made->unmatched_bones)
                                     : read_frame_list({on_one_line(entry.file.string()), files.back(), text}, *model);
        if (!entry.name.empty() && more.size() != 1)
            fail("{}: it has {} clips, so one name does not fit", on_one_line(entry.file.string()), more.size());
        if (!entry.name.empty()) more[0].name = entry.name;
        for (Clip& clip : more) add(std::move(clip));
    }
    for (const KeyedClip& keyed : actor.keyed_clips)
        add(at_place([&] { return "Actor.keyed_clips: " + in_quotes(keyed.name); },
                     [&] { return to_clip(keyed, made->skeleton); }));
    for (SharedClip& clip : clips) {
        if (actor.in_place) clip = std::make_shared<const Clip>(without_travel(*clip, *model, made->skeleton));
        made->clip_names.add(clip->name);
    }
    made->rig = std::make_shared<const Rig>(model, std::move(clips), files);
    made->source = {.file = actor.file,
                    .model = actor.model,
                    .in_place = actor.in_place,
                    .clip_files = actor.clip_files,
                    .keyed_clips = actor.keyed_clips,
                    .variant = actor.variant};
    made->clip_sources = std::move(sources);
    return made;
}

}  // namespace

bool Repertoire::serves(const Actor& actor) const {
    return actor.file == source.file && actor.model == source.model && actor.in_place == source.in_place &&
           actor.clip_files == source.clip_files && actor.keyed_clips == source.keyed_clips &&
           actor.variant == source.variant;
}

std::shared_ptr<const Repertoire> Repertoire::of(const Actor& actor) {
    static std::mutex mutex;
    static std::multimap<const ModelData*, std::weak_ptr<const Repertoire>> made;
    const SharedModel model = unchecked_model(actor);
    ClipSources sources = read_clip_sources(actor);
    std::unique_lock lock(mutex);
    for (auto [entry, end] = made.equal_range(model.get()); entry != end; ++entry) {
        auto known = entry->second.lock();
        if (known && known->serves(actor) && known->clip_sources == sources) return known;
    }
    lock.unlock();
    auto result = make_repertoire(actor, model, std::move(sources));
    lock.lock();
    std::erase_if(made, [](const auto& entry) { return entry.second.expired(); });
    made.emplace(model.get(), result);
    return result;
}

}  // namespace dio
