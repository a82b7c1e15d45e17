#include "diorama/formats/importer.h"

#include <atomic>

#include "diorama/asset/files.h"
#include "diorama/asset/folders.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/importer_model.h"
#include "diorama/formats/importer_process.h"

namespace dio::importer {
namespace {

constexpr std::size_t most_requests = 100'000;

constinit std::atomic<const char*> built_program = nullptr;

std::filesystem::path find_program() {
    std::error_code error;
    auto beside = std::filesystem::read_symlink("/proc/self/exe", error).parent_path() / "diorama-import";
    if (!error && std::filesystem::exists(beside, error)) return beside;
    const char* built = built_program;
    if (built != nullptr && std::filesystem::exists(built, error)) return built;
    fail("this format needs the program diorama-import; copy it to {}", on_one_line(beside.string()));
}

/// UTF-16 goes as UTF-8.
void send_bytes(Process& process, const std::string& bytes) {
    const std::optional<std::string> text = has_utf16_mark(bytes) ? recode(bytes, "UTF-16") : std::nullopt;
    process.send(MessageKind::file, text ? *text : bytes);
}

void send_file(Process& process, const std::optional<std::filesystem::path>& path) {
    const Result<std::string> bytes = path ? read_file(*path) : failure("");
    bytes ? send_bytes(process, *bytes) : process.send(MessageKind::no_file, "");
}

std::string names_beside(const Source& source, std::string_view extension) {
    std::string names;
    for (const std::filesystem::path& file : list_files(source.path.parent_path())) {
        if (extension_of(file) == extension) names += file.filename().string() + '\0';
    }
    return names;
}

Answer ask(const Source& source, Neighbors& neighbors) {
    Process process(find_program(), source.path.filename());
    send_bytes(process, source.bytes);
    for (std::size_t requests = 0; requests < most_requests; ++requests) {
        const auto [kind, bytes] = process.receive();
        if (kind == MessageKind::want_file) {
            send_file(process, neighbors.try_find(bytes));
        } else if (kind == MessageKind::want_names) {
            process.send(MessageKind::file, names_beside(source, bytes));
        } else if (kind == MessageKind::missing) {
            static_cast<void>(neighbors.find(bytes));
        } else if (kind == MessageKind::warning) {
            warn("{}: {}", source.name, on_one_line(utf8_or_western(bytes.substr(0, 300))));
        } else if (kind == MessageKind::model) {
            Answer answer;
            std::string_view rest = bytes;
            decode(rest, answer);
            return answer;
        } else {
            throw Error(on_one_line(utf8_or_western(bytes.substr(0, 300))));
        }
    }
    fail("it names more than {} other files", most_requests);
}

}  // namespace
}  // namespace dio::importer

namespace dio {

ModelData read_with_importer(const Source& source) {
    ModelData model;
    Neighbors neighbors(source, model);
    at_place([&] { return source.name; },
             [&] { importer::build_model(importer::ask(source, neighbors), source, neighbors, model); });
    return model;
}

void set_importer_path(const char* path) { importer::built_program = path; }

}  // namespace dio
